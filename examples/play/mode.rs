//! What is on the screen: a game or a match, practice, or a replay.

use std::error::Error;
use std::time::Duration;

use blockfall::input::{Input, Session};
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::replay::Playback;
use blockfall::rules::Goal;
use blockfall::{Edit, Event, Pcg32, Tetris, fumen};

use crate::display;
use crate::options::Options;
use crate::practice::Practice;
use crate::table::Table;

#[allow(clippy::large_enum_variant, reason = "there is one")]
pub enum Mode<'a> {
    Playing {
        table: Table,
        start: Table,
        holes: Pcg32,
    },
    Practice(Practice),
    Watching(Playback<'a>),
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

    pub fn rival(&self) -> Option<&Tetris> {
        match self {
            Self::Playing { table, .. } => table.rival(),
            _ => None,
        }
    }

    /// A headline and any details, once there is no more to play or to watch.
    pub fn ending(&self) -> Option<Vec<String>> {
        match self {
            Self::Playing { table, .. } => table.ending(),
            Self::Watching(playback) if playback.has_ended() => Some(vec!["End of replay".into()]),
            _ => display::ending(self.game()),
        }
    }

    pub fn recording(&self) -> Option<String> {
        match self {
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
        match self {
            Self::Playing { table, holes, .. } if matches!(table, Table::Recorded(_)) => {
                table.apply(Input::Restart, |_| {});
                raise_rows_to_dig(table, holes);
            }
            Self::Playing { table, start, .. } => table.clone_from(start),
            Self::Practice(practice) => practice.restart(),
            Self::Watching(playback) => playback.seek(Duration::ZERO),
        }
    }

    pub fn update(&mut self, elapsed: Duration, on_event: impl FnMut(Event)) {
        match self {
            Self::Playing { table, .. } => table.update(elapsed, on_event),
            Self::Practice(practice) => practice.session.update_with(elapsed, on_event),
            Self::Watching(playback) => playback.update_with(elapsed, on_event),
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
