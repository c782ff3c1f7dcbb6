//! The main loop: sleep until a key or the next thing that happens, then draw what has changed.

use std::io;
use std::time::{Duration, Instant};

use blockfall::bot::Bot;
use blockfall::{Action, Event, Phase};
use crossterm::event::Event as TerminalEvent;

use crate::keys::{Command, command};
use crate::replay::Replay;
use crate::screen::Screen;
use crate::session::{Input, Session, Setup};
use crate::terminal::{Message, Terminal};
use crate::view::{self, CLEAR_STEPS, View};

const CALL_OUT_TIME: Duration = Duration::from_millis(1800);
/// Slow enough to watch. The bot is quicker going down, or a game without hard drop would crawl.
const BOT_MOVE: Duration = Duration::from_millis(90);
const BOT_STEP_DOWN: Duration = Duration::from_millis(25);

enum Player<'a> {
    Human,
    Bot {
        next_move: Duration,
    },
    Replay {
        inputs: &'a [(Duration, Input)],
        length: Duration,
    },
}

pub struct App<'a> {
    pub session: Session,
    player: Player<'a>,
    is_paused: bool,
    call_outs: Vec<String>,
    call_outs_end: Duration,
}

impl<'a> App<'a> {
    pub fn playing(setup: Setup, is_bot: bool) -> Self {
        Self::new(
            setup,
            if is_bot {
                Player::Bot {
                    next_move: BOT_MOVE,
                }
            } else {
                Player::Human
            },
        )
    }

    pub fn watching(replay: &'a Replay) -> Self {
        Self::new(
            replay.setup,
            Player::Replay {
                inputs: &replay.inputs,
                length: replay.length,
            },
        )
    }

    fn new(setup: Setup, player: Player<'a>) -> Self {
        Self {
            session: Session::new(setup),
            player,
            is_paused: false,
            call_outs: Vec::new(),
            call_outs_end: Duration::ZERO,
        }
    }

    pub fn run(&mut self, terminal: &Terminal) -> io::Result<()> {
        let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let (mut size, mut shown) = (crossterm::terminal::size()?, None);
        let mut last_woke = Instant::now();
        loop {
            if !view::fits(size.0, size.1) {
                self.pause();
            }
            let screen = self.draw(size, has_color);
            screen.send(shown.as_ref(), &mut io::stdout())?;
            shown = Some(screen);

            let timeout = self
                .time_until_next()
                .map(|time| time.saturating_sub(last_woke.elapsed()));
            let message = terminal.wait(timeout);
            let woke = Instant::now();
            self.pass(woke - std::mem::replace(&mut last_woke, woke));
            match message {
                Some(Message::Event(TerminalEvent::Key(key))) => {
                    match command(key, terminal.reports_releases) {
                        Some(Command::Quit) => return Ok(()),
                        Some(Command::Pause) if self.is_paused => self.is_paused = false,
                        Some(Command::Pause) => self.pause(),
                        Some(Command::Play(input)) => self.take(input),
                        None => {}
                    }
                }
                Some(Message::Event(TerminalEvent::Resize(width, height))) => {
                    (size, shown) = ((width, height), None)
                }
                Some(Message::Event(TerminalEvent::FocusLost)) => self.release_all(),
                Some(Message::Stop) => return Ok(()),
                Some(Message::Failed(error)) => return Err(error),
                _ => {}
            }
        }
    }

    pub fn draw(&self, (width, height): (u16, u16), has_color: bool) -> Screen {
        let (game, is_replay) = (
            &self.session.game,
            matches!(self.player, Player::Replay { .. }),
        );
        let cause = game.game_over().map(|cause| cause.to_string());
        let notice: &[&str] = match &cause {
            _ if self.has_replay_ended() => &["End of replay", "q quits"],
            Some(cause) if is_replay => &["Game over", cause],
            Some(cause) => &["Game over", cause, "r restarts, q quits"],
            None if self.is_paused => &["Paused", "p resumes"],
            None => &[],
        };
        let call_outs = if self.session.clock < self.call_outs_end {
            &self.call_outs[..]
        } else {
            &[]
        };
        let (title, takes_moves) = (
            self.session.setup.preset.name(),
            matches!(self.player, Player::Human),
        );
        View {
            game,
            title,
            call_outs,
            notice,
            takes_moves,
            can_restart: !is_replay,
            has_color,
        }
        .draw(width, height)
    }

    /// Lets time pass for the game, and for the bot or the replay that plays it.
    pub fn pass(&mut self, elapsed: Duration) {
        if self.is_paused {
            return;
        }
        let now = self.session.clock + elapsed;
        match &mut self.player {
            Player::Human => self.session.advance_to(now),
            Player::Bot { next_move } => {
                while *next_move <= now && !self.session.game.is_over() {
                    self.session.advance_to(*next_move);
                    let action = Bot::default()
                        .with_hold(true)
                        .next_action(&self.session.game);
                    action.inspect(|&action| self.session.input(Input::Tap(action)));
                    let pace = if action == Some(Action::MoveDown) {
                        BOT_STEP_DOWN
                    } else {
                        BOT_MOVE
                    };
                    // At speed it must hurry, to get across before the block lands.
                    let row_time = self
                        .session
                        .game
                        .rules()
                        .gravity()
                        .time_per_row(self.session.game.level());
                    *next_move += row_time.map_or(pace, |time| pace.min(time).max(BOT_STEP_DOWN));
                }
                self.session.advance_to(now);
                *next_move = now.max(*next_move);
            }
            Player::Replay { inputs, length } => {
                let (due, later) = inputs.split_at(inputs.partition_point(|input| input.0 <= now));
                for &(time, input) in due {
                    self.session.advance_to(time);
                    self.session.input(input);
                }
                *inputs = later;
                self.session.advance_to(now.min(*length));
            }
        }
        self.note_events();
    }

    pub fn take(&mut self, input: Input) {
        match (&self.player, input) {
            (Player::Human | Player::Bot { .. }, Input::Restart) => {
                self.session.input(input);
                (self.is_paused, self.call_outs_end) = (false, Duration::ZERO);
            }
            (Player::Human, _) if !self.is_paused => self.session.input(input),
            _ => {}
        }
        self.note_events();
    }

    fn pause(&mut self) {
        self.release_all();
        self.is_paused = true;
    }

    /// A key that goes up while we are not listening would otherwise stay down.
    fn release_all(&mut self) {
        for &button in Action::ALL {
            if self.session.driver.is_held(button) {
                self.take(Input::Release(button));
            }
        }
    }

    fn note_events(&mut self) {
        for event in std::mem::take(&mut self.session.events) {
            match event {
                Event::Locked(lock) if !view::call_outs(&lock).is_empty() => {
                    (self.call_outs, self.call_outs_end) =
                        (view::call_outs(&lock), self.session.clock + CALL_OUT_TIME);
                }
                Event::LevelUp(level) => self.call_outs.push(format!("Level {level}")),
                _ => {}
            }
        }
    }

    fn has_replay_ended(&self) -> bool {
        matches!(self.player, Player::Replay { inputs: [], length } if length <= self.session.clock)
    }

    /// `None` if only a key can change the screen.
    pub fn time_until_next(&self) -> Option<Duration> {
        let Session {
            game,
            driver,
            clock,
            ..
        } = &self.session;
        if self.is_paused || self.has_replay_ended() {
            return None;
        }
        let player = match self.player {
            Player::Human => None,
            Player::Bot { next_move } => Some(next_move).filter(|_| !game.is_over()),
            Player::Replay { inputs, length } => {
                Some(inputs.first().map_or(length, |input| input.0))
            }
        };
        let call_outs = Some(self.call_outs_end).filter(|end| end > clock);
        let animation = match game.phase() {
            Phase::Clearing(_, progress) => Some(progress.total() / u32::from(CLEAR_STEPS)),
            _ => None,
        };
        let deadlines =
            [player, call_outs].map(|time| time.map(|time| time.saturating_sub(*clock)));
        deadlines
            .into_iter()
            .chain([animation, driver.time_until_next(game)])
            .flatten()
            .min()
    }
}
