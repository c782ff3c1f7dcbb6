//! A replay that is being watched: of one game, or of a match as its left side saw it.

use std::time::Duration;

use blockfall::Event;
use blockfall::input::Session;
use blockfall::replay::{MatchPlayback, MatchReplay, Playback, Replay, ReplayError};
use blockfall::versus::{Match, Side};

use crate::display;
use crate::table::of_the_left;

#[allow(clippy::large_enum_variant, reason = "there is one")]
pub enum Recording<'a> {
    Game(Replay<'a>),
    Match(MatchReplay<'a>),
}

impl<'a> Recording<'a> {
    pub fn parse(text: &'a str) -> Result<Self, ReplayError> {
        match Replay::parse(text) {
            Err(ReplayError::OfAMatch) => MatchReplay::parse(text).map(Self::Match),
            replay => replay.map(Self::Game),
        }
    }

    pub fn play(&self) -> Watching<'a> {
        match self {
            Self::Game(replay) => Watching::Game(replay.play()),
            Self::Match(replay) => Watching::Match(replay.play()),
        }
    }

    /// How it ends, in words.
    pub fn verify(&self) -> Result<String, ReplayError> {
        Ok(match self {
            Self::Game(replay) => display::summary(&replay.verify()?.game),
            Self::Match(replay) => {
                let versus = replay.verify()?;
                let [left, right] =
                    Side::BOTH.map(|side| display::summary(&versus.player(side).game));
                format!("{}; left: {left}; right: {right}", result(&versus))
            }
        })
    }
}

#[allow(clippy::large_enum_variant, reason = "there is one")]
pub enum Watching<'a> {
    Game(Playback<'a>),
    Match(MatchPlayback<'a>),
}

impl Watching<'_> {
    pub fn session(&self) -> &Session {
        match self {
            Self::Game(playback) => playback.session(),
            Self::Match(playback) => playback.versus().player(Side::Left),
        }
    }

    pub fn versus(&self) -> Option<&Match> {
        match self {
            Self::Game(_) => None,
            Self::Match(playback) => Some(playback.versus()),
        }
    }

    pub fn ending(&self) -> Option<Vec<String>> {
        let end = String::from("End of replay");
        match self {
            Self::Game(playback) if playback.has_ended() => Some(vec![end]),
            Self::Game(playback) => display::ending(&playback.session().game),
            Self::Match(playback) => {
                (playback.has_ended()).then(|| vec![end, result(playback.versus()).into()])
            }
        }
    }

    pub fn time(&self) -> Duration {
        match self {
            Self::Game(playback) => playback.time(),
            Self::Match(playback) => playback.time(),
        }
    }

    pub fn rewind(&mut self) {
        match self {
            Self::Game(playback) => _ = playback.seek(Duration::ZERO),
            Self::Match(playback) => _ = playback.seek(Duration::ZERO),
        }
    }

    pub fn update(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        match self {
            Self::Game(playback) => playback.update_with(elapsed, on_event),
            Self::Match(playback) => playback.update_with(elapsed, of_the_left(on_event)),
        }
    }

    pub fn time_until_next(&self) -> Option<Duration> {
        match self {
            Self::Game(playback) => playback.time_until_next(),
            Self::Match(playback) => playback.time_until_next(),
        }
    }
}

fn result(versus: &Match) -> &'static str {
    match versus.winner() {
        Some(Side::Left) => "left wins",
        Some(Side::Right) => "right wins",
        None if versus.is_over() => "a draw",
        None => "unfinished",
    }
}
