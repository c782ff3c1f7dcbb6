//! The flood of the tuned search.
//!
//! There is no `hit_test` here. Each state has a [`Packed`] set of positions, and all of them move
//! at once:
//!
//! 1. Whatever has open sky above it is reached.
//! 2. Shifts and steps down spread from there, into tucks.
//! 3. If a resting position is still unreached, every reached one turns both ways, and step 2 goes
//!    on from whatever that gains.
//!
//! The type and the number of words are constants, and the loops over states and kicks are written
//! out, so that every shift is by a constant.

use super::geometry::{Geometry, floor_rows};
use super::packed::{Packed, WIDTH};
use crate::piece::BlockType;

/// A `for` loop that is certain to be unrolled.
macro_rules! unrolled {
    (for $index:ident in [$($value:literal),*] $body:block) => {
        $({ let $index: usize = $value; $body })*
    };
}

pub(super) struct Kernel<const KIND: usize, const N: usize> {
    /// For each state, the positions that don't fit.
    blocked: [Packed<N>; 4],
    /// Those that fit and are not reached yet.
    unreached: [Packed<N>; 4],
    /// Those that were reached last.
    frontier: [Packed<N>; 4],
}

impl<const KIND: usize, const N: usize> Kernel<KIND, N> {
    const GEOMETRY: Geometry = Geometry::of(BlockType::ALL[KIND]);
    pub const FLOOR_ROWS: i32 = floor_rows(BlockType::ALL[KIND]);

    /// The reachable resting positions of each distinct state, among these `filled` cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn placements(filled: Packed<N>) -> [Packed<N>; 4] {
        let mut kernel = Self::under_open_sky(filled);
        // Until something turns, states with the same shape have the same positions.
        let distinct = Self::GEOMETRY.distinct_states;
        while kernel.slide(distinct) {}
        unrolled!(for state in [1, 2, 3] {
            kernel.unreached[state] = kernel.unreached[state % distinct];
        });
        // O's turns move nothing.
        while distinct > 1 && kernel.misses_a_placement() && kernel.turn() {
            while kernel.slide(4) {}
        }
        let mut placements = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            if state < distinct {
                placements[state] =
                    kernel.supported(state) & !(kernel.blocked[state] | kernel.missed(state));
            }
        });
        placements
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn under_open_sky(filled: Packed<N>) -> Self {
        let shadows = filled.with_shadows();
        let none = [Packed::EMPTY; 4];
        let mut kernel = Self {
            blocked: none,
            unreached: none,
            frontier: none,
        };
        unrolled!(for state in [0, 1, 2, 3] {
            let (blocked, shaded) = (
                Self::blocked_by(filled, state),
                Self::blocked_by(shadows, state),
            );
            kernel.blocked[state] = blocked;
            kernel.unreached[state] = shaded ^ blocked;
            kernel.frontier[state] = shaded ^ Packed::WHOLE;
        });
        kernel
    }

    /// The positions where a cell of the block is on one of `cells` or in a wall.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_by(cells: Packed<N>, state: usize) -> Packed<N> {
        let columns = WIDTH + 1 - Self::GEOMETRY.widths[state];
        let mut blocked = Packed::WHOLE ^ Packed::rectangle(columns, Packed::<N>::ROWS);
        unrolled!(for cell in [0, 1, 2, 3] {
            let (right, up) = Self::GEOMETRY.cells[state][cell];
            blocked = blocked | cells.moved(-right, -up);
        });
        blocked
    }

    /// Moves the frontier of the first `states` left, right and down. Tells whether any is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide(&mut self, states: usize) -> bool {
        let mut gained = Packed::EMPTY;
        unrolled!(for state in [0, 1, 2, 3] {
            if state < states {
                let from = self.frontier[state];
                // A wider block never fits in the last column, which keeps the slots apart.
                let sideways = if Self::GEOMETRY.widths[state] == 1 {
                    let inner = Packed::rectangle(WIDTH - 1, Packed::<N>::ROWS);
                    (from & inner).moved(1, 0) | from.moved(-1, 0) & inner
                } else {
                    from.moved(1, 0) | from.moved(-1, 0)
                };
                gained = gained | self.arrive(state, sideways | from.moved(0, -1));
            }
        });
        !gained.is_empty()
    }

    /// Turns every reached position both ways. Tells whether that gained any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn(&mut self) -> bool {
        let mut gained = Packed::EMPTY;
        unrolled!(for to in [0, 1, 2, 3] {
            let [first, second] = Self::GEOMETRY.turns_to[to];
            let in_place = |from: usize, (right, up): (i32, i32)| {
                ((self.blocked[from] | self.unreached[from]) ^ Packed::WHOLE).moved(right, up)
            };
            let (one, other) = (
                in_place(first.from, first.hops[0]),
                in_place(second.from, second.hops[0]),
            );
            // Turns to an upright state kick alike from either side, except for I.
            let tried = if first.hops[1] == second.hops[1] {
                self.kick(one | other, to, first.hops)
            } else {
                self.kick(one, to, first.hops) | self.kick(other, to, second.hops)
            };
            gained = gained | self.arrive(to, tried);
        });
        !gained.is_empty()
    }

    /// Every position that is tried. Only those that are blocked hop on to the next kick; one that
    /// hops out of the top is in open sky, and drops out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kick(&self, mut trying: Packed<N>, to: usize, hops: [(i32, i32); 5]) -> Packed<N> {
        let mut tried = trying;
        unrolled!(for kick in [1, 2, 3, 4] {
            trying = (trying & self.blocked[to]).moved(hops[kick].0, hops[kick].1);
            tried = tried | trying;
        });
        tried
    }

    /// Makes the unreached ones of `positions` the frontier, and returns it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn arrive(&mut self, state: usize, positions: Packed<N>) -> Packed<N> {
        self.frontier[state] = positions & self.unreached[state];
        self.unreached[state] = self.unreached[state] ^ self.frontier[state];
        self.frontier[state]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn supported(&self, state: usize) -> Packed<N> {
        self.blocked[state].moved(0, 1) & Packed::WHOLE
    }

    /// The positions with the shape of `state` that are unreached in every state with that shape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn missed(&self, state: usize) -> Packed<N> {
        self.unreached[state] & self.unreached[(state + Self::GEOMETRY.distinct_states) % 4]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn misses_a_placement(&self) -> bool {
        let mut missed = Packed::EMPTY;
        unrolled!(for state in [0, 1, 2, 3] {
            missed = missed | self.missed(state) & self.blocked[state].moved(0, 1);
        });
        !missed.is_empty()
    }
}
