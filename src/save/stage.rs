//! Version 1 of what a game is doing.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::LoadError;
use super::error::require;
use crate::board::Board;
use crate::game::{Falling, Stage};
use crate::piece::Block;
use crate::rules::nanos::{Nanos, checked_nanos, duration};
use crate::rules::{GameOver, LastMove, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum StageV1 {
    Falling(FallingV1),
    Clearing {
        elapsed: Duration,
        entry_delay: Duration,
    },
    Entering {
        elapsed: Duration,
        entry_delay: Duration,
    },
    Over(GameOver),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FallingV1 {
    block: Block,
    rested: Duration,
    lowest_row: u8,
    has_touched: bool,
    moves: u16,
    lifts: u16,
    just_turned: bool,
    took_fifth_kick: bool,
    soft_drop_rows: u8,
}

impl StageV1 {
    pub fn of(stage: Stage) -> Self {
        match stage {
            Stage::Falling(falling) => Self::Falling(FallingV1 {
                block: falling.block,
                rested: duration(falling.rested),
                lowest_row: falling.lowest_row,
                has_touched: falling.has_touched,
                moves: falling.moves,
                lifts: falling.lifts,
                just_turned: falling.last_move != LastMove::Other,
                took_fifth_kick: falling.last_move == LastMove::FifthKick,
                soft_drop_rows: falling.soft_drop_rows,
            }),
            Stage::Clearing {
                elapsed,
                entry_delay,
            } => Self::Clearing {
                elapsed: duration(elapsed),
                entry_delay: duration(entry_delay),
            },
            Stage::Entering {
                elapsed,
                entry_delay,
            } => Self::Entering {
                elapsed: duration(elapsed),
                entry_delay: duration(entry_delay),
            },
            Stage::Over(cause) => Self::Over(cause),
        }
    }

    pub fn load(self, board: &Board, rules: &Rules) -> Result<Stage, LoadError> {
        let checked_entry_delay = |delay: Duration| {
            let is_possible = |height: u8| duration(rules.entry_delay_at(height)) == delay;
            require((0..u8::MAX).any(is_possible), "entry delay")?;
            Ok::<_, LoadError>(checked_nanos(delay)?)
        };
        Ok(match self {
            Self::Falling(falling) => Stage::Falling(falling.load(board, rules)?),
            Self::Clearing {
                elapsed,
                entry_delay,
            } => Stage::Clearing {
                elapsed: timer(elapsed, rules.clear_delay())?,
                entry_delay: checked_entry_delay(entry_delay)?,
            },
            Self::Entering {
                elapsed,
                entry_delay,
            } => Stage::Entering {
                elapsed: timer(elapsed, entry_delay)?,
                entry_delay: checked_entry_delay(entry_delay)?,
            },
            Self::Over(cause) => Stage::Over(cause),
        })
    }
}

impl FallingV1 {
    fn load(self, board: &Board, rules: &Rules) -> Result<Falling, LoadError> {
        let Self {
            block,
            lowest_row,
            has_touched,
            moves,
            lifts,
            soft_drop_rows,
            ..
        } = self;
        require(!board.hit_test(block), "falling block")?;
        let rows = block.bottom_row()..board.total_rows().into();
        require(rows.contains(&lowest_row.into()), "lowest row")?;
        require(
            has_touched || moves == 0 && !board.supports(block),
            "touch-down record",
        )?;
        let most_rows = if rules.scoring().only_last_soft_drop {
            u8::MAX
        } else {
            0
        };
        require(soft_drop_rows <= most_rows, "soft drop")?;
        let delay = rules
            .lock_delay()
            .map_or(Duration::from_nanos(1), |(delay, _)| delay);
        let last_move = match (self.just_turned, self.took_fifth_kick) {
            (false, _) => LastMove::Other,
            (true, false) => LastMove::Turn,
            (true, true) => LastMove::FifthKick,
        };
        let rested = timer(self.rested, delay)?;
        Ok(Falling {
            block,
            rested,
            lowest_row,
            has_touched,
            moves,
            lifts,
            last_move,
            soft_drop_rows,
        })
    }
}

/// A timer that had reached its `end` would have expired.
fn timer(elapsed: Duration, end: Duration) -> Result<Nanos, LoadError> {
    require(elapsed < end, "timer")?;
    Ok(checked_nanos(elapsed)?)
}
