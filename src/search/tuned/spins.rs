//! The three-corner spins of a T, from a flood that is done. Only these depend on the way in: any
//! other spin is of a block that is immobile, which can only have turned there.

use super::geometry::Offset;
use super::kernel::Kernel;
use super::packed::{Packed, WIDTH, unrolled};

/// For each [`Spin`](crate::Spin) and state, the placements with three corners that can lock so.
pub(super) type CornerSpins<const N: usize> = [[Packed<N>; 4]; 3];

impl<const SYSTEM: usize, const KIND: usize, const N: usize> Kernel<SYSTEM, KIND, N> {
    /// The `placements` of each state that have three filled corners.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_three_corners(&self, placements: &[Packed<N>; 4]) -> [Packed<N>; 4] {
        let mut found = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            let [[a, b], [c, d]] = self.corners::<state>();
            found[state] = placements[state] & (a & b & (c | d) | c & d & (a | b));
        });
        found
    }

    /// Sorts those placements by their spins. `start` is reached with none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn corner_spins(
        &self,
        placements: &[Packed<N>; 4],
        start: Option<(usize, Packed<N>)>,
    ) -> CornerSpins<N> {
        let mut spins = [[Packed::EMPTY; 4]; 3];
        self.sort::<0>(placements[0], &mut spins);
        self.sort::<1>(placements[1], &mut spins);
        self.sort::<2>(placements[2], &mut spins);
        self.sort::<3>(placements[3], &mut spins);
        if let Some((state, position)) = start {
            spins[0][state % 4] = spins[0][state % 4] | position & placements[state % 4];
        }
        spins
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sort<const STATE: usize>(&self, placements: Packed<N>, spins: &mut CornerSpins<N>) {
        if placements.is_empty() {
            return;
        }
        let [[one, other], _] = self.corners::<STATE>();
        let [turned, fifth_kicks] = self.turns_to::<STATE>();
        spins[0][STATE] = placements & Self::stepped::<STATE>(self.reached(STATE));
        spins[1][STATE] = placements & turned & !(one & other);
        spins[2][STATE] = placements & (turned & one & other | fifth_kicks);
    }

    /// The positions where each corner is filled: the two beside the stem, then the two behind.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn corners<const STATE: usize>(&self) -> [[Packed<N>; 2]; 2] {
        let mut corners = [[Packed::EMPTY; 2]; 2];
        unrolled!(for corner in [0, 1, 2, 3] {
            let (offset, in_a_wall) = const { Self::corner(STATE, corner) };
            corners[corner / 2][corner % 2] = Self::seen_from(self.filled, offset) | in_a_wall;
        });
        corners
    }

    /// Where a corner is, and the positions that have it in a wall.
    const fn corner(state: usize, corner: usize) -> (Offset, Packed<N>) {
        let (x, y) = [(0, -1), (-1, 0), (0, 1), (1, 0)][state];
        let (right, up) = [
            (x + y, y + x),
            (x - y, y - x),
            (y - x, x - y),
            (-x - y, -x - y),
        ][corner];
        let (centre, width) = (Self::GEOMETRY.centres[state], Self::GEOMETRY.widths[state]);
        let in_a_wall = match centre.0 + right {
            -1 => Packed::columns(0, 1),
            beyond if beyond == width => Packed::columns(WIDTH - width, WIDTH),
            _ => Packed::EMPTY,
        };
        ((centre.0 + right, centre.1 + up), in_a_wall)
    }
}
