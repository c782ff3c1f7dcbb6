use core::num::NonZeroU32;

use super::reachable::Reachable;
use super::simulation::Simulation;
use crate::board::Board;
use crate::fall::{Fall, Surroundings};
use crate::piece::Block;
use crate::rules::Rules;

/// A [`Reachable`] without its board and rules, to keep while a search thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    fall: Fall,
    gravity: Option<NonZeroU32>,
    clock: u64,
    pub pace: u64,
    /// Whether a block lands too soon to go where it likes: from two rows for each press, or from
    /// half a row if it locks on landing.
    pub gravity_is_fast: bool,
}

impl Timing {
    pub fn of(Reachable(now): &Reachable) -> Self {
        let half_rows = now.around.rules.lock_reset().map_or(1, |_| 4);
        let is_fast = |per_row| half_rows * u64::from(per_row) <= now.pace.saturating_mul(2);
        Self {
            fall: now.fall,
            gravity: now.around.gravity,
            clock: now.around.clock,
            pace: now.pace,
            gravity_is_fast: now.fall.is_instant(&now.around)
                || now.fall.nanos_per_row(&now.around).is_some_and(is_fast),
        }
    }

    /// The block that was falling.
    pub const fn falling<'a>(&self, board: &'a Board, rules: &'a Rules) -> Reachable<'a> {
        Reachable(Simulation {
            fall: self.fall,
            around: Surroundings {
                board,
                rules,
                gravity: self.gravity,
                clock: self.clock,
            },
            pace: self.pace,
            has_locked: false,
        })
    }

    /// Another block, a pace after it has entered at `start`.
    pub fn entering<'a>(&self, start: Block, board: &'a Board, rules: &'a Rules) -> Reachable<'a> {
        let Reachable(mut simulation) = self.falling(board, rules);
        simulation.fall.enter(start, &simulation.around);
        simulation.land_at_20g();
        Reachable(simulation).after_one_pace()
    }
}
