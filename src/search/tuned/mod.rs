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

/// What the caller makes of a result. A kernel returns that itself, since moving its result into
/// place would add a fifth to the time. Being generic over it also keeps the kernels from being
/// compiled with the library, for games that never search.
pub(super) trait Answer<'a>: 'a {
    fn of(board: &'a Board, start: Block, rules: &'a Rules, tuned: Tuned) -> Self;
}

/// The block is lent: a copy would have to wait for the narrow stores that have just made it.
type Search<'a, A> = fn(&'a Board, &Block, &'a Rules) -> A;

/// With this many empty rows on top, no kick off the stack meets the ceiling.
const HEADROOM: u8 = 7;
/// The largest kernel holds a whole board this high, or a stack this high with all that it can kick to.
const TALLEST: u8 = 23;
const TALLEST_BOARD: u8 = 24;
/// A board must have all the rows that a smaller kernel reads.
const LOW_KERNEL_ROWS: usize = 3 * SLOTS as usize;

/// The kernels of one type under one system.
struct Kernels<'a, A> {
    /// For a block in open sky, by the rows needed, over six.
    low: [Search<'a, A>; 3],
    /// For any start.
    tall: Search<'a, A>,
    /// The rows needed beyond the stack's, less one.
    extra_rows: u8,
    sweeps: [i8; 4],
}

/// The kernel for this position; `None` if it is one for the general search.
#[inline(always)]
pub(super) fn kernel_for<'a, A: Answer<'a>>(
    board: &Board,
    start: &Block,
    rules: &Rules,
) -> Option<Search<'a, A>> {
    // The kernels are built for 64-bit words, and would fill a microcontroller's flash.
    if !HAS_WIDE_WORDS || i32::from(board.width()) != WIDTH || board.hit_test(*start) {
        return None;
    }
    // The optimiser forgets an enum's range in a copied block, so indexing by one would leave a panic.
    let kernels = table()[rules.rotation.built_in? as usize].get(start.kind as usize)?;
    let rows = usize::from(board.stack_height() + kernels.extra_rows);
    let is_low = rows < LOW_KERNEL_ROWS && usize::from(board.total_rows()) >= LOW_KERNEL_ROWS;
    if is_low && is_in_open_sky(board, start, &kernels.sweeps) {
        return Some(kernels.low[rows / SLOTS as usize]);
    }
    suits_the_tall_kernel(board, start).then_some(kernels.tall)
}

/// Whether a block can turn freely above the stack, and so get to every state and column.
#[inline(always)]
fn is_in_open_sky(board: &Board, start: &Block, sweeps: &[i8; 4]) -> bool {
    let lowest_swept = start.row + i32::from(sweeps[start.state as usize % 4]);
    lowest_swept < board.stack_top().into() && board.stack_top() >= HEADROOM
}

fn suits_the_tall_kernel(board: &Board, start: &Block) -> bool {
    let fits = board.total_rows() <= TALLEST_BOARD
        || board.stack_height() <= TALLEST && board.stack_top() >= HEADROOM;
    // A block that starts immobile is the one that can be so without having turned.
    let can_move = |(down, right)| !board.hit_test(start.moved(down, right));
    fits && [(1, 0), (-1, 0), (0, -1), (0, 1)].into_iter().any(can_move)
}

#[inline(always)]
fn table<'a, A: Answer<'a>>() -> &'a [[Kernels<'a, A>; 7]; SYSTEMS.len()] {
    /// The kernels of Z, S, L, J, I, T and O. A type that turns as in another system shares its kernels.
    macro_rules! system {
        ($($system:ident $kind:literal)*) => { [$(kernels::<A, { BuiltIn::$system as usize }, $kind>()),*] };
    }
    &const {
        [
            system!(Classic 0 Classic 1 Classic 2 Classic 3 Classic 4 Classic 5 Srs 6),
            system!(Srs 0 Srs 1 Srs 2 Srs 3 Srs 4 Srs 5 Srs 6),
            system!(Srs 0 Srs 1 Srs 2 Srs 3 SrsPlus 4 Srs 5 Srs 6),
            system!(Nes 0 Nes 1 Classic 2 Classic 3 Nes 4 Classic 5 Srs 6),
            system!(Ars 0 Ars 1 Ars 2 Ars 3 Ars 4 Ars 5 Srs 6),
        ]
    }
}

const fn kernels<'a, A: Answer<'a>, const SYSTEM: usize, const KIND: usize>() -> Kernels<'a, A> {
    let Geometry {
        floor_rows,
        sky_rows,
        sweeps,
        ..
    } = Geometry::of(SYSTEM, KIND);
    let tall: Search<A> = search::<A, SYSTEM, KIND, MAX_WORDS>;
    let two: Search<A> = search::<A, SYSTEM, KIND, 2>;
    // Each kernel takes time to compile, so only the systems that bots play most get one of each size.
    let is_srs = SYSTEM == BuiltIn::Srs as usize || SYSTEM == BuiltIn::SrsPlus as usize;
    Kernels {
        low: if is_srs {
            [
                search::<A, SYSTEM, KIND, 1>,
                two,
                search::<A, SYSTEM, KIND, 3>,
            ]
        } else {
            [two, two, tall]
        },
        tall,
        extra_rows: (floor_rows + sky_rows) as u8,
        sweeps,
    }
}

fn search<'a, A: Answer<'a>, const SYSTEM: usize, const KIND: usize, const N: usize>(
    board: &'a Board,
    start: &Block,
    rules: &'a Rules,
) -> A {
    let floor_rows = const { Kernel::<SYSTEM, KIND, N>::GEOMETRY.floor_rows };
    let lowest_row = board.total_rows() - 1 + floor_rows as u8;
    let (filled, seed) = if const { N == MAX_WORDS } {
        pack_tall(
            board,
            start,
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
    let count = Packed::count_unstacked(&placements);

    if const { KIND == BlockType::T as usize } && rules.spins != SpinRule::Off {
        let cornered = kernel.with_three_corners(&placements);
        if !(cornered[0] | cornered[1] | cornered[2] | cornered[3]).is_empty() {
            let [none, mini, full] = &kernel.corner_spins(&cornered, seed);
            let pairs = Packed::count_unstacked(none)
                + Packed::count_unstacked(mini)
                + Packed::count_unstacked(full);
            let tuned = Tuned {
                resting: PackedSets::of(&placements, lowest_row),
                count,
                corner_spins: Some([
                    PackedSets::of(none, lowest_row),
                    PackedSets::of(mini, lowest_row),
                    PackedSets::of(full, lowest_row),
                ]),
                extra_spins: pairs - Packed::count_unstacked(&cornered),
            };
            return A::of(board, *start, rules, tuned);
        }
    }
    let tuned = Tuned {
        resting: PackedSets::of(&placements, lowest_row),
        count,
        corner_spins: None,
        extra_spins: 0,
    };
    A::of(board, *start, rules, tuned)
}

/// The filled cells, and the seed unless the block is in open sky. With a seed, the ceiling is filled too.
#[inline(never)]
fn pack_tall<const N: usize>(
    board: &Board,
    start: &Block,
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
    let (x, y) = corner_of(*start, (floor - 1 + floor_rows) as u8);
    let seed = (!is_free).then(|| (start.state as usize, Packed::single(x, y)));
    (Packed::from_rows(rows, floor_rows), seed)
}

#[cfg(all(test, target_pointer_width = "64", not(blockfall_plain)))]
mod tests {
    use super::*;

    impl Answer<'_> for Tuned {
        fn of(_: &Board, _: Block, _: &Rules, tuned: Tuned) -> Self {
            tuned
        }
    }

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
                    let kernel = kernel_for::<Tuned>(&board, &rules.spawn(kind), &rules);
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
