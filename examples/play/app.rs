//! The main loop: sleep until a key or the next thing that happens, then draw what has changed.

use std::io;
use std::time::{Duration, Instant};

use blockfall::bot::Bot;
use blockfall::input::Input;
use blockfall::search::Key;
use blockfall::{Action, Event, Phase};
use crossterm::event::{Event as TerminalEvent, KeyEventKind};

use crate::display;
use crate::keys::{self, Command, Keys};
use crate::mode::Mode;
use crate::options::Options;
use crate::screen::Screen;
use crate::stats::{Presses, Stats};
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
    pub mode: Mode<'a>,
    pub stats: Stats,
    /// Whether the player has locked a block, before a restart or since.
    pub has_locked: bool,
    keys: Keys,
    reports_releases: bool,
    /// The time until the bot moves, if it is the one who plays.
    bot: Option<Duration>,
    is_paused: bool,
    call_outs: Vec<String>,
    call_outs_left: Duration,
}

impl<'a> App<'a> {
    pub fn new(mode: Mode<'a>, options: &Options, reports_releases: bool) -> Self {
        let presses = match reports_releases {
            _ if options.bot || matches!(mode, Mode::Watching(_)) => Presses::Unknown,
            true => Presses::Exact,
            false => Presses::Repeating,
        };
        let mut this = Self {
            mode,
            stats: Stats::new(presses),
            has_locked: false,
            keys: options.keys.clone(),
            reports_releases,
            bot: options.bot.then_some(BOT_MOVE),
            is_paused: false,
            call_outs: Vec::new(),
            call_outs_left: Duration::ZERO,
        };
        this.hear(Vec::new());
        this
    }

    pub fn run(&mut self, terminal: &mut Terminal) -> io::Result<()> {
        let has_color = view::wants_color();
        let (mut shown, mut last_woke) = (None, Instant::now());
        loop {
            let size = crossterm::terminal::size()?;
            self.is_paused |= !view::fits(size, self.mode.game(), self.mode.rival());
            let screen = self.draw(size, has_color);
            screen.send(shown.as_ref(), &mut io::stdout())?;
            shown = Some(screen);

            let message = terminal.wait(
                self.time_until_next()
                    .map(|time| time.saturating_sub(last_woke.elapsed())),
            );
            let woke = Instant::now();
            self.pass(woke - std::mem::replace(&mut last_woke, woke));
            if terminal.reports_releases {
                self.reports_releases = true;
                self.stats.expect_releases();
            }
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
                (Some(command), _) => self.take(command, kind),
                (None, _) => {}
            }
        }
    }

    pub fn take(&mut self, command: Command, kind: KeyEventKind) {
        use KeyEventKind::{Press, Release, Repeat};
        match (command, kind, &mut self.mode) {
            (Command::Pause, Press, _) => self.is_paused ^= true,
            (Command::Restart, Press, mode) => {
                mode.restart();
                self.stats.restart();
                self.is_paused = false;
                self.call_outs_left = Duration::ZERO;
            }
            (Command::Undo, Press | Repeat, Mode::Practice(practice)) if !self.is_paused => {
                practice.undo(&mut self.stats);
                self.call_outs_left = Duration::ZERO;
            }
            (Command::Hint, Press, Mode::Practice(practice)) => practice.toggle_hint(),
            (Command::Button(button), Press | Repeat, Mode::Watching(playback)) => {
                let time = match button {
                    Action::MoveLeft => playback.time().saturating_sub(SEEK),
                    Action::MoveRight => playback.time() + SEEK,
                    _ => return,
                };
                // Not by `seek`, whose events would be missing from the figures.
                if time < playback.time() {
                    playback.rewind();
                    self.stats.restart();
                }
                let elapsed = time - playback.time();
                self.update(elapsed);
                self.call_outs_left = Duration::ZERO;
            }
            // Even in a pause, so that just the keys that are still down go on afterwards.
            (Command::Button(button), Release, _) => self.apply(Input::Release(button)),
            (Command::Button(button), Press, _) if self.bot.is_none() && !self.is_paused => {
                self.press(button)
            }
            // Its press was taken for a tap, or came in a pause.
            (Command::Button(button), Repeat, mode)
                if keys::repeats(button) && !mode.session().driver.is_held(button) =>
            {
                self.take(command, Press)
            }
            _ => {}
        }
        self.hear(Vec::new());
    }

    fn press(&mut self, button: Action) {
        self.stats.press(button, self.mode.game());
        self.apply(match self.reports_releases {
            true => Input::Press(button),
            false => Input::Tap(button),
        });
    }

    /// Lets time pass for the game, and for the bot if it plays.
    pub fn pass(&mut self, mut elapsed: Duration) {
        if self.is_paused {
            return;
        }
        while let Some(wait) = (self.bot).filter(|&wait| wait <= elapsed && self.is_running()) {
            self.update(wait);
            elapsed -= wait;
            let game = self.mode.game();
            let row_time = game.rules().time_per_row(game.level()).unwrap_or(BOT_MOVE);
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
        let animation = match self.mode.game().phase() {
            Phase::Clearing(_, progress) => progress.total() / u32::from(CLEAR_STEPS),
            _ => TICK,
        };
        let times = self.mode.time_until_next().into_iter().chain(self.bot);
        self.is_running().then(|| times.fold(animation, Ord::min))
    }

    fn is_running(&self) -> bool {
        !self.is_paused && (self.mode.ending().is_none() || self.mode.time_until_next().is_some())
    }

    pub fn draw(&self, size: (u16, u16), has_color: bool) -> Screen {
        let game = self.mode.game();
        let is_replay = matches!(self.mode, Mode::Watching(_));
        let view = View {
            game,
            title: view::rules_name(game.rules()),
            stats: &self.stats,
            rival: self.mode.rival(),
            hint: match &self.mode {
                Mode::Practice(practice) => practice.hint(),
                _ => None,
            },
            call_outs: match self.call_outs_left {
                Duration::ZERO => &[],
                _ => &self.call_outs,
            },
            notice: &self.notice(),
            help: &self.help(),
            is_hidden: self.is_paused && !is_replay && self.mode.ending().is_none(),
            has_color,
        };
        view.draw(size)
    }

    fn help(&self) -> Vec<String> {
        let is_replay = matches!(self.mode, Mode::Watching(_));
        let mut help = self.keys.help(|command| match command {
            Command::Button(_) if is_replay || self.bot.is_some() => false,
            Command::Button(button) => display::is_useful(button, self.mode.game().rules()),
            Command::Undo | Command::Hint => matches!(self.mode, Mode::Practice(_)),
            _ => true,
        });
        if is_replay {
            let [back, on] = [Action::MoveLeft, Action::MoveRight]
                .map(|way| self.keys.name(Command::Button(way)));
            help.insert(0, format!("{:7}seek", format!("{back} {on}")));
        }
        help
    }

    fn notice(&self) -> Vec<String> {
        let key = |command| self.keys.name(command);
        match self.mode.ending() {
            Some(ending) => {
                let [restart, quit] = [Command::Restart, Command::Quit].map(key);
                let way_on = format!("{restart} restarts, {quit} quits");
                let rates = display::rates(self.mode.game(), &self.stats);
                [ending, rates, vec![way_on]].join(&String::new())
            }
            None if self.is_paused => {
                vec!["Paused".into(), format!("{} resumes", key(Command::Pause))]
            }
            None => Vec::from_iter(display::countdown(self.mode.game()).map(|n| n.to_string())),
        }
    }

    /// A key that goes up while we are not listening would otherwise stay down.
    fn release_all(&mut self) {
        for &button in Action::ALL {
            if self.mode.session().driver.is_held(button) {
                self.apply(Input::Release(button));
            }
        }
    }

    fn apply(&mut self, input: Input) {
        let mut events = Vec::new();
        self.mode.apply(input, |event| events.push(event));
        self.hear(events);
    }

    fn update(&mut self, elapsed: Duration) {
        let mut events = Vec::new();
        self.mode.update(elapsed, |event| events.push(event));
        self.bot = self.bot.map(|wait| wait.saturating_sub(elapsed));
        self.call_outs_left = self.call_outs_left.saturating_sub(elapsed);
        self.hear(events);
    }

    /// Follows each change to the game, with the events that it made.
    fn hear(&mut self, events: Vec<Event>) {
        for event in events {
            self.stats.hear(event);
            match event {
                Event::Locked(lock) => {
                    self.has_locked = true;
                    self.call_out([display::call_outs(&lock), self.finesse_lesson()].concat())
                }
                // Under TGM's levels, every block would be news.
                Event::LevelUp(level) if self.mode.game().grade().is_none() => {
                    self.call_outs.push(format!("Level {level}"))
                }
                _ => {}
            }
        }
        if let Mode::Practice(practice) = &mut self.mode {
            if practice.keep_up(&self.stats) {
                let undo = format!("{} undoes", self.keys.name(Command::Undo));
                self.call_out(vec!["Topped out".into(), undo]);
            }
        }
    }

    fn call_out(&mut self, lines: Vec<String>) {
        if !lines.is_empty() {
            self.call_outs = lines;
            self.call_outs_left = CALL_OUT_TIME;
        }
    }

    /// In practice, the keys that would have spared the last block its fault.
    fn finesse_lesson(&self) -> Vec<String> {
        let keys = self.stats.better_keys();
        if keys.is_empty() || !matches!(self.mode, Mode::Practice(_)) {
            return Vec::new();
        }
        let lines = keys.iter().map(|key| {
            let name = self.keys.name(Command::Button(key.action()));
            match key {
                Key::Tap(_) => format!("  {name}"),
                Key::Hold(_) => format!("  {name} held"),
            }
        });
        ["Fewer keys:".into()].into_iter().chain(lines).collect()
    }
}
