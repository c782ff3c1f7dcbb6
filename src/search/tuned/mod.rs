//! The tuned search: any built-in rotation system on ten columns. This file chooses its kernel.

mod geometry;
mod kernel;
mod packed;
mod sets;
mod spins;

use geometry::{Geometry, SYSTEMS};
use kernel::{Kernel, Seed};
use packed::{Packed, SLOTS, WIDTH};
use sets::{MAX_WORDS, corner_of};
pub(super) use sets::{PackedSets, Tuned};

use crate::board::{Board, HAS_WIDE_WORDS};
use crate::piece::{Block, BlockType};
use crate::rules::{BuiltIn, Rules, SpinRule};

/// Fills a result that is empty. It is built in place: moving it would add a fifth to the time.
type Search = fn(&Board, &Block, &Rules, &mut Tuned);

/// With this many empty rows on top, no kick off the stack meets the ceiling.
const HEADROOM: u8 = 7;
/// The largest kernel holds a whole board this high, or a stack this high with all that it can kick to.
const TALLEST: u8 = 23;
const TALLEST_BOARD: u8 = 24;
/// A board must have all the rows that a smaller kernel reads.
const LOW_KERNEL_ROWS: usize = 3 * SLOTS as usize;

/// The kernels of one type under one system.
#[derive(Clone, Copy)]
struct Kernels {
    /// For a block in open sky, by the rows needed, over six.
    low: [Search; 3],
    /// For any start.
    tall: Search,
    /// The rows needed beyond the stack's, less one.
    extra_rows: u8,
    sweeps: [i8; 4],
}

/// The kernel for this position; `None` if it is one for the general search.
#[inline(always)]
pub(super) fn kernel_for(board: &Board, start: Block, rules: &Rules) -> Option<Search> {
    // The kernels are built for 64-bit words, and would fill a microcontroller's flash.
    if !HAS_WIDE_WORDS || i32::from(board.width()) != WIDTH || board.hit_test(start) {
        return None;
    }
    let kernels = &table::<0, 1, 2, 3, 4>()[rules.rotation.built_in? as usize][start.kind as usize];
    let rows = usize::from(board.stack_height() + kernels.extra_rows);
    let is_low = rows < LOW_KERNEL_ROWS && usize::from(board.total_rows()) >= LOW_KERNEL_ROWS;
    if is_low && is_in_open_sky(board, start, &kernels.sweeps) {
        return Some(kernels.low[rows / SLOTS as usize]);
    }
    suits_the_tall_kernel(board, start).then_some(kernels.tall)
}

/// Whether a block can turn freely above the stack, and so get to every state and column.
#[inline(always)]
fn is_in_open_sky(board: &Board, start: Block, sweeps: &[i8; 4]) -> bool {
    let lowest_swept = start.row + i32::from(sweeps[start.state as usize]);
    lowest_swept < board.stack_top().into() && board.stack_top() >= HEADROOM
}

fn suits_the_tall_kernel(board: &Board, start: Block) -> bool {
    let fits = board.total_rows() <= TALLEST_BOARD
        || board.stack_height() <= TALLEST && board.stack_top() >= HEADROOM;
    // A block that starts immobile is the one that can be so without having turned.
    let can_move = |(down, right)| !board.hit_test(start.moved(down, right));
    fits && [(1, 0), (-1, 0), (0, -1), (0, 1)].into_iter().any(can_move)
}

/// The parameters number the [`SYSTEMS`]. A table that was not generic would have its kernels compiled
/// with the library, even for games that never search.
#[inline(always)]
fn table<
    const CLASSIC: usize,
    const SRS: usize,
    const SRS_PLUS: usize,
    const NES: usize,
    const ARS: usize,
>() -> &'static [[Kernels; 7]; SYSTEMS.len()] {
    /// The kernels of Z, S, L, J, I, T and O. A type that turns as in another system shares its kernels.
    macro_rules! system {
        ($($system:ident $kind:literal)*) => { [$(kernels::<$system, $kind>()),*] };
    }
    &const {
        [
            system!(CLASSIC 0 CLASSIC 1 CLASSIC 2 CLASSIC 3 CLASSIC 4 CLASSIC 5 SRS 6),
            system!(SRS 0 SRS 1 SRS 2 SRS 3 SRS 4 SRS 5 SRS 6),
            system!(SRS 0 SRS 1 SRS 2 SRS 3 SRS_PLUS 4 SRS 5 SRS 6),
            system!(NES 0 NES 1 CLASSIC 2 CLASSIC 3 NES 4 CLASSIC 5 SRS 6),
            system!(ARS 0 ARS 1 ARS 2 ARS 3 ARS 4 ARS 5 SRS 6),
        ]
    }
}

const fn kernels<const SYSTEM: usize, const KIND: usize>() -> Kernels {
    let Geometry {
        floor_rows,
        sky_rows,
        sweeps,
        ..
    } = Geometry::of(SYSTEM, KIND);
    let tall: Search = search::<SYSTEM, KIND, MAX_WORDS>;
    let two: Search = search::<SYSTEM, KIND, 2>;
    // Each kernel takes time to compile, so only the systems that bots play most get one of each size.
    let is_srs = SYSTEM == BuiltIn::Srs as usize || SYSTEM == BuiltIn::SrsPlus as usize;
    Kernels {
        low: if is_srs {
            [search::<SYSTEM, KIND, 1>, two, search::<SYSTEM, KIND, 3>]
        } else {
            [two, two, tall]
        },
        tall,
        extra_rows: (floor_rows + sky_rows) as u8,
        sweeps,
    }
}

fn search<const SYSTEM: usize, const KIND: usize, const N: usize>(
    board: &Board,
    start: &Block,
    rules: &Rules,
    found: &mut Tuned,
) {
    let floor_rows = const { Kernel::<SYSTEM, KIND, N>::GEOMETRY.floor_rows };
    let lowest_row = board.total_rows() - 1 + floor_rows as u8;
    let (filled, seed) = if const { N == MAX_WORDS } {
        pack_tall(
            board,
            *start,
            floor_rows,
            &const { Kernel::<SYSTEM, KIND, N>::GEOMETRY.sweeps },
        )
    } else {
        let rows = board.rows().lowest(
            board.total_rows(),
            (Packed::<N>::ROWS - floor_rows) as usize,
        );
        (
            Packed::from_rows(rows.iter().rev().copied(), floor_rows),
            None,
        )
    };
    // Said again, so that the smaller kernels are compiled with no code for a seed.
    let seed = seed.filter(|_| N == MAX_WORDS);
    let kernel = Kernel::<SYSTEM, KIND, N>::flood(filled, seed, rules.half_turns);
    let placements = kernel.placements();
    found.resting.fill(&placements, lowest_row);
    found.count = Packed::count_unstacked(&placements);

    if const { KIND == BlockType::T as usize } && rules.spins != SpinRule::Off {
        let cornered = kernel.with_three_corners(&placements);
        if !(cornered[0] | cornered[1] | cornered[2] | cornered[3]).is_empty() {
            let spins = kernel.corner_spins(&cornered, seed);
            let stored = found.corner_spins.insert([PackedSets::EMPTY; 3]);
            for (stored, sets) in stored.iter_mut().zip(&spins) {
                stored.fill(sets, lowest_row);
                found.extra_spins += Packed::count_unstacked(sets);
            }
            found.extra_spins -= Packed::count_unstacked(&cornered);
        }
    }
}

/// The filled cells, and the seed unless the block is in open sky. With a seed, the ceiling is filled too.
#[inline(never)]
fn pack_tall<const N: usize>(
    board: &Board,
    start: Block,
    floor_rows: i32,
    sweeps: &[i8; 4],
) -> (Packed<N>, Option<Seed<N>>) {
    let (is_free, floor) = (
        is_in_open_sky(board, start, sweeps),
        i32::from(board.total_rows()),
    );
    let highest = if is_free { 0 } else { i32::MIN };
    let rows =
        (1..=Packed::<N>::ROWS).map(|height| board.rows().get((floor - height).max(highest)));
    let (x, y) = corner_of(start, (floor - 1 + floor_rows) as u8);
    let seed = (!is_free).then(|| (start.state as usize, Packed::single(x, y)));
    (Packed::from_rows(rows, floor_rows), seed)
}

#[cfg(all(test, target_pointer_width = "64", not(blockfall_plain)))]
mod tests {
    use super::*;

    /// The general search gives the same answers, so no other test would notice it taking over.
    #[test]
    fn it_serves_every_preset_up_to_the_top_of_the_field() {
        for rules in [
            Rules::CLASSIC,
            Rules::GUIDELINE,
            Rules::NES,
            Rules::TETRA_LEAGUE,
            Rules::TGM,
        ] {
            let mut board = Board::with_size(rules.size());
            for height in 0..=20 {
                for kind in BlockType::ALL {
                    let kernel = kernel_for(&board, rules.spawn(kind), &rules);
                    assert!(
                        kernel.is_some(),
                        "{kind} over {height} rows under {rules:?}"
                    );
                }
                board.push_garbage(1).unwrap();
            }
        }
    }
}
