//! What a person plays: a game that is recorded, a position, or a match against the bot.

#![allow(dead_code, reason = "each example uses a part")]

use std::time::Duration;

use blockfall::bot::Strength;
use blockfall::fumen::{FitError, Page};
use blockfall::input::{Input, Session};
use blockfall::replay::{Recorder, Setup};
use blockfall::versus::{Match, Side};
use blockfall::{Edit, Event, Tetris};

use crate::display;
use crate::rival::Rival;

#[allow(clippy::large_enum_variant, reason = "there is one")]
#[derive(Clone)]
pub enum Table {
    Recorded(Recorder<String>),
    /// A replay starts from an empty field, so this has none.
    Position(Session),
    Versus(Match, Rival),
}

impl Table {
    pub fn new(setup: Setup, page: Option<Page>, bot: Option<Strength>) -> Result<Self, FitError> {
        let mut start = setup.session();
        if let Some(page) = page {
            page.load_into(&mut start.game)?;
        }
        Ok(match (bot, page) {
            (None, None) => Self::Recorded(Recorder::new(setup, String::new())),
            (None, Some(_)) => Self::Position(start),
            (Some(strength), _) => Self::Versus(
                Match::new([start.clone(), start], setup.seed),
                Rival::new(strength),
            ),
        })
    }

    pub fn session(&self) -> &Session {
        match self {
            Self::Recorded(recorder) => recorder.session(),
            Self::Position(session) => session,
            Self::Versus(versus, _) => versus.player(Side::Left),
        }
    }

    pub fn versus(&self) -> Option<&Match> {
        match self {
            Self::Versus(versus, _) => Some(versus),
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
            _ => None,
        }
    }

    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) {
        match self {
            Self::Recorded(recorder) => recorder.apply_with(input, on_event),
            Self::Position(session) => session.apply_with(input, on_event),
            Self::Versus(versus, _) => versus.apply_with(Side::Left, input, on_event),
        };
    }

    /// Edits the player's stack, and the bot's alike.
    pub fn edit(&mut self, edit: Edit) {
        self.apply(Input::Edit(edit), |_| {});
        if let Self::Versus(versus, _) = self {
            versus.apply(Side::Right, Input::Edit(edit));
        }
    }

    /// Only the player's own events are passed on.
    pub fn update(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        match self {
            Self::Recorded(recorder) => recorder.update_with(elapsed, on_event),
            Self::Position(session) => session.update_with(elapsed, on_event),
            Self::Versus(versus, rival) => {
                versus.update_with(elapsed, |side, event| {
                    if side == Side::Left {
                        on_event(event);
                    }
                });
                rival.go_on(versus, elapsed);
            }
        }
    }

    pub fn time_until_next(&self) -> Option<Duration> {
        match self {
            Self::Versus(versus, _) if versus.is_over() => None,
            Self::Versus(versus, rival) => {
                let times = versus.time_until_next().into_iter();
                times.chain([rival.time_until_next()]).min()
            }
            _ => self.session().time_until_next(),
        }
    }
}
