//! The main loop: keys until the next frame is due, then a tick of the peer, then the screen.

use std::error::Error;
use std::io;
use std::time::{Duration, Instant};

use blockfall::Action;
use crossterm::event::{Event, KeyEventKind};

use crate::display;
use crate::keys::{self, Command, Keys};
use crate::link::Link;
use crate::pad::Pad;
use crate::peer::{LONGEST_SILENCE, Peer};
use crate::screen::Screen;
use crate::terminal::{Message, Terminal};
use crate::view::{self, View};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const NOTICEABLE_SILENCE: Duration = Duration::from_millis(500);

/// Plays until one of the two leaves, and tells which.
pub fn run(
    peer: &mut Peer,
    link: &Link,
    terminal: &mut Terminal,
    keys: &Keys,
) -> Result<&'static str, Box<dyn Error>> {
    let mut pad = Pad::default();
    let mut buttons = pad.next_frame();
    let mut is_taken = true;
    let mut wants_rematch = false;
    let mut shown = None;
    let mut due = Instant::now();
    loop {
        while let Some(message) = terminal.wait(Some(due.saturating_duration_since(Instant::now())))
        {
            let (command, kind) = match message {
                Message::Event(Event::Key(key)) => (keys.command(key), key.kind),
                Message::Command(command) => (Some(command), KeyEventKind::Press),
                Message::Event(Event::Resize(..)) => {
                    shown = None;
                    continue;
                }
                Message::Event(Event::FocusLost) => {
                    Action::ALL.iter().for_each(|&button| pad.release(button));
                    continue;
                }
                Message::Event(_) => continue,
                Message::Failed(error) => return Err(error.into()),
            };
            match (command, kind) {
                (Some(Command::Quit), KeyEventKind::Press) => return Ok("You left."),
                (Some(Command::Restart), KeyEventKind::Press) => wants_rematch = peer.has_ended(),
                (Some(Command::Button(button)), KeyEventKind::Release) => pad.release(button),
                (Some(Command::Button(button)), KeyEventKind::Press) => {
                    pad.press(button);
                    if !terminal.reports_releases {
                        pad.release(button);
                    }
                }
                // Its press was taken for a tap.
                (Some(Command::Button(button)), KeyEventKind::Repeat)
                    if keys::repeats(button) && !pad.is_down(button) =>
                {
                    pad.press(button)
                }
                _ => {}
            }
        }
        if terminal.reports_releases {
            peer.duel.expect_releases();
        }
        // After a stall it does not race to catch up: ggrs has made the other side wait.
        due = (due + FRAME).max(Instant::now());

        if is_taken {
            buttons = pad.next_frame();
            buttons.asks_for_rematch = std::mem::take(&mut wants_rematch);
        }
        is_taken = peer.tick(buttons)?;
        if link.has_other_left() {
            return Ok("The other player has left.");
        }
        // ggrs notices this only once the match has begun.
        if link.silence() > LONGEST_SILENCE {
            return Err("the other player no longer answers".into());
        }
        let screen = draw(
            peer,
            &notice(peer, link, keys),
            crossterm::terminal::size()?,
        );
        screen.send(shown.as_ref(), &mut io::stdout())?;
        shown = Some(screen);
    }
}

fn draw(peer: &Peer, notice: &[String], size: (u16, u16)) -> Screen {
    let (own, other) = (peer.side, peer.side.other());
    let game = |side| &peer.duel.versus().player(side).game;
    let view = View {
        game: game(own),
        title: &format!("you: {}", peer.wins(own)),
        stats: peer.duel.stats(own),
        rival: Some((game(other), &format!("rival: {}", peer.wins(other)))),
        hint: None,
        call_outs: &peer.duel.call_outs(own),
        notice,
        help: &[],
        is_hidden: false,
        has_color: view::wants_color(),
    };
    view.draw(size)
}

fn notice(peer: &Peer, link: &Link, keys: &Keys) -> Vec<String> {
    let (duel, side) = (&peer.duel, peer.side);
    let game = &duel.versus().player(side).game;
    if link.silence() > NOTICEABLE_SILENCE {
        return vec!["Waiting for".into(), "the other player".into()];
    }
    let verdict = display::verdict(duel.versus(), side, "Your rival");
    let Some(verdict) = verdict.filter(|_| peer.has_ended()) else {
        return Vec::from_iter(display::countdown(game).map(|number| number.to_string()));
    };
    let [again, quit] = [Command::Restart, Command::Quit].map(|command| keys.name(command));
    let rematch = match [side, side.other()].map(|side| duel.wants_rematch(side)) {
        [true, _] => "Rematch offered".into(),
        [_, true] => format!("{again} accepts a rematch"),
        _ => format!("{again} offers a rematch"),
    };
    let rates = display::rates(game, duel.stats(side));
    [vec![verdict], rates, vec![rematch, format!("{quit} quits")]].join(&String::new())
}
