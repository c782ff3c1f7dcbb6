//! A game with its input driver and a log of all that was done to it. Playing and replaying both go
//! through here, which is what makes a replay exact.

use std::str::FromStr;
use std::time::Duration;

use blockfall::input::{Handling, InputDriver};
use blockfall::{Action, Event, Rules, Tetris};

/// The rules that a name stands for are part of the replay format, and never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    Classic,
    Guideline,
    Nes,
}

impl Preset {
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Guideline => "guideline",
            Self::Nes => "nes",
        }
    }

    fn settings(self) -> (Rules, Handling) {
        // These two presets clear at once, which leaves no time to see it.
        let animated = |rules: Rules| {
            rules
                .with_clear_delay(Duration::from_millis(200))
                .expect("under 4 s")
        };
        match self {
            Self::Classic => (animated(Rules::CLASSIC), Handling::MODERN),
            Self::Guideline => (animated(Rules::GUIDELINE), Handling::MODERN),
            Self::Nes => (Rules::NES, Handling::NES),
        }
    }
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let presets = [Self::Classic, Self::Guideline, Self::Nes];
        let found = presets
            .into_iter()
            .find(|preset| preset.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            format!(
                "the rules are classic, guideline or nes, not {:?}",
                name.chars().take(30).collect::<String>()
            )
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub preset: Preset,
    pub level: u32,
    pub seed: u64,
}

impl Setup {
    pub fn new(preset: Preset, level: Option<u32>, seed: u64) -> Result<Self, String> {
        let first = preset.settings().0.start_level();
        match level.unwrap_or(first) {
            level if level < first => Err(format!("{} levels start at {first}", preset.name())),
            level => Ok(Self {
                preset,
                level,
                seed,
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// A move with no button behind it: the bot's, or a key on a terminal that reports no releases.
    Tap(Action),
    Restart,
}

pub struct Session {
    pub setup: Setup,
    pub game: Tetris,
    pub driver: InputDriver,
    /// The time played, without pauses.
    pub clock: Duration,
    pub log: Vec<(Duration, Input)>,
    /// What has happened since the front end last took them.
    pub events: Vec<Event>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let (rules, handling) = setup.preset.settings();
        let game = Tetris::with_rules_and_seed(rules.with_start_level(setup.level), setup.seed);
        Self {
            setup,
            game,
            driver: InputDriver::new(handling),
            clock: Duration::ZERO,
            log: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn advance_to(&mut self, time: Duration) {
        let elapsed = time.saturating_sub(self.clock);
        self.clock += elapsed;
        self.driver
            .update_with(&mut self.game, elapsed, |event| self.events.push(event));
    }

    pub fn input(&mut self, input: Input) {
        self.log.push((self.clock, input));
        let record = |event| self.events.push(event);
        match input {
            Input::Press(button) => self.driver.press_with(&mut self.game, button, record),
            Input::Release(button) => self.driver.release_with(&mut self.game, button, record),
            Input::Tap(action) => _ = self.game.apply_with(action, record),
            Input::Restart => self.game.restart(),
        }
        // Whatever the input has made due happens now, so it can't depend on when we next wake.
        self.advance_to(self.clock);
    }

    pub fn summary(&self) -> String {
        format!(
            "score {}, lines {}, level {}",
            self.game.score(),
            self.game.lines(),
            self.game.level()
        )
    }
}
