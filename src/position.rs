//! All that one lock reads and changes, with no clock and no RNG: what a search works on.

use core::hash::{Hash, Hasher};

use crate::board::{BlockError, Board, EditError, RowSet, Tiles};
use crate::piece::{Block, BlockType};
use crate::rules::{Clear, Rules, Spin};
use crate::stored::fields::stir;

/// A board, the held block, the combo and the back-to-back chain.
///
/// The game and every search lock blocks through here, so what a bot foresees is what the game does.
/// A game gives its own with [`Tetris::position`](crate::Tetris::position).
///
/// ```
/// use blockfall::{BlockType, Board, Rules, Spin, position::Position};
///
/// let rules = Rules::GUIDELINE;
/// let mut board = Board::with_size(rules.size());
/// board.load_stack("###....###")?;
/// let bar = board.landing(rules.spawn(BlockType::I)).unwrap();
///
/// let mut position = Position::new(board);
/// let outcome = position.lock(bar, Spin::None, &rules)?;
/// assert!(outcome.clear().is_perfect_clear());
/// assert_eq!(rules.attack().rows(outcome.clear()), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) garbage_rows: RowSet,
    pub(crate) clears_in_a_row: u16,
    back_to_back: u16,
    held: Option<BlockType>,
}

/// What a lock achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    rows: RowSet,
    clear: Clear,
    locks_out: bool,
}

impl Outcome {
    getters! {
        /// The container rows that were erased.
        rows: RowSet;
        /// The clear, for the score and attack tables to price.
        clear: Clear;
        /// Whether the lock ends the game.
        locks_out: bool;
    }
}

impl Position {
    /// `board`, with nothing held, no combo, no chain and no row known as garbage.
    pub const fn new(board: Board) -> Self {
        Self {
            board,
            garbage_rows: RowSet(0),
            clears_in_a_row: 0,
            back_to_back: 0,
            held: None,
        }
    }

    plain_settings! {
        /// Sets the type in the hold slot.
        held: Option<BlockType> = with_held, held;
        /// Sets how many of the last clears in a row were four lines or a spin. From 1, another is
        /// back-to-back.
        back_to_back: u16 = with_back_to_back, back_to_back;
    }

    /// Sets what [`combo`](Self::combo) tells. Counts stop at 65,534.
    #[must_use]
    pub const fn with_combo(mut self, combo: Option<u32>) -> Self {
        self.clears_in_a_row = match combo {
            None => 0,
            Some(count @ ..0xFFFF) => count as u16 + 1,
            Some(_) => u16::MAX,
        };
        self
    }

    /// The [combo count](Clear::combo) of the last lock, or `None` if it cleared no line. The first clear of
    /// a run has 0.
    pub const fn combo(&self) -> Option<u32> {
        (self.clears_in_a_row as u32).checked_sub(1)
    }

    /// The locked cells.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Merges `block`, erases full rows, and carries on the combo and the chain. It is taken on
    /// trust that the block got there with this `spin`.
    ///
    /// # Errors
    /// If the block does not fit. Nothing changes.
    #[inline]
    pub fn lock(&mut self, block: Block, spin: Spin, rules: &Rules) -> Result<Outcome, BlockError> {
        self.board.merge(block)?;
        Ok(self.finish_lock(block, spin, rules))
    }

    /// All of [`lock`](Self::lock) after the merge.
    #[inline(always)]
    pub(crate) fn finish_lock(&mut self, block: Block, spin: Spin, rules: &Rules) -> Outcome {
        let rows = self.board.erase_lines();
        self.carry_on(block, spin, rows, rules)
    }

    /// [`lock`](Self::lock) on a copy, which goes to `after`: the quickest way to make a child.
    ///
    /// # Errors
    /// If the block does not fit. Nothing changes.
    #[inline(always)]
    pub fn lock_into(
        &self,
        block: Block,
        spin: Spin,
        rules: &Rules,
        after: &mut Self,
    ) -> Result<Outcome, BlockError> {
        let rows = self.board.lock_into(block, &mut after.board)?;
        after.garbage_rows = self.garbage_rows;
        after.clears_in_a_row = self.clears_in_a_row;
        after.back_to_back = self.back_to_back;
        after.held = self.held;
        Ok(after.carry_on(block, spin, rows, rules))
    }

    /// [`Rules::enter`], with the rise that a [clutch clear](Rules::with_clutch) gives.
    #[inline]
    #[must_use]
    pub fn enter(&self, mut block: Block, rules: &Rules) -> Option<Block> {
        if rules.clutch && self.clears_in_a_row > 0 {
            while self.board.hit_test(block)
                && (1..self.board.total_rows().into()).contains(&block.top_row())
            {
                block = block.moved(-1, 0);
            }
        }
        rules.enter(&self.board, block)
    }

    /// [`Board::push_garbage`]. A clear of the row will count it as garbage.
    ///
    /// # Errors
    /// If the row has a cell beyond the width, or the top row is not empty. Nothing changes.
    pub fn push_garbage(&mut self, cells: u32) -> Result<(), EditError> {
        self.board.push_garbage(cells)?;
        self.garbage_rows.0 |= u64::from(cells != 0) << self.board.total_rows();
        self.garbage_rows.0 >>= 1;
        Ok(())
    }

    /// A hash for transposition tables. It is the same on every target, but may change between versions.
    #[inline]
    pub fn key(&self) -> u64 {
        let counts = u64::from(self.clears_in_a_row) << 24 | u64::from(self.back_to_back) << 8;
        let held = self.held.map_or(7, |kind| kind as u64);
        let start = stir(stir(1, counts | held), self.garbage_rows.0);
        self.board.stack_words().fold(start, stir)
    }

    /// Replaces the stack.
    pub(crate) fn set_stack(&mut self, tiles: &Tiles) {
        self.garbage_rows = tiles.draw_on(&mut self.board);
    }

    /// Erases rows that were left full, and counts nothing.
    pub(crate) fn erase_lines(&mut self) -> RowSet {
        let rows = self.board.erase_lines();
        self.erase_garbage_marks(rows);
        rows
    }

    /// Counts a lock whose `rows` are already erased.
    #[inline(always)]
    fn carry_on(&mut self, block: Block, spin: Spin, rows: RowSet, rules: &Rules) -> Outcome {
        let mut clear = Clear::new(0, spin);
        if rows.is_empty() {
            self.clears_in_a_row = 0;
        } else {
            clear = self.count_clear(rows, spin, rules);
        }
        let is_saved = rules.clutch && !rows.is_empty();
        Outcome {
            rows,
            clear,
            locks_out: !is_saved && rules.locks_out(block, &self.board),
        }
    }

    fn count_clear(&mut self, rows: RowSet, spin: Spin, rules: &Rules) -> Clear {
        let mut clear = Clear::new(rows.count(), spin)
            .with_perfect_clear(self.board.is_empty())
            .with_combo(self.clears_in_a_row.into());
        clear.garbage_lines = RowSet(rows.0 & self.garbage_rows.0).count() as u8;
        self.erase_garbage_marks(rows);
        self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
        if clear.is_difficult() || clear.is_perfect_clear() && rules.attack.chains_perfect_clears {
            clear.back_to_back = self.back_to_back > 0;
            clear.chain = rules.attack.counted_chain(self.back_to_back);
            self.back_to_back = self.back_to_back.saturating_add(1);
        } else {
            clear.broken_chain = core::mem::take(&mut self.back_to_back);
        }
        clear
    }

    /// From the top, each row's mark goes and the marks above it move down.
    fn erase_garbage_marks(&mut self, RowSet(mut rows): RowSet) {
        while rows != 0 {
            let above = !rows & (rows - 1);
            let marks = self.garbage_rows.0;
            self.garbage_rows.0 = marks & !above << 1 | (marks & above) << 1;
            rows &= rows - 1;
        }
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
