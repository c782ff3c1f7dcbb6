//! Places where a T can spin, found four rows at a time.
//!
//! `*` marks the cell whose bit is found, `t` the T, and `^` cells that are open to the sky.
//!
//! ```text
//! notch    double    triple
//!  ^^^      #^^       .#^^
//!  t*t      t*t       .*^^
//!  #t#      #t#       #t#
//!                     .tt
//!                     #t.
//! ```

use super::{Step, Sum, Term};
use crate::board::{Board, completed_lanes, window_mask};
use crate::piece::{Block, BlockState, BlockType};
use crate::search::counting::{Shade, window_rows};

const LONGEST_WAIT: usize = 6;
const WAIT_OUT_OF_SIGHT: usize = 3;

/// A place for a T. Of two, the greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    is_slot: bool,
    lines: u32,
    block: Block,
}

/// Counts the best slot and the one after it, and returns the board with a T in each.
#[inline]
pub(super) fn count_and_fill(step: &Step, sum: &mut Sum) -> Option<Board> {
    let first = best_place(step.position.board())?;
    first.count(sum);
    if !first.is_slot {
        return None;
    }
    sum.add(Term::SlotWait, wait_for_t(step).min(LONGEST_WAIT) as u32);
    let mut board = *step.position.board();
    first.fill(&mut board);
    if let Some(second) = first.is_ready().then(|| best_place(&board)).flatten() {
        second.count(sum);
        if second.is_slot {
            sum.add(Term::SecondSlot, true);
            second.fill(&mut board);
        }
    }
    Some(board)
}

fn wait_for_t(step: &Step) -> usize {
    if step.position.held() == Some(BlockType::T) {
        return 0;
    }
    let in_sight = step.coming.iter().position(|b| b.kind == BlockType::T);
    in_sight.unwrap_or(step.coming.len() + WAIT_OUT_OF_SIGHT)
}

impl Place {
    const fn is_ready(self) -> bool {
        self.lines >= 2
    }

    #[inline]
    fn count(self, sum: &mut Sum) {
        if !self.is_slot {
            sum.add(Term::Notch, true);
            sum.add(Term::NotchLines, self.lines);
        } else if self.is_ready() {
            sum.add(Term::ReadyDouble, self.lines == 2);
            sum.add(Term::ReadyTriple, self.lines > 2);
        } else {
            let is_double = self.block.state == BlockState::Top;
            sum.add(Term::UnfinishedDouble, is_double);
            sum.add(Term::UnfinishedTriple, !is_double);
            sum.add(Term::UnfinishedLines, self.lines);
        }
    }

    /// An unfinished slot keeps its full row, since the T will come only when the others are full.
    #[inline]
    fn fill(self, board: &mut Board) {
        if board.merge(self.block).is_ok() && self.is_ready() {
            board.erase_lines();
        }
    }
}

#[inline]
fn best_place(board: &Board) -> Option<Place> {
    let (rows, mut shade, mut best) = (board.rows(), Shade::NONE, None);
    for row in window_rows(board, board.stack_top().saturating_sub(1)) {
        let [above, here, below] = [-1, 0, 1].map(|down| rows.window(row + down));
        let open = !shade.over(here);
        let t_shape = open & !below & below << 1 & below >> 1 & !(here << 1 | here >> 1);
        let notches = t_shape & open << 1 & open >> 1;
        let doubles = t_shape & (above << 1 & open >> 1 | above >> 1 & open << 1);
        let shafts = above & !here & !below & below << 1 & below >> 1;
        if notches | doubles | shafts == 0 {
            continue;
        }

        let mut consider = |mut found: u64, state, down_to_box: i32, is_slot| {
            while found != 0 {
                let bit = found.trailing_zeros() as i32;
                found &= found - 1;
                let block = Block::new(BlockType::T, state, row + bit / 16, bit % 16);
                let block = block.moved(down_to_box, -1);
                let mask = window_mask(block);
                let lines = completed_lanes(rows.window(block.row) | mask, mask).count_ones();
                best = best.max(Some(Place {
                    is_slot,
                    lines,
                    block,
                }));
            }
        };
        consider(notches, BlockState::Top, -1, false);
        consider(doubles, BlockState::Top, -1, true);

        let [middle, bottom, under] = [2, 3, 4].map(|down| rows.window(row + down));
        let shafts = shafts & !middle & !bottom;
        let to_right = open >> 1 & open >> 2 & !middle >> 1 & bottom << 1 & (bottom >> 1 | under);
        let to_left = open << 1 & open << 2 & !middle << 1 & bottom >> 1 & (bottom << 1 | under);
        consider(shafts & to_right, BlockState::Left, 1, true);
        consider(shafts & to_left, BlockState::Right, 1, true);
    }
    best
}
