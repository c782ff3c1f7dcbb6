//! What is on the screen: a game or a match, practice, or a replay.

use std::error::Error;
use std::time::Duration;

use blockfall::input::{Input, Session};
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::rules::Goal;
use blockfall::versus::Side;
use blockfall::{Edit, Event, Pcg32, Tetris, fumen};

use crate::display;
use crate::options::Options;
use crate::practice::Practice;
use crate::table::Table;
use crate::watching::Watching;

#[allow(clippy::large_enum_variant, reason = "there is one")]
pub enum Mode<'a> {
    Playing {
        table: Table,
        start: Table,
        holes: Pcg32,
        /// The replay of the match before a rematch.
        last_match: Option<String>,
    },
    Practice(Practice),
    Watching(Watching<'a>),
}

impl Mode<'_> {
    pub fn new(options: &Options, reports_releases: bool) -> Result<Self, Box<dyn Error>> {
        let fumen = options.fumen.as_deref().map(fumen::read).transpose()?;
        let page = fumen.map(|fumen| fumen.first());
        let mut table = Table::new(options.setup(reports_releases)?, page, options.versus)?;
        if options.is_practice {
            let practice = Practice::new(table.session().clone(), page.is_some());
            return Ok(Self::Practice(practice));
        }
        let mut holes = Pcg32::seed_from_u64(!options.seed);
        raise_rows_to_dig(&mut table, &mut holes);
        Ok(Self::Playing {
            start: table.clone(),
            table,
            holes,
            last_match: None,
        })
    }

    pub fn session(&self) -> &Session {
        match self {
            Self::Playing { table, .. } => table.session(),
            Self::Practice(practice) => &practice.session,
            Self::Watching(playback) => playback.session(),
        }
    }

    pub fn game(&self) -> &Tetris {
        &self.session().game
    }

    /// The other game of a match, and whose it is.
    pub fn rival(&self) -> Option<(&Tetris, &'static str)> {
        match self {
            Self::Playing { table, .. } => Some((table.rival()?, "the bot")),
            Self::Practice(_) => None,
            Self::Watching(playback) => {
                Some((&playback.versus()?.player(Side::Right).game, "right"))
            }
        }
    }

    /// A headline and any details, once there is no more to play or to watch.
    pub fn ending(&self) -> Option<Vec<String>> {
        match self {
            Self::Playing { table, .. } => table.ending(),
            Self::Practice(practice) => display::ending(&practice.session.game),
            Self::Watching(playback) => playback.ending(),
        }
    }

    /// A rematch that is left before the player's first block does not replace the match before it.
    pub fn recording(&self) -> Option<String> {
        match self {
            Self::Playing {
                last_match: Some(text),
                ..
            } if self.game().blocks_locked() == 0 => Some(text.clone()),
            Self::Playing { table, .. } => table.recording(),
            _ => None,
        }
    }

    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) {
        match self {
            Self::Playing { table, .. } => table.apply(input, on_event),
            Self::Practice(practice) => _ = practice.session.apply_with(input, on_event),
            Self::Watching(_) => {}
        }
    }

    pub fn restart(&mut self) {
        let recording = self.rival().and_then(|_| self.recording());
        match self {
            Self::Playing { table, holes, .. } if matches!(table, Table::Recorded(_)) => {
                table.apply(Input::Restart, |_| {});
                raise_rows_to_dig(table, holes);
            }
            Self::Playing {
                table,
                start,
                last_match,
                ..
            } => {
                *last_match = recording;
                table.clone_from(start);
            }
            Self::Practice(practice) => practice.restart(),
            Self::Watching(playback) => playback.rewind(),
        }
    }

    pub fn update(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        match self {
            Self::Playing { table, .. } => table.update(elapsed, on_event),
            Self::Practice(practice) => practice.session.update_with(elapsed, on_event),
            Self::Watching(playback) => playback.update(elapsed, on_event),
        }
    }

    pub fn time_until_next(&self) -> Option<Duration> {
        match self {
            Self::Playing { table, .. } => table.time_until_next(),
            Self::Practice(practice) => practice.session.time_until_next(),
            Self::Watching(playback) => playback.time_until_next(),
        }
    }
}

/// Raises the garbage that a dig race starts with. No hole is right above another.
fn raise_rows_to_dig(table: &mut Table, holes: &mut Pcg32) {
    let game = &table.session().game;
    let width = u32::from(game.width());
    let rows = match game.rules().goal() {
        Some(Goal::GarbageLines(rows)) => rows.min(u32::from(game.height()).saturating_sub(4)),
        _ => 0,
    };
    let mut hole = holes.next_u32() % width;
    for _ in 0..rows {
        hole = (hole + 1 + holes.next_u32() % (width - 1)) % width;
        let cells = ((1 << width) - 1) ^ (1 << hole);
        table.edit(Edit::RaiseRow { cells });
    }
}
