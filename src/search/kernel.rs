//! The flood of the tuned search.
//!
//! There is no `hit_test` here. Each state has a [`Packed`] set of positions, and all of them move
//! at once:
//!
//! 1. Whatever has open sky above it is reached.
//! 2. Shifts and steps down spread from there, into tucks.
//! 3. For each state that still has unreached positions, its neighbours turn to it, and step 2
//!    goes on from whatever that gains.
//!
//! The type and the number of words are constants, and the loops over states and kicks are written
//! out, so that every shift is by a constant.

use super::geometry::{Geometry, QuarterTurn, floor_rows};

use super::packed::{Packed, WIDTH, unrolled};
use crate::piece::BlockType;

pub(super) struct Kernel<const KIND: usize, const N: usize> {
    /// For each state, the positions that don't fit.
    blocked: [Packed<N>; 4],
    /// Those that fit and are not reached yet.
    unreached: [Packed<N>; 4],
}

impl<const KIND: usize, const N: usize> Kernel<KIND, N> {
    const GEOMETRY: Geometry = Geometry::of(BlockType::ALL[KIND]);
    pub const FLOOR_ROWS: i32 = floor_rows(BlockType::ALL[KIND]);

    /// The reachable resting positions of each distinct state, among these `filled` cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn placements(filled: Packed<N>) -> [Packed<N>; 4] {
        let mut kernel = Self::without_turning(filled);
        let distinct = Self::GEOMETRY.distinct_states;
        // O's turns move nothing; I, S and Z need only one of two alike states to get somewhere.
        if distinct == 4 || distinct == 2 && kernel.misses_a_placement() {
            // A quarter turn leads from flat to upright or back, so the two take turns.
            kernel.turn_to::<1>();
            kernel.turn_to::<3>();
            while (kernel.turn_to::<0>() | kernel.turn_to::<2>())
                && (kernel.turn_to::<1>() | kernel.turn_to::<3>())
            {}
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
    fn without_turning(filled: Packed<N>) -> Self {
        let shadows = filled.with_shadows();
        let mut kernel = Self {
            blocked: [Packed::EMPTY; 4],
            unreached: [Packed::EMPTY; 4],
        };
        unrolled!(for state in [0, 1, 2, 3] {
            let first_alike = state % Self::GEOMETRY.distinct_states;
            kernel.blocked[state] = Self::blocked_by(filled, state);
            if state == first_alike {
                let shaded = Self::blocked_by(shadows, state);
                kernel.unreached[state] = shaded ^ kernel.blocked[state];
                kernel.slide(state, shaded ^ Packed::WHOLE);
            } else {
                kernel.unreached[state] = kernel.unreached[first_alike];
            }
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

    /// Spreads from `frontier` to the left, to the right and down, as far as that goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide(&mut self, state: usize, mut frontier: Packed<N>) {
        loop {
            // Two steps a round: a wasted step costs less than a mispredicted exit.
            for _ in 0..2 {
                // A wider block never fits in the last column, which keeps the slots apart.
                let sideways = if Self::GEOMETRY.widths[state] == 1 {
                    let inner = Packed::rectangle(WIDTH - 1, Packed::<N>::ROWS);
                    (frontier & inner).moved(1, 0) | frontier.moved(-1, 0) & inner
                } else {
                    frontier.moved(1, 0) | frontier.moved(-1, 0)
                };
                frontier = self.arrive(state, sideways | frontier.moved(0, -1));
            }
            if frontier.is_empty() {
                return;
            }
        }
    }

    /// Turns every reached position that can turn to state `TO`, and slides on from whatever that
    /// gains. Tells whether it gained any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn_to<const TO: usize>(&mut self) -> bool {
        if self.unreached[TO].is_empty() {
            return false;
        }
        let [first, second] = Self::GEOMETRY.turns_to[TO];
        let (one, other) = (self.turned_in_place(first), self.turned_in_place(second));
        // Turns to an upright state kick alike from either side, except for I.
        let tried = if first.hops[1] == second.hops[1] {
            self.kick(one | other, TO, first.hops)
        } else {
            self.kick(one, TO, first.hops) | self.kick(other, TO, second.hops)
        };
        let gained = self.arrive(TO, tried);
        if gained.is_empty() {
            return false;
        }
        self.slide(TO, gained);
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned_in_place(&self, QuarterTurn { from, hops }: QuarterTurn) -> Packed<N> {
        ((self.blocked[from] | self.unreached[from]) ^ Packed::WHOLE).moved(hops[0].0, hops[0].1)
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

    /// Marks `positions` as reached, and returns those that are new.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn arrive(&mut self, state: usize, positions: Packed<N>) -> Packed<N> {
        let new = positions & self.unreached[state];
        self.unreached[state] = self.unreached[state] ^ new;
        new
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
