//! The general search: any rotation system, any size, any start.
//!
//! It handles a whole row of positions at a time, from the top down, and goes back up only when a
//! kick has lifted a block into a row that was done.

use crate::board::{Board, Size};
use crate::piece::{Block, BlockState, BlockType, Turn, shape_cells};
use crate::rules::{LastMove, Rules};

/// A block that fits has its box in row −1 to 38 and in column 0 to 13.
pub(super) const ROWS: usize = Size::MAX_ROWS as usize;
pub(super) const COLUMNS: usize = Size::MAX_WIDTH as usize;

/// A set of blocks of one type: for each state and row, one bit for each column.
#[derive(Clone, Debug)]
pub(super) struct BlockSet([[u16; ROWS]; 4]);

impl BlockSet {
    pub const EMPTY: Self = Self([[0; ROWS]; 4]);

    #[inline]
    pub fn columns(&self, state: BlockState, row: i32) -> u16 {
        self.0[state as usize]
            .get(row.wrapping_add(1) as usize)
            .copied()
            .unwrap_or(0)
    }

    #[inline]
    fn add_columns(&mut self, state: BlockState, row: i32, columns: u16) {
        if let Some(known) = self.0[state as usize].get_mut(row.wrapping_add(1) as usize) {
            *known |= columns;
        }
    }

    #[inline]
    pub fn contains(&self, block: Block) -> bool {
        shifted(
            self.columns(block.state, block.row),
            block.col.saturating_neg(),
        ) & 1
            == 1
    }

    #[inline]
    pub fn insert(&mut self, block: Block) {
        self.add_columns(block.state, block.row, shifted(1, block.col));
    }

    pub fn count(&self) -> usize {
        self.0
            .as_flattened()
            .iter()
            .fold(0, |sum, row| sum.wrapping_add(row.count_ones() as usize))
    }

    /// Removes the first block at or after `cursor`.
    #[inline]
    pub fn pop(&mut self, cursor: &mut u16, kind: BlockType) -> Option<Block> {
        loop {
            let index = usize::from(*cursor);
            let columns = self.0.as_flattened_mut().get_mut(index)?;
            if *columns != 0 {
                let col = columns.trailing_zeros() as i32;
                *columns &= *columns - 1;
                let state = BlockState::from_bits((index / ROWS) as u32);
                return Some(Block::new(kind, state, (index % ROWS) as i32 - 1, col));
            }
            *cursor += 1;
        }
    }
}

/// Every position that fits, and every one that a block can get to.
pub(super) struct Flood {
    fits: BlockSet,
    pub reached: BlockSet,
}

impl Flood {
    /// Floods from `start`, and shows `on_turn` the state, row and columns where each turn ends.
    pub fn new(
        board: &Board,
        start: Block,
        rules: &Rules,
        mut on_turn: impl FnMut(BlockState, i32, u16, LastMove),
    ) -> Self {
        let mut flood = Self {
            fits: fitting(board, start),
            reached: BlockSet::EMPTY,
        };
        if !flood.fits.contains(start) {
            return flood;
        }
        flood.reached.insert(start);
        let mut done = BlockSet::EMPTY;
        let mut row = start.row;
        while row < board.total_rows().into() {
            let mut next_row = row + 1;
            for state in BlockState::ALL {
                let (reached, known) =
                    (flood.reached.columns(state, row), done.columns(state, row));
                if reached == known {
                    continue;
                }
                let reached = slide(reached, flood.fits.columns(state, row));
                done.add_columns(state, row, reached);
                flood.reach(state, row, reached);
                flood.reach(state, row + 1, reached);
                for &turn in rules.turns() {
                    let sources = Block {
                        row,
                        state,
                        ..start
                    };
                    let highest = flood.turn(rules, sources, reached & !known, turn, &mut on_turn);
                    next_row = next_row.min(highest);
                }
            }
            row = next_row;
        }
        flood
    }

    /// The reached positions that can't move down, each under the first state with its shape.
    pub fn resting(&self, start: Block) -> BlockSet {
        let mut resting = BlockSet::EMPTY;
        let shapes = start.kind.distinct_states().iter().cycle();
        for (state, &first_alike) in BlockState::ALL.into_iter().zip(shapes) {
            for row in -1..ROWS as i32 - 1 {
                let columns = self.reached.columns(state, row) & !self.fits.columns(state, row + 1);
                resting.add_columns(first_alike, row, columns);
            }
        }
        resting
    }

    /// Turns the blocks in `columns` of one row. Returns the highest row that gained a position.
    #[inline]
    fn turn(
        &mut self,
        rules: &Rules,
        from: Block,
        mut columns: u16,
        turn: Turn,
        on_turn: &mut impl FnMut(BlockState, i32, u16, LastMove),
    ) -> i32 {
        let rotation = rules.rotation.of(from.kind);
        let state = from.state.turned(turn);
        let mut highest = i32::MAX;
        for (kick_index, &kick) in (0..=u8::MAX).zip(rotation.kicks(from.state, turn)) {
            let (down, right) = rotation.travel(from.state, turn, kick);
            let row = from.row.wrapping_add(down);
            let arrivals = shifted(columns, right) & self.fits.columns(state, row);
            on_turn(state, row, arrivals, LastMove::of_turn(turn, kick_index));
            if arrivals & !self.reached.columns(state, row) != 0 {
                self.reach(state, row, arrivals);
                highest = highest.min(row);
            }
            columns ^= shifted(arrivals, -right);
            if columns == 0 {
                break;
            }
        }
        highest
    }

    #[inline]
    fn reach(&mut self, state: BlockState, row: i32, columns: u16) {
        self.reached
            .add_columns(state, row, columns & self.fits.columns(state, row));
    }
}

/// A position is blocked if any of four shifted board rows has its bit set.
fn fitting(board: &Board, block: Block) -> BlockSet {
    let mut fits = BlockSet([[(1 << COLUMNS) - 1; ROWS]; 4]);
    for (rows, state) in fits.0.iter_mut().zip(BlockState::ALL) {
        for (down, right) in shape_cells(Block { state, ..block }.shape()) {
            for (columns, filled) in rows.iter_mut().zip(board.rows().under_box_row(down)) {
                *columns &= !(filled >> right);
            }
        }
    }
    fits
}

/// Spreads each bit of `seeds` both ways along its run of `open` bits.
///
/// ```text
/// open   0111 0110
/// seeds  0010 0000
/// result 0111 0000
/// ```
#[inline]
fn slide(mut seeds: u16, open: u16) -> u16 {
    // Adding a seed to its run carries through every higher bit of the run.
    seeds |= open & !open.wrapping_add(seeds);
    let mut passable = open;
    for distance in [1, 2, 4, 8] {
        seeds |= seeds >> distance & passable;
        passable &= passable >> distance;
    }
    seeds
}

/// Moves columns to the right by any distance, or to the left by a negative one.
#[inline]
pub(super) fn shifted(columns: u16, right: i32) -> u16 {
    ((u64::from(columns) << (right.clamp(-16, 16) + 16)) >> 16) as u16
}
