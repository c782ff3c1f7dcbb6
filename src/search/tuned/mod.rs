//! The tuned search: any built-in rotation system on ten columns.
//!
//! A plain search tries one position of the block at a time. This one keeps a *set* of positions as
//! bits, one set for each state, and moves the whole set at once:
//!
//! ```text
//! reached                    .....#..#.
//! blocked                    ..##...#..
//! reached >> 1               ....#..#..    all step to the left (bit 0 is drawn first)
//! reached >> 1 & !blocked    ....#.....    those that fit there
//! ```
//!
//! A board row has ten positions, so a word holds six rows, and a low stack fits in one or two
//! words. Read the parts in this order:
//!
//! 1. [`packed`](super::packed): how a set is laid out in words, so that any move is one shift.
//! 2. [`kernel`]: the steps of a search, with a picture of each.
//! 3. [`flood`] and [`turns`]: sliding, and turning with kicks.
//! 4. [`spins`]: which placements are spins.
//! 5. [`found`](super::found): the result, and how its bits become blocks again.
//!
//! [`geometry`] works out their constants from the game's own tables. This file chooses the kernel:
//! the one for the block's type with the fewest words that hold the stack.
//!
//! Shapes and kicks are constants, so there is much machine code, and it takes seconds to compile.
//! To keep that down, each part is generic over as little as will do, and [`KERNELS`] is a `static`,
//! which is compiled with the library and not again with each program.
//!
//! | Part | One copy for each |
//! |---|---|
//! | [`kernel`] | type and number of words |
//! | [`turns`] | way of kicking and number of words |
//! | [`flood`], [`spins`] | number of words |

mod flood;
mod geometry;
mod kernel;
mod spins;
mod turns;

use crate::board::{LANES, window_mask};
use crate::search::found::Search;
use crate::search::packed::{HAS_KERNELS, MAX_WORDS, SLOTS, WALLS, WIDTH};
use crate::{Block, BlockType, Board, Rules};
use geometry::{Margins, SYSTEMS, sweeps};
use kernel::Kernel;

/// With this many empty rows on top, no kick off the stack meets the ceiling.
const HEADROOM: u8 = 7;
/// The largest kernel holds a stack this high with all that it can kick to, or a whole board this high.
const TALLEST_STACK: u8 = 23;
const TALLEST_BOARD: u8 = 24;
/// A board must have all the rows that a smaller kernel reads.
const LOW_KERNEL_ROWS: usize = 3 * SLOTS as usize;

/// The kernels of one type.
struct Kernels {
    /// For a block in open sky: in one, two and three words.
    low: [Search; 3],
    /// For any start.
    tall: Search,
    /// The rows needed beyond the stack's, less one.
    extra_rows: u8,
    /// For each system, its [`sweeps`].
    sweeps: [[i8; 4]; SYSTEMS.len()],
}

static KERNELS: Option<[Kernels; 7]> = if HAS_KERNELS {
    Some([
        Kernels::of::<0>(),
        Kernels::of::<1>(),
        Kernels::of::<2>(),
        Kernels::of::<3>(),
        Kernels::of::<4>(),
        Kernels::of::<5>(),
        Kernels::of::<6>(),
    ])
} else {
    None
};

impl Kernels {
    #[inline(always)]
    fn for_type(kind: BlockType) -> Option<&'static Self> {
        // The compiler may not see into a `static`, and the constant lets it drop all that follows.
        let kernels = KERNELS.as_ref().filter(|_| HAS_KERNELS)?;
        kernels.get(kind as usize)
    }

    const fn of<const KIND: usize>() -> Self {
        let margins = Margins::ALL[KIND];
        Self {
            low: [
                Kernel::<KIND, 1>::search,
                Kernel::<KIND, 2>::search,
                Kernel::<KIND, 3>::search,
            ],
            tall: Kernel::<KIND, MAX_WORDS>::search,
            extra_rows: (margins.floor_rows + margins.sky_rows) as u8,
            sweeps: [
                sweeps(0, KIND),
                sweeps(1, KIND),
                sweeps(2, KIND),
                sweeps(3, KIND),
                sweeps(4, KIND),
            ],
        }
    }
}

/// The kernel for this position; `None` if it is one for the general search.
#[inline(always)]
pub(super) fn kernel_for(board: &Board, start: &Block, rules: &Rules) -> Option<Search> {
    let kernels = Kernels::for_type(start.kind)?;
    rules.rotation.built_in?;
    if i32::from(board.width()) != WIDTH {
        return None;
    }
    let rows = usize::from(board.stack_height() + kernels.extra_rows);
    let is_low = rows < LOW_KERNEL_ROWS && usize::from(board.total_rows()) >= LOW_KERNEL_ROWS;
    // In the sky, this spares reading rows that may just have been stored.
    let is_inside = start.row >= 0 && window_mask(*start) & (LANES * WALLS) == 0;
    if is_low && is_inside && is_in_open_sky(board, start, rules) {
        return Some(kernels.low[rows / SLOTS as usize]);
    }
    suits_the_tall_kernel(board, start).then_some(kernels.tall)
}

/// Whether a block can turn freely above the stack, and so get to every state and column.
#[inline(always)]
fn is_in_open_sky(board: &Board, start: &Block, rules: &Rules) -> bool {
    let (Some(kernels), Some(system)) = (Kernels::for_type(start.kind), rules.rotation.built_in)
    else {
        return false;
    };
    let sweep = kernels.sweeps[system as usize][start.state.index()];
    start.row < i32::from(board.stack_top()) - i32::from(sweep) && board.stack_top() >= HEADROOM
}

fn suits_the_tall_kernel(board: &Board, start: &Block) -> bool {
    let fits = board.total_rows() <= TALLEST_BOARD
        || board.stack_height() <= TALLEST_STACK && board.stack_top() >= HEADROOM;
    // A block that starts immobile is the one that can be so without having turned.
    let can_move = |(down, right)| !board.hit_test(start.moved(down, right));
    fits && !board.hit_test(*start) && [(1, 0), (-1, 0), (0, -1), (0, 1)].into_iter().any(can_move)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::text::Presets;

    /// The general search gives the same answers, so no other test would notice it taking over.
    #[test]
    fn it_serves_every_preset_up_to_the_top_of_the_field() {
        for rules in Rules::BUILT_IN {
            let mut board = Board::with_size(rules.size());
            for height in 0..=20 {
                for kind in BlockType::ALL {
                    let is_tuned = kernel_for(&board, &rules.spawn(kind), rules).is_some();
                    assert_eq!(is_tuned, HAS_KERNELS, "{kind}, {height} rows, {rules}");
                }
                board.push_garbage(1).unwrap();
            }
        }
    }
}
