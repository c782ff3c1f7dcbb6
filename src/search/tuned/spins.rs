//! The three-corner spins of a T, from a flood that is done. Only these depend on the way in: any
//! other spin is of a block that is immobile, which can only have turned there.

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
            let [[a, b], [c, d]] = self.corners(state);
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
        let [[one, other], _] = self.corners(STATE);
        let (_, [quarter_turns, fifth_kicks]) = self.quarter_turns_to::<STATE>();
        let turned = quarter_turns | self.half_turns_to::<STATE>();
        spins[0][STATE] = placements & Self::stepped(self.reached(STATE), STATE);
        spins[1][STATE] = placements & turned & !(one & other);
        spins[2][STATE] = placements & (turned & one & other | fifth_kicks);
    }

    /// The positions where each corner is filled: the two beside the stem, then the two behind.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn corners(&self, state: usize) -> [[Packed<N>; 2]; 2] {
        let (x, y) = [(0, -1), (-1, 0), (0, 1), (1, 0)][state];
        [
            [
                self.corner(state, x + y, y + x),
                self.corner(state, x - y, y - x),
            ],
            [
                self.corner(state, y - x, x - y),
                self.corner(state, -x - y, -x - y),
            ],
        ]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn corner(&self, state: usize, right: i32, up: i32) -> Packed<N> {
        let (x, y) = Self::GEOMETRY.centres[state];
        let in_a_wall = match x + right {
            -1 => Packed::columns(0, 1),
            beyond if beyond == Self::GEOMETRY.widths[state] => {
                Packed::columns(WIDTH - beyond, WIDTH)
            }
            _ => Packed::EMPTY,
        };
        self.filled.moved(-x - right, -y - up) | in_a_wall
    }
}
