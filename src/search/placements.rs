use core::iter::FusedIterator;

use super::Path;
use super::flood::{BlockSet, Flood, shifted};
use super::tuned::{self, TunedPlacements};
use crate::board::Board;
use crate::piece::{Block, BlockType};
use crate::rules::{LastMove, Rules, Spin};

/// Every position where a block can come to rest, tucks and kicks included.
///
/// The moves are those of the game: left, right, one row down and the rules' turns, in mid-air too.
/// Time is left out, so gravity and the limit on lock delay resets play no part. Positions that
/// fill the same cells are one placement.
///
/// ```
/// use blockfall::search::Placements;
/// use blockfall::{BlockType, Board, Rules, Spin};
///
/// let rules = Rules::GUIDELINE;
/// let mut board = Board::with_size(rules.size());
/// board.load_stack(
///     "XX........
///      X...XXXXXX
///      XX.XXXXXXX",
/// )?;
/// let placements = Placements::new(&board, rules.spawn(BlockType::T), &rules);
/// assert_eq!(placements.count(), 37);
/// assert!(placements.iter().any(|block| placements.best_spin(block) == Spin::Full));
/// # Ok::<(), blockfall::PictureError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placements<'a> {
    board: &'a Board,
    rules: &'a Rules,
    start: Block,
    found: Found,
}

/// Every search has this one signature, so that its result is built in place: moving it would add
/// a fifth to the time of a tuned one.
pub(super) type Search = for<'a> fn(&'a Board, &Block, &'a Rules) -> Placements<'a>;

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "there is no allocator to box it with"
)]
pub(super) enum Found {
    Tuned(TunedPlacements),
    General(BlockSet),
}

impl<'a> Placements<'a> {
    /// Searches from `start`. A start that does not fit has no placements.
    ///
    /// [`Rules::spawn`] gives a start for a board of the rules' own [size](Rules::size).
    #[inline]
    #[must_use]
    pub fn new(board: &'a Board, start: Block, rules: &'a Rules) -> Self {
        tuned::search_for(board, start, rules).unwrap_or(search_generally)(board, &start, rules)
    }

    #[inline]
    pub(super) const fn of(board: &'a Board, start: Block, rules: &'a Rules, found: Found) -> Self {
        Self {
            board,
            rules,
            start,
            found,
        }
    }

    /// How many there are. Faster than counting the iterator.
    #[inline]
    #[must_use]
    pub fn count(&self) -> usize {
        match &self.found {
            Found::Tuned(placements) => placements.count.into(),
            Found::General(blocks) => blocks.count(),
        }
    }

    /// Each placement once, in one of its type's [distinct states](BlockType::distinct_states).
    /// Compare it with a game's block by [`Block::same_cells`].
    ///
    /// The order differs between targets and versions: break ties by comparing the blocks.
    #[inline]
    #[must_use]
    pub fn iter(&self) -> PlacementIter {
        let (kind, floor) = (self.start.kind, self.board.total_rows());
        match &self.found {
            Found::Tuned(found) => PlacementIter {
                left: Found::Tuned(found.clone()),
                cursor: found.occupied_words(),
                kind,
                floor,
            },
            general => PlacementIter {
                left: general.clone(),
                cursor: 0,
                kind,
                floor,
            },
        }
    }

    /// Whether a placement fills the same cells as `block`.
    #[must_use]
    pub fn contains(&self, block: Block) -> bool {
        self.iter().any(|placement| placement.same_cells(block))
    }

    /// The best spin with which a block can lock at `placement`.
    #[must_use]
    pub fn best_spin(&self, placement: Block) -> Spin {
        if self.spin_after(placement, LastMove::Turn) == Spin::None {
            return Spin::None;
        }
        match self.spins(placement) {
            [_, _, true] => Spin::Full,
            [_, true, _] => Spin::Mini,
            _ => Spin::None,
        }
    }

    /// Whether a block can lock at `placement` with exactly this spin. One placement can have
    /// several: a mini by one turn, a full spin by another, and none by sliding in.
    #[must_use]
    pub fn can_lock_as(&self, placement: Block, spin: Spin) -> bool {
        if self.spin_after(placement, LastMove::Turn) == Spin::None {
            return spin == Spin::None && self.contains(placement);
        }
        self.spins(placement)[spin as usize]
    }

    /// A shortest sequence of moves that locks the block at `placement`. It need not spin where one
    /// could: pass [`best_spin`](Self::best_spin) to [`path_with_spin`](Self::path_with_spin) for that.
    #[must_use]
    pub fn path(&self, placement: Block) -> Option<Path> {
        Path::find(self.board, self.start, self.rules, placement, None)
    }

    /// A shortest sequence of moves that locks the block at `placement` with exactly this spin.
    #[must_use]
    pub fn path_with_spin(&self, placement: Block, spin: Spin) -> Option<Path> {
        Path::find(self.board, self.start, self.rules, placement, Some(spin))
    }

    fn spin_after(&self, placement: Block, last_move: LastMove) -> Spin {
        self.rules.spins.judge(self.board, placement, last_move)
    }

    /// For a position with the corners of a spin: whether each [`Spin`] is possible there.
    fn spins(&self, placement: Block) -> [bool; 3] {
        let mut spins = [false; 3];
        if placement.kind != self.start.kind || !self.board.supports(placement) {
            return spins;
        }
        let column = shifted(1, placement.col);
        let flood = Flood::new(
            self.board,
            self.start,
            self.rules,
            |state, row, columns, last_move| {
                if columns & column != 0 && (state, row) == (placement.state, placement.row) {
                    spins[self.spin_after(placement, last_move) as usize] = true;
                }
            },
        );
        let comes_from = |(down, right)| flood.reached.contains(placement.moved(down, right));
        spins[Spin::None as usize] = flood.reached.contains(placement)
            && (placement == self.start || [(-1, 0), (0, -1), (0, 1)].into_iter().any(comes_from));
        spins
    }
}

fn search_generally<'a>(board: &'a Board, &start: &Block, rules: &'a Rules) -> Placements<'a> {
    let flood = Flood::new(board, start, rules, |_, _, _, _| {});
    Placements::of(board, start, rules, Found::General(flood.resting(start)))
}

impl IntoIterator for Placements<'_> {
    type Item = Block;
    type IntoIter = PlacementIter;

    #[inline]
    fn into_iter(self) -> PlacementIter {
        self.iter()
    }
}

impl IntoIterator for &Placements<'_> {
    type Item = Block;
    type IntoIter = PlacementIter;

    #[inline]
    fn into_iter(self) -> PlacementIter {
        self.iter()
    }
}

/// The iterator of [`Placements`]. It borrows nothing.
#[derive(Clone, Debug)]
pub struct PlacementIter {
    left: Found,
    /// Where in `left` to look next.
    cursor: u16,
    kind: BlockType,
    floor: u8,
}

impl Iterator for PlacementIter {
    type Item = Block;

    #[inline]
    fn next(&mut self) -> Option<Block> {
        match &mut self.left {
            Found::Tuned(placements) => placements.pop(&mut self.cursor, self.kind, self.floor),
            Found::General(blocks) => blocks.pop(&mut self.cursor, self.kind),
        }
    }
}

impl FusedIterator for PlacementIter {}
