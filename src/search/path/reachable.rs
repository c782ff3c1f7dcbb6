//! What a block can still do in time.

use core::num::NonZeroU32;
use core::ops::ControlFlow;
use core::time::Duration;

use super::keys::Keys;
use super::routes::{Detail, HOLDS_AND_TAPS, TAPS, explore, shortest_route};
use super::shortest::Trail;
use super::simulation::Simulation;
use super::{Finesse, Key, Path, Target, locking_move};
use crate::fall::{Fall, Surroundings};
use crate::rules::nanos::long_nanos;
use crate::search::block_set::LockSet;
use crate::{Action, Block, Board, Rules, Spin};

/// What the falling block of a game can still do: see [`Tetris::reachable`](crate::Tetris::reachable).
///
/// Unlike [`Placements`](crate::search::Placements) it knows the spin that the block has earned, the
/// resets and kicks that it has left, the lock delay, and gravity as it is and as it grows. It is
/// much slower, and each method searches anew.
///
/// The player presses a button now, or does not, and has the same choice again after each `pace`.
/// All that it finds can be played so. With a pace of zero it finds every lock. In time it passes
/// over the rare one that needs a detour to meet just the right beat of gravity.
///
/// ```
/// use blockfall::search::Next;
/// use blockfall::{Rules, Tetris};
/// use core::time::Duration;
///
/// let pace = Duration::from_millis(100);
/// let mut game = Tetris::with_rules_and_seed(Rules::NES.with_start_level(29), 1);
/// let (target, spin) = game.reachable(pace).unwrap().with_spins().last().unwrap();
/// while game.blocks_locked() == 0 {
///     if let Some(Next::Press(action)) = game.reachable(pace).unwrap().next_move(target, spin) {
///         game.apply(action);
///     }
///     game.update(pace);
/// }
/// assert!(game.hit_test(target));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reachable<'a>(pub(super) Simulation<'a>);

/// What to do now: the answer of [`Reachable::next_move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// Play this move.
    Press(Action),
    /// Leave the block to gravity, or to the lock delay.
    Wait,
}

/// A lock, and how far it is.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub placement: Block,
    pub spin: Spin,
    /// The steps before the block drops straight down.
    pub steps: u16,
    pub rows_to_drop: u8,
}

impl<'a> Reachable<'a> {
    pub(crate) fn new(fall: Fall, around: Surroundings<'a>, pace: Duration) -> Self {
        let mut start = Simulation {
            fall,
            around,
            pace: long_nanos(pace),
            has_locked: false,
        };
        start.land_at_20g();
        Self(start)
    }

    /// For a block that has just entered at the rules' start level; `None` if it does not fit.
    pub(crate) fn at_start(
        block: Block,
        board: &'a Board,
        rules: &'a Rules,
        pace: Duration,
    ) -> Option<Self> {
        if board.hit_test(block) {
            return None;
        }
        let around = Surroundings::new(board, rules, rules.start_level(), 0);
        let mut fall = Fall::BEFORE_ANY_BLOCK;
        fall.enter(block, &around);
        Some(Self::new(fall, around, pace))
    }

    /// The same for a block that came in by a press, so that the next press must wait.
    pub(crate) fn after_one_pace(mut self) -> Self {
        self.0.wait();
        self
    }

    /// Each pair of a placement and a spin with which the block can lock, once.
    pub fn with_spins(&self) -> impl Iterator<Item = (Block, Spin)> + Clone + use<> {
        self.for_each_arrival(Detail::Positions, |_| {}).pairs()
    }

    /// Whether the block can lock at `placement` with exactly this spin.
    pub fn can_lock_as(&self, placement: Block, spin: Spin) -> bool {
        let target = self.target(placement, Some(spin));
        self.can_lock()
            && shortest_route(&self.0, TAPS, Detail::Positions, |end| target.is_under(end))
                .is_some()
    }

    /// The first step of the quickest way that it finds to lock so, if any. Ask again after each pace.
    #[must_use]
    pub fn next_move(&self, placement: Block, spin: Spin) -> Option<Next> {
        self.next_move_to(placement, Some(spin))
            .filter(|_| self.can_lock())
    }

    /// The moves that lock the block so if no time passes between them, whatever the pace.
    pub fn path(&self, placement: Block, spin: Spin) -> Option<Path> {
        self.path_to(placement, Some(spin))
            .filter(|_| self.can_lock())
    }

    /// The fewest presses that lock the block so if no time passes between them, whatever the pace.
    /// At true 20G the block falls after each column of a held key, too.
    pub fn finesse(&self, placement: Block, spin: Spin) -> Option<Finesse> {
        self.finesse_to(placement, Some(spin))
            .filter(|_| self.can_lock())
    }

    pub(crate) const fn block(&self) -> Block {
        self.0.fall.block()
    }

    pub(crate) const fn board(&self) -> &'a Board {
        self.0.around.board
    }

    pub(crate) const fn rules(&self) -> &'a Rules {
        self.0.around.rules
    }

    pub(crate) fn lands_at_once(&self) -> bool {
        self.0.fall.is_instant(&self.0.around)
    }

    /// The lock that takes no move, if the block rests.
    pub(crate) fn lock_at_rest(&self) -> Option<(Block, Spin)> {
        (self.0.fall.is_resting()).then(|| (self.block(), self.0.spin()))
    }

    /// Whether the rules have any way to lock a block.
    fn can_lock(&self) -> bool {
        locking_move(self.rules()).is_some() || self.rules().nanos_at_rest().is_some()
    }

    /// Passes on each pair of a placement and a spin once, by its shortest route, and returns them all.
    pub(crate) fn for_each_arrival(
        &self,
        detail: Detail,
        mut found: impl FnMut(Arrival),
    ) -> LockSet {
        let mut locks = LockSet::new(self.block().kind);
        if !self.can_lock() {
            return locks;
        }
        _ = explore(&self.0, TAPS, detail, &mut |end, route| {
            let mut end = *end;
            let rows_to_drop = end.fall.drop(end.around.board);
            let (placement, spin) = (end.fall.block().in_first_state(), end.spin());
            if locks.insert(placement, spin) {
                found(Arrival {
                    placement,
                    spin,
                    steps: route.steps,
                    rows_to_drop,
                });
            }
            ControlFlow::Continue(())
        });
        locks
    }

    /// With `None` any spin will do, here and below.
    pub(crate) fn next_move_to(&self, placement: Block, spin: Option<Spin>) -> Option<Next> {
        let target = self.target(placement, spin);
        let action = if self.0.pace == 0 {
            self.path_to(placement, spin)?.next()
        } else {
            // Half way along a route, another may get ahead of it on a worse beat.
            let search = |detail| shortest_route(&self.0, TAPS, detail, |end| target.is_under(end));
            let route = search(Detail::Positions).or_else(|| search(Detail::Beats))?;
            match route.steps {
                0 => self.drop_action(),
                _ => route.first.map(Key::action),
            }
        };
        Some(action.map_or(Next::Wait, Next::Press))
    }

    /// The press that takes the block straight to its lock; `None` if only the lock delay can.
    pub(crate) fn drop_action(&self) -> Option<Action> {
        if self.0.fall.is_resting() {
            locking_move(self.rules())
        } else if self.rules().hard_drop || self.rules().sonic_drop {
            Some(Action::HardDrop)
        } else {
            Some(Action::MoveDown)
        }
    }

    pub(crate) fn finesse_to(&self, placement: Block, spin: Option<Spin>) -> Option<Finesse> {
        let mut keys = Keys::EMPTY;
        self.write_keys(&self.target(placement, spin), true, &mut keys)?;
        Some(Finesse(keys))
    }

    pub(crate) fn path_to(&self, placement: Block, spin: Option<Spin>) -> Option<Path> {
        let mut path = Path::EMPTY;
        self.write_path(placement, spin, &mut path)?;
        Some(path)
    }

    /// Fills a path that is empty, in place: a copy would cost a microcontroller a kilobyte of stack.
    pub(crate) fn write_path(
        &self,
        placement: Block,
        spin: Option<Spin>,
        path: &mut Path,
    ) -> Option<()> {
        path.spin = self.write_keys(&self.target(placement, spin), false, &mut path.keys)?;
        Some(())
    }

    /// Writes the fewest keys that lock the block with no time passing, and returns the spin.
    fn write_keys(&self, target: &Target, with_holds: bool, keys: &mut Keys) -> Option<Spin> {
        let mut now = Simulation { pace: 0, ..self.0 };
        // At true 20G falling is free, so there may be fewer keys even than some that work.
        if self.lands_at_once() || !try_shortest(&mut now, target, with_holds, keys)? {
            now = Simulation { pace: 0, ..self.0 };
            keys.clear();
        }
        let steps = if with_holds { HOLDS_AND_TAPS } else { TAPS };
        let is_there = |end: &Simulation| target.finish_from(end).is_some();
        while !is_there(&now) {
            let key = shortest_route(&now, steps, Detail::Positions, is_there)?.first?;
            keys.push(key)?;
            now.press(key);
        }
        if let Some(action) = locking_move(target.rules).filter(|_| !now.has_locked) {
            keys.push(Key::Tap(action))?;
        }
        target.finish_from(&now)
    }

    fn target(&self, placement: Block, spin: Option<Spin>) -> Target<'a> {
        Target {
            board: self.board(),
            rules: self.rules(),
            placement,
            spin,
        }
    }
}

/// Plays the fewest keys that leave out the limits on resets and kicks, and tells whether they work,
/// as they nearly always do. `None` if there are none even so.
#[inline(never)]
fn try_shortest(
    now: &mut Simulation,
    target: &Target,
    with_holds: bool,
    keys: &mut Keys,
) -> Option<bool> {
    let (block, last_move) = (now.fall.block(), now.fall.falling().last_move);
    let (mut trail, mut all_move) = (Trail::BLANK, true);
    trail.walk(target, block, last_move, with_holds, |key| {
        all_move &= !now.has_locked && now.press(key);
        keys.push(key)
    })?;
    Some(all_move && target.finish_from(now).is_some())
}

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
