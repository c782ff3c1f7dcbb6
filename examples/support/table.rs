//! What a person plays: a game that is recorded, a position, or a match against the bot.

#![allow(dead_code, reason = "each example uses a part")]

use std::time::Duration;

use blockfall::bot::Strength;
use blockfall::fumen::{FitError, Page};
use blockfall::input::{Handling, Input, Session};
use blockfall::replay::{MatchRecorder, MatchSetup, Recorder, Setup};
use blockfall::versus::{Match, Side};
use blockfall::{Edit, Event, Tetris};

use crate::display;
use crate::rival::{BotMatch, Versus};

#[allow(clippy::large_enum_variant, reason = "there is one")]
#[derive(Clone)]
pub enum Table {
    Recorded(Recorder<String>),
    /// A replay starts from an empty field, so this has none.
    Position(Session),
    Versus(BotMatch),
}

impl Table {
    pub fn new(setup: Setup, page: Option<Page>, bot: Option<Strength>) -> Result<Self, FitError> {
        let start = |setup: Setup| {
            let mut session = setup.session();
            if let Some(page) = page {
                page.load_into(&mut session.game)?;
            }
            Ok(session)
        };
        // The bot taps, so the player's handling is not for it.
        let bots = Setup::new(setup.rules, Handling::MODERN, setup.seed);
        Ok(match (bot, page) {
            (None, None) => Self::Recorded(Recorder::new(setup, String::new())),
            (None, Some(_)) => Self::Position(start(setup)?),
            (Some(strength), None) => {
                let both = MatchSetup::new([setup, bots], setup.seed);
                let recorder = MatchRecorder::new(both, String::new());
                Self::Versus(BotMatch::new(Versus::Recorded(recorder), strength))
            }
            (Some(strength), Some(_)) => {
                let versus = Match::new([start(setup)?, start(bots)?], setup.seed);
                Self::Versus(BotMatch::new(Versus::Position(versus), strength))
            }
        })
    }

    pub fn session(&self) -> &Session {
        match self {
            Self::Recorded(recorder) => recorder.session(),
            Self::Position(session) => session,
            Self::Versus(against) => against.versus.get().player(Side::Left),
        }
    }

    pub fn versus(&self) -> Option<&Match> {
        match self {
            Self::Versus(against) => Some(against.versus.get()),
            _ => None,
        }
    }

    pub fn rival(&self) -> Option<&Tetris> {
        Some(&self.versus()?.player(Side::Right).game)
    }

    /// A headline and any details, once the game or the match has ended.
    pub fn ending(&self) -> Option<Vec<String>> {
        match self.versus() {
            Some(versus) => Some(vec![display::verdict(versus, Side::Left, "The bot")?]),
            None => display::ending(&self.session().game),
        }
    }

    pub fn recording(&self) -> Option<String> {
        match self {
            Self::Recorded(recorder) => recorder.clone().finish().ok(),
            Self::Position(_) => None,
            Self::Versus(against) => against.versus.recording(),
        }
    }

    /// Here and in `update`, only the player's own events are passed on.
    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) {
        match self {
            Self::Recorded(recorder) => _ = recorder.apply_with(input, on_event),
            Self::Position(session) => _ = session.apply_with(input, on_event),
            Self::Versus(against) => {
                (against.versus).apply([(Side::Left, input)], of_the_left(on_event))
            }
        }
    }

    /// Edits the player's stack, and the bot's alike.
    pub fn edit(&mut self, edit: Edit) {
        let input = Input::Edit(edit);
        match self {
            Self::Versus(against) => {
                (against.versus).apply(Side::BOTH.map(|side| (side, input)), |_, _| {})
            }
            _ => self.apply(input, |_| {}),
        }
    }

    pub fn update(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        match self {
            Self::Recorded(recorder) => recorder.update_with(elapsed, on_event),
            Self::Position(session) => session.update_with(elapsed, on_event),
            Self::Versus(against) => against.update(elapsed, of_the_left(on_event)),
        }
    }

    pub fn time_until_next(&self) -> Option<Duration> {
        match self {
            Self::Versus(against) => against.time_until_next(),
            _ => self.session().time_until_next(),
        }
    }
}

/// A listener to a match that passes on the left side's events.
pub fn of_the_left(mut on_event: impl FnMut(Event)) -> impl FnMut(Side, Event) {
    move |side, event| {
        if side == Side::Left {
            on_event(event);
        }
    }
}
