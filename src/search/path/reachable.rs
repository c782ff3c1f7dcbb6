use core::time::Duration;

use super::in_time::{Approach, Node, search};
use super::shortest::Trail;
use super::simulation::Simulation;
use super::{Aim, Finesse, Key, Path, locking_move};
use crate::board::Board;
use crate::piece::Block;
use crate::rules::nanos::{Nanos, long_nanos};
use crate::rules::{Action, Fall, Falling, Rules, Spin, Surroundings};
use crate::search::block_set::BlockSet;

/// Eight nodes for each state and column of ten, or four where there are no timers to tell apart.
const TIMED_NODES: usize = 320;
const TIMELESS_NODES: usize = 160;

/// What the falling block of a game can still do: see [`Tetris::reachable`](crate::Tetris::reachable).
///
/// Unlike [`Placements`](crate::search::Placements) it knows the spin that the block has earned, the
/// resets and kicks that it has left, the lock delay, and gravity as it is and as it grows. It is
/// much slower, and each method searches anew.
///
/// The player presses a button now, or does not, and has the same choice again after each `pace`.
/// All that it finds can be played so. It can miss a placement that needs just the right beat of
/// gravity.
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
///
/// ```
/// use blockfall::{Action, Rules, Spin, Tetris, search::Next};
/// use core::time::Duration;
///
/// let game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let reachable = game.reachable(Duration::from_millis(100)).unwrap();
/// let next = reachable.next_move(game.ghost().unwrap(), Spin::None);
/// assert_eq!(next, Some(Next::Press(Action::HardDrop)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// Play this move.
    Press(Action),
    /// Leave the block to gravity, or to the lock delay.
    Wait,
}

impl<'a> Reachable<'a> {
    pub(crate) fn new(fall: Fall, around: Surroundings<'a>, pace: Duration) -> Self {
        let mut start = Simulation {
            fall,
            around,
            pace: long_nanos(pace).try_into().unwrap_or(Nanos::MAX),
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
        self.0.wait(1);
        self
    }

    /// Each pair of a placement and a spin with which the block can lock, once.
    pub fn with_spins(&self) -> impl Iterator<Item = (Block, Spin)> + Clone + use<> {
        let (mut sets, kind) = ([BlockSet::EMPTY; 3], self.0.fall.block().kind);
        self.search(false, &mut |block, spin, _| {
            sets[spin as usize].insert(block.in_first_state())
        });
        let mut spins = [Spin::None, Spin::Mini, Spin::Full].into_iter().peekable();
        let mut cursor = 0;
        core::iter::from_fn(move || {
            loop {
                let spin = *spins.peek()?;
                if let Some(block) = sets[spin as usize].next_block(&mut cursor, kind) {
                    return Some((block, spin));
                }
                spins.next();
                cursor = 0;
            }
        })
    }

    /// Whether the block can lock at `placement` with exactly this spin.
    #[must_use]
    pub fn can_lock_as(&self, placement: Block, spin: Spin) -> bool {
        let mut can = false;
        self.search(false, &mut |block, found, _| {
            can |= found == spin && block.same_cells(placement)
        });
        can
    }

    /// The first step of the quickest way that it finds to lock so, if any. Ask again after each pace.
    #[must_use]
    pub fn next_move(&self, placement: Block, spin: Spin) -> Option<Next> {
        self.next_move_to(placement, Some(spin))
    }

    /// The moves that lock the block so if no time passes between them, whatever the pace.
    #[must_use]
    pub fn path(&self, placement: Block, spin: Spin) -> Option<Path> {
        self.path_to(placement, Some(spin))
    }

    /// The fewest presses that lock the block so if no time passes between them, whatever the pace.
    /// At true 20G the block falls after each column of a held key, too.
    #[must_use]
    pub fn finesse(&self, placement: Block, spin: Spin) -> Option<Finesse> {
        self.finesse_to(placement, Some(spin))
    }

    fn finesse_to(&self, placement: Block, spin: Option<Spin>) -> Option<Finesse> {
        let (start, aim) = (Simulation { pace: 0, ..self.0 }, self.aim(placement, spin));
        let works = |keys: &Finesse| {
            keys.end(&start)
                .is_some_and(|end| aim.finish_from(&end).is_some())
        };
        // At true 20G falling is free, so there may be fewer presses even than some that work.
        let usual = (!self.lands_at_once()).then(|| Finesse::without_limits(&start, &aim));
        let keys = match usual {
            Some(None) => return None,
            Some(Some(keys)) if works(&keys) => keys,
            _ => Finesse::within_limits(&start, &aim)?,
        };
        if keys.end(&start)?.has_locked {
            return Some(keys);
        }
        keys.with_lock(aim.rules)
    }

    /// For any spin. It leaves out the limits on resets and kicks, except at true 20G.
    pub(crate) fn plain_finesse(&self, placement: Block) -> Option<Finesse> {
        if self.lands_at_once() {
            return self.finesse_to(placement, None);
        }
        let aim = self.aim(placement, None);
        Finesse::without_limits(&self.0, &aim)?.with_lock(aim.rules)
    }

    fn lands_at_once(&self) -> bool {
        self.0.fall.is_instant(&self.0.around)
    }

    /// Each placement once, whatever its spins.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Block> + use<> {
        let (mut set, mut cursor, kind) = (BlockSet::EMPTY, 0, self.0.fall.block().kind);
        self.search(false, &mut |block, _, _| set.insert(block.in_first_state()));
        core::iter::from_fn(move || set.next_block(&mut cursor, kind))
    }

    pub(crate) fn next_move_to(&self, placement: Block, spin: Option<Spin>) -> Option<Next> {
        let action = match self.0.pace {
            0 => self.path_to(placement, spin)?.next(),
            _ => self
                .quickest(&self.aim(placement, spin))?
                .first_move(self.0.around.rules),
        };
        Some(action.map_or(Next::Wait, Next::Press))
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
        let (mut start, aim) = (*self, self.aim(placement, spin));
        start.0.pace = 0;
        let end = match start.shortest_if_it_holds(&aim, path) {
            Ok(end) => end,
            Err(NoPath::AtAll) => return None,
            Err(NoPath::ThatHolds) => {
                path.keys.clear();
                start.step_by_step(&aim, path)?
            }
        };
        path.spin = aim.finish_from(&end)?;
        let last = locking_move(aim.rules).filter(|_| !end.has_locked);
        last.into_iter()
            .try_for_each(|action| path.keys.push(Key::Tap(action)))
    }

    /// The shortest path that leaves out resets, kicks and true 20G nearly always keeps within them.
    #[inline(never)]
    fn shortest_if_it_holds(self, aim: &Aim, path: &mut Path) -> Result<Simulation<'a>, NoPath> {
        let (mut simulation, mut holds) = (self.0, true);
        let Falling {
            block, last_move, ..
        } = *simulation.fall.falling();
        let mut trail = Trail::BLANK;
        let walked = trail.walk(aim, block, last_move, false, |key| {
            holds &= !simulation.has_locked && simulation.apply(key.action());
            path.keys.push(key)
        });
        walked.ok_or(NoPath::AtAll)?;
        holds &= aim.finish_from(&simulation).is_some();
        holds.then_some(simulation).ok_or(NoPath::ThatHolds)
    }

    fn step_by_step(mut self, aim: &Aim, path: &mut Path) -> Option<Simulation<'a>> {
        while aim.finish_from(&self.0).is_none() {
            let action = self.quickest(aim)?.first_move(aim.rules)?;
            path.keys.push(Key::Tap(action))?;
            self.0.apply(action);
        }
        Some(self.0)
    }

    /// Minding the cost keeps more nodes apart, which can crowd out the only way to a lock that
    /// [`with_spins`](Self::with_spins) lists. Then the way that it found will do.
    fn quickest(&self, aim: &Aim) -> Option<Approach> {
        [true, false].into_iter().find_map(|minds_cost| {
            let mut best: Option<Approach> = None;
            self.search(minds_cost, &mut |block, spin, approach| {
                if aim.is(block, spin) && best.is_none_or(|best| approach < best) {
                    best = Some(approach);
                }
            });
            best
        })
    }

    fn aim(&self, placement: Block, spin: Option<Spin>) -> Aim<'a> {
        Aim {
            board: self.0.around.board,
            rules: self.0.around.rules,
            placement,
            spin,
        }
    }

    fn search(&self, minds_cost: bool, found: &mut dyn FnMut(Block, Spin, Approach)) {
        match self.0.pace {
            0 => self.search_in::<TIMELESS_NODES>(minds_cost, found),
            _ => self.search_in::<TIMED_NODES>(minds_cost, found),
        }
    }

    #[inline(never)]
    fn search_in<const NODES: usize>(
        &self,
        minds_cost: bool,
        found: &mut dyn FnMut(Block, Spin, Approach),
    ) {
        search(&self.0, &mut [Node::BLANK; NODES], minds_cost, found);
    }
}

enum NoPath {
    AtAll,
    ThatHolds,
}
