//! Sorting placements by their spins, from a flood that is done.
//!
//! Only the spins of a T with three corners depend on the way in. Any other spin is of a block
//! that is immobile, which can only have turned there.

use super::flood::{Flood, Turns};
use super::geometry::Shape;
use super::kernel::Seed;
use super::packed::{Offset, Packed, WIDTH, unrolled};
use super::sets::{PackedSets, Tuned};
use crate::piece::BlockType;
use crate::rules::Spin;

/// Whether one of a T's `placements` has three filled corners.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn any_has_three_corners<const N: usize>(
    filled: Packed<N>,
    placements: &[Packed<N>; 4],
) -> bool {
    let mut found = Packed::EMPTY;
    unrolled!(for state in [0, 1, 2, 3] {
        found = found | placements[state] & Corners::of::<state>(filled).three;
    });
    !found.is_empty()
}

/// The result of a search whose `placements` may have spins. `turns` is given for a T with corners.
#[inline(never)]
pub(super) fn sort<const N: usize>(
    flood: &Flood<N>,
    placements: &[Packed<N>; 4],
    seed: Option<&Seed<N>>,
    turns: Option<&Turns<N>>,
    immobile_spin: Spin,
    lowest_row: u8,
) -> Tuned {
    let mut none = *placements;
    let mut mini = [Packed::EMPTY; 4];
    let mut full = [Packed::EMPTY; 4];
    if immobile_spin != Spin::None {
        let spun = if immobile_spin == Spin::Mini {
            &mut mini
        } else {
            &mut full
        };
        for state in 0..4 {
            let fits = flood.blocked[state] ^ Packed::WHOLE;
            spun[state] = placements[state] & !fits.stepped::<true>();
            none[state] = none[state] ^ spun[state];
        }
    }
    if let Some(turns) = turns {
        unrolled!(for state in [0, 1, 2, 3] {
            let corners = Corners::of::<state>(flood.filled);
            let cornered = placements[state] & corners.three;
            if !cornered.is_empty() {
                let tried = turns[state](flood);
                let mut unturned = flood.reached(state).stepped::<false>();
                if let Some(seed) = seed.filter(|seed| seed.state == state) {
                    unturned = unturned | seed.position;
                }
                let turned = tried.by_others;
                none[state] = none[state] & !cornered | cornered & unturned;
                mini[state] = mini[state] & !cornered | cornered & turned & !corners.both_in_front;
                full[state] = cornered & (turned & corners.both_in_front | tried.by_fifth_kick);
            }
        });
    }
    Tuned {
        resting: PackedSets::of(placements, lowest_row),
        count: Packed::count_unstacked(placements),
        by_spin: Some([
            PackedSets::of(&none, lowest_row),
            PackedSets::of(&mini, lowest_row),
            PackedSets::of(&full, lowest_row),
        ]),
        count_with_spins: Packed::count_unstacked(&none)
            + Packed::count_unstacked(&mini)
            + Packed::count_unstacked(&full),
    }
}

/// Positions of a T, by which of the cells diagonal to its centre are filled.
///
/// ```text
/// a # b    a and b are in front, beside the stem
/// # # #
/// c . d
/// ```
struct Corners<const N: usize> {
    /// At least three.
    three: Packed<N>,
    both_in_front: Packed<N>,
}

impl<const N: usize> Corners<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of<const STATE: usize>(filled: Packed<N>) -> Self {
        let mut corners = [Packed::EMPTY; 4];
        unrolled!(for corner in [0, 1, 2, 3] {
            let (offset, in_a_wall) = const { Self::corner(STATE, corner) };
            corners[corner] = filled.seen_from(offset) | in_a_wall;
        });
        let [a, b, c, d] = corners;
        Self {
            three: a & b & (c | d) | c & d & (a | b),
            both_in_front: a & b,
        }
    }

    /// Where a corner is, and the positions that have it in a wall.
    const fn corner(state: usize, corner: usize) -> (Offset, Packed<N>) {
        // Where the stem points.
        let (x, y) = [(0, -1), (-1, 0), (0, 1), (1, 0)][state];
        let (right, up) = [
            (x + y, y + x),
            (x - y, y - x),
            (y - x, x - y),
            (-x - y, -x - y),
        ][corner];
        let Shape { centre, width, .. } = Shape::ALL[BlockType::T as usize][state];
        let in_a_wall = match centre.0 + right {
            -1 => Packed::columns(0, 1),
            beyond if beyond == width => Packed::columns(WIDTH - width, WIDTH),
            _ => Packed::EMPTY,
        };
        ((centre.0 + right, centre.1 + up), in_a_wall)
    }
}
