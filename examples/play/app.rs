//! The main loop: sleep until a key or the next thing that happens, then draw what has changed.

use std::io;
use std::time::{Duration, Instant};

use blockfall::bot::Bot;
use blockfall::input::Input;
use blockfall::versus::Side;
use blockfall::{Action, Event, Phase};
use crossterm::event::{Event as TerminalEvent, KeyEventKind};

use crate::keys::{Command, Keys};
use crate::options::Options;
use crate::screen::Screen;
use crate::table::Table;
use crate::terminal::{Message, Terminal};
use crate::view::{self, CLEAR_STEPS, View};

const CALL_OUT_TIME: Duration = Duration::from_millis(1800);
/// Slow enough to watch, but no slower than a row of gravity.
const BOT_MOVE: Duration = Duration::from_millis(60);
const BOT_QUICKEST_MOVE: Duration = Duration::from_millis(25);
/// The timer on the screen shows tenths.
const TICK: Duration = Duration::from_millis(100);
const SEEK: Duration = Duration::from_secs(5);

pub struct App<'a> {
    pub table: Table<'a>,
    keys: Keys,
    /// The time until the bot moves, if it is the one who plays.
    bot: Option<Duration>,
    is_paused: bool,
    call_outs: Vec<String>,
    call_outs_left: Duration,
}

impl<'a> App<'a> {
    pub fn new(table: Table<'a>, options: &Options) -> Self {
        Self {
            table,
            keys: options.keys.clone(),
            bot: options.bot.then_some(BOT_MOVE),
            is_paused: false,
            call_outs: Vec::new(),
            call_outs_left: Duration::ZERO,
        }
    }

    pub fn run(&mut self, terminal: &Terminal) -> io::Result<()> {
        let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let (mut shown, mut last_woke) = (None, Instant::now());
        loop {
            let size = crossterm::terminal::size()?;
            self.is_paused |= !view::fits(size, self.rival().is_some());
            let screen = self.draw(size, has_color);
            screen.send(shown.as_ref(), &mut io::stdout())?;
            shown = Some(screen);

            let message = terminal.wait(
                self.time_until_next()
                    .map(|time| time.saturating_sub(last_woke.elapsed())),
            );
            let woke = Instant::now();
            self.pass(woke - std::mem::replace(&mut last_woke, woke));
            let (command, kind) = match message {
                Some(Message::Event(TerminalEvent::Key(key))) => (self.keys.command(key), key.kind),
                Some(Message::Command(command)) => (Some(command), KeyEventKind::Press),
                Some(Message::Event(TerminalEvent::Resize(..))) => {
                    shown = None;
                    continue;
                }
                Some(Message::Event(TerminalEvent::FocusLost)) => {
                    self.release_all();
                    continue;
                }
                Some(Message::Failed(error)) => return Err(error),
                _ => continue,
            };
            match (command, kind) {
                (Some(Command::Quit), KeyEventKind::Press) => return Ok(()),
                (Some(Command::Suspend), KeyEventKind::Press) => {
                    self.release_all();
                    (self.is_paused, shown) = (true, None);
                    terminal.suspend()?;
                }
                (Some(command), _) => self.take(command, kind, terminal.reports_releases),
                (None, _) => {}
            }
        }
    }

    pub fn take(&mut self, command: Command, kind: KeyEventKind, reports_releases: bool) {
        match (command, kind, &mut self.table) {
            (Command::Pause, KeyEventKind::Press, _) => self.is_paused ^= true,
            (Command::Restart, KeyEventKind::Press, table) => {
                table.restart();
                (self.is_paused, self.call_outs_left) = (false, Duration::ZERO);
            }
            (
                Command::Button(button),
                KeyEventKind::Press | KeyEventKind::Repeat,
                Table::Watching(playback),
            ) => match button {
                Action::MoveLeft => playback.seek(playback.time().saturating_sub(SEEK)),
                Action::MoveRight => playback.seek(playback.time() + SEEK),
                _ => {}
            },
            // Even in a pause, so that just the keys that are still down go on afterwards.
            (Command::Button(button), KeyEventKind::Release, _) => {
                self.apply(Input::Release(button))
            }
            (Command::Button(button), KeyEventKind::Press, table)
                if self.bot.is_none() && !self.is_paused =>
            {
                if reports_releases {
                    self.apply(Input::Press(button));
                } else if table.session().driver.handling().has_buffered_input() {
                    self.apply(Input::Press(button));
                    self.apply(Input::Release(button));
                } else {
                    self.apply(Input::Tap(button));
                }
            }
            _ => {}
        }
    }

    /// Lets time pass for the game, and for the bot if it plays.
    pub fn pass(&mut self, mut elapsed: Duration) {
        if self.is_paused {
            return;
        }
        while let Some(wait) = self
            .bot
            .filter(|&wait| wait <= elapsed && self.table.time_until_next().is_some())
        {
            self.update(wait);
            elapsed -= wait;
            let game = self.table.game();
            let row_time = game
                .rules()
                .gravity()
                .time_per_row(game.level())
                .unwrap_or(BOT_MOVE);
            let pace = row_time.clamp(BOT_QUICKEST_MOVE, BOT_MOVE);
            self.bot = Some(pace);
            if let Some(action) = Bot::default()
                .with_hold(true)
                .with_pace(pace)
                .next_action(game)
            {
                self.apply(Input::Tap(action));
            }
        }
        self.update(elapsed);
    }

    /// `None` if only a key can change the screen.
    pub fn time_until_next(&self) -> Option<Duration> {
        let next = self.table.time_until_next().filter(|_| !self.is_paused)?;
        let animation = match self.table.game().phase() {
            Phase::Clearing(_, progress) => progress.total() / u32::from(CLEAR_STEPS),
            _ => TICK,
        };
        Some(next.min(animation).min(self.bot.unwrap_or(TICK)))
    }

    pub fn draw(&self, size: (u16, u16), has_color: bool) -> Screen {
        let (rules, is_replay) = (
            self.table.game().rules(),
            matches!(self.table, Table::Watching(_)),
        );
        let mut help = self.keys.help(|command| match command {
            Command::Button(_) if is_replay || self.bot.is_some() => false,
            Command::Button(Action::HardDrop) => rules.has_hard_drop(),
            Command::Button(Action::RotateHalf) => rules.has_half_turns(),
            Command::Button(Action::Hold) => rules.has_hold(),
            _ => true,
        });
        if is_replay {
            let [back, on] = [Action::MoveLeft, Action::MoveRight]
                .map(|way| self.keys.name(Command::Button(way)));
            help.insert(0, format!("{:7}seek", format!("{back} {on}")));
        }
        let view = View {
            game: self.table.game(),
            rival: self.rival(),
            call_outs: if self.call_outs_left.is_zero() {
                &[]
            } else {
                &self.call_outs
            },
            notice: &self.notice(),
            help: &help,
            is_hidden: self.is_paused && !is_replay && !self.table.game().is_over(),
            has_color,
        };
        view.draw(size)
    }

    fn notice(&self) -> Vec<String> {
        let (game, key) = (self.table.game(), |command| self.keys.name(command));
        let way_on = format!(
            "{} restarts, {} quits",
            key(Command::Restart),
            key(Command::Quit)
        );
        match (&self.table, game.game_over(), game.phase()) {
            (Table::Watching(playback), ..) if playback.has_ended() => {
                vec!["End of replay".into(), way_on]
            }
            (Table::Versus { versus, .. }, ..) if versus.winner() == Some(Side::Left) => {
                vec!["You win".into(), way_on]
            }
            (Table::Versus { versus, .. }, None, _) if versus.is_over() => {
                vec!["The bot wins".into(), way_on]
            }
            _ if game.is_won() => vec![
                "Finished".into(),
                format!("in {:.3} s", game.elapsed().as_secs_f64()),
                way_on,
            ],
            (_, Some(cause), _) => vec!["Game over".into(), cause.to_string(), way_on],
            _ if self.is_paused => {
                vec!["Paused".into(), format!("{} resumes", key(Command::Pause))]
            }
            (.., Phase::Countdown(progress)) => vec![(3 - progress.step_of(3)).to_string()],
            _ => Vec::new(),
        }
    }

    fn rival(&self) -> Option<&blockfall::Tetris> {
        match &self.table {
            Table::Versus { versus, .. } => Some(&versus.player(Side::Right).game),
            _ => None,
        }
    }

    /// A key that goes up while we are not listening would otherwise stay down.
    fn release_all(&mut self) {
        for &button in Action::ALL {
            if self.table.session().driver.is_held(button) {
                self.apply(Input::Release(button));
            }
        }
    }

    fn apply(&mut self, input: Input) {
        let mut events = Vec::new();
        self.table.apply(input, |event| events.push(event));
        self.call_out(events);
    }

    fn update(&mut self, elapsed: Duration) {
        let mut events = Vec::new();
        self.table.update(elapsed, |event| events.push(event));
        self.bot = self.bot.map(|wait| wait.saturating_sub(elapsed));
        self.call_outs_left = self.call_outs_left.saturating_sub(elapsed);
        self.call_out(events);
    }

    fn call_out(&mut self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::Locked(lock) if !view::call_outs(&lock).is_empty() => {
                    (self.call_outs, self.call_outs_left) = (view::call_outs(&lock), CALL_OUT_TIME);
                }
                // Under TGM's levels, every block would be news.
                Event::LevelUp(level) if self.table.game().grade().is_none() => {
                    self.call_outs.push(format!("Level {level}"))
                }
                _ => {}
            }
        }
    }
}
