//! The general search: any rotation system, any size, any start.
//!
//! The flood handles a whole row of positions at a time, from the top down, and goes back up only
//! when a kick has lifted a block into a row that was done.

use crate::board::Board;
use crate::piece::{Block, BlockState, Turn, shape_cells};
use crate::rules::{LastMove, Rules, Spin};
use crate::search::block_set::{BlockSet, COLUMNS, ROWS, Reach, shifted, slide};
use crate::search::found::{Found, Placements};

/// Finds every position that the block at `start` can get to.
pub(super) fn search<'a>(board: &'a Board, start: &Block, rules: &'a Rules) -> Placements<'a> {
    // Filled in place, which spares a microcontroller's stack a second copy.
    let mut placements = Placements::of(board, start, rules, Found::General(Reach::NOWHERE));
    if let Found::General(reach) = &mut placements.found {
        flood(board, *start, rules, reach);
    }
    placements
}

fn flood(board: &Board, start: Block, rules: &Rules, reach: &mut Reach) {
    let mut flood = Flood {
        board,
        rules,
        fits: BlockSet([[(1 << COLUMNS) - 1; ROWS]; 4]),
        reached: &mut reach.reached,
    };
    flood.remove_blocked(start);
    if flood.fits.contains(start) {
        flood.spread_from(start);
        flood.add_resting(start, &mut reach.resting);
    }
}

struct Flood<'a> {
    board: &'a Board,
    rules: &'a Rules,
    fits: BlockSet,
    reached: &'a mut BlockSet,
}

impl Flood<'_> {
    /// A position is blocked if any of four shifted board rows has its bit set.
    #[inline]
    fn remove_blocked(&mut self, block: Block) {
        for (rows, state) in self.fits.0.iter_mut().zip(BlockState::ALL) {
            for (down, right) in shape_cells(Block { state, ..block }.shape()) {
                for (columns, filled) in rows.iter_mut().zip(self.board.rows().under_box_row(down))
                {
                    *columns &= !(filled >> right);
                }
            }
        }
    }

    #[inline]
    fn spread_from(&mut self, start: Block) {
        self.reached.insert(start);
        let mut done = BlockSet::EMPTY;
        let mut row = start.row;
        while row < self.board.total_rows().into() {
            let mut next_row = row + 1;
            for state in BlockState::ALL {
                let (reached, known) = (self.reached.columns(state, row), done.columns(state, row));
                if reached == known {
                    continue;
                }
                let reached = slide(reached, self.fits.columns(state, row));
                done.add_columns(state, row, reached);
                self.reach(state, row, reached);
                self.reach(state, row + 1, reached);
                for &turn in self.rules.turns() {
                    let sources = Block::new(start.kind, state, row, 0);
                    next_row = next_row.min(self.turn(sources, reached & !known, turn));
                }
            }
            row = next_row;
        }
    }

    #[inline]
    fn add_resting(&self, start: Block, resting: &mut BlockSet) {
        let shapes = start.kind.distinct_states().iter().cycle();
        for (state, &first_alike) in BlockState::ALL.into_iter().zip(shapes) {
            for row in -1..ROWS as i32 - 1 {
                let columns = self.reached.columns(state, row) & !self.fits.columns(state, row + 1);
                resting.add_columns(first_alike, row, columns);
            }
        }
    }

    /// Turns the blocks in `columns` of one row. Returns the highest row that gained a position.
    #[inline]
    fn turn(&mut self, from: Block, mut columns: u16, turn: Turn) -> i32 {
        let rotation = self.rules.rotation.of(from.kind);
        let state = from.state.turned(turn);
        let mut highest = i32::MAX;
        for (index, &kick) in rotation.kicks(from.state, turn).iter().enumerate() {
            if index == 1 && rotation.minds_centre_column(from.kind, from.state) {
                columns = self.able_to_turn(from, columns, turn);
            }
            let (down, right) = rotation.travel(from.state, turn, kick);
            let row = from.row + down;
            let arrivals = shifted(columns, right) & self.fits.columns(state, row);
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

    /// Those of `columns` where the rules allow the turn, asked one by one.
    #[inline]
    fn able_to_turn(&self, from: Block, columns: u16, turn: Turn) -> u16 {
        let mut able: u16 = 0;
        let mut left = columns;
        while left != 0 {
            let col = left.trailing_zeros() as i32;
            if (self.rules.turn(self.board, Block { col, ..from }, turn)).is_some() {
                able |= 1 << col;
            }
            left &= left - 1;
        }
        able
    }

    #[inline]
    fn reach(&mut self, state: BlockState, row: i32, columns: u16) {
        let fitting = columns & self.fits.columns(state, row);
        self.reached.add_columns(state, row, fitting);
    }
}

/// Whether each [`Spin`] is possible at `placement`, which is one of the flood's.
///
/// Every move that ends there is tried backward, in each state with the same cells.
pub(super) fn spins_at(
    board: &Board,
    start: Block,
    rules: &Rules,
    reached: &BlockSet,
    placement: Block,
) -> [bool; 3] {
    if rules.spins.judge(board, placement, LastMove::Turn) == Spin::None {
        return [true, false, false];
    }
    let mut spins = [false; 3];
    for state in BlockState::ALL {
        let block = Block { state, ..placement };
        if !block.same_cells(placement) || !reached.contains(block) {
            continue;
        }
        let comes_from = |(down, right)| reached.contains(block.moved(down, right));
        spins[Spin::None as usize] |=
            block == start || [(-1, 0), (0, -1), (0, 1)].into_iter().any(comes_from);
        for &turn in rules.turns() {
            let sources = (0..u8::MAX)
                .map_while(|kick_index| rules.rotation.before_turn(block, turn, kick_index));
            for source in sources.filter(|&source| reached.contains(source)) {
                let turned = rules.try_turn(board, source, turn);
                if let Some(turned) = turned.filter(|turned| turned.block == block) {
                    let last_move = LastMove::of_turn(turn, turned.kick_index);
                    spins[rules.spins.judge(board, block, last_move) as usize] = true;
                }
            }
        }
    }
    spins
}
