//! The flood of the tuned search.
//!
//! There is no `hit_test` here. Each state has a [`Packed`] set of positions, and all of them move
//! at once:
//!
//! 1. Whatever has open sky above it is reached; or on a tall stack, just the start.
//! 2. Shifts and steps down spread from there, into tucks.
//! 3. For each state that still has unreached positions, the others turn to it, and step 2
//!    goes on from whatever that gains.
//!
//! The system, the type and the number of words are constants, and the loops over states and kicks
//! are written out, so that every shift is by a constant.

use super::geometry::{Geometry, Kicking};
use super::packed::{Packed, WIDTH, unrolled};

/// A state, and the one position in it from which to spread.
pub(super) type Seed<const N: usize> = (usize, Packed<N>);

#[derive(Clone, Copy)]
pub(super) struct Kernel<const SYSTEM: usize, const KIND: usize, const N: usize> {
    pub filled: Packed<N>,
    /// For each state, the positions that don't fit.
    blocked: [Packed<N>; 4],
    /// Those that fit and are not reached yet.
    unreached: [Packed<N>; 4],
    pub half_turns: bool,
}

impl<const SYSTEM: usize, const KIND: usize, const N: usize> Kernel<SYSTEM, KIND, N> {
    pub const GEOMETRY: Geometry = Geometry::of(SYSTEM, KIND);

    /// Finds every position that can be reached among these `filled` cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flood(filled: Packed<N>, seed: Option<Seed<N>>, half_turns: bool) -> Self {
        let mut kernel = Self {
            filled,
            blocked: [Packed::EMPTY; 4],
            unreached: [Packed::EMPTY; 4],
            half_turns,
        };
        kernel.spread_without_turning(seed);
        let distinct = Self::GEOMETRY.distinct_states;
        // O's turns move nothing; I, S and Z need only one of two alike states to get somewhere.
        if distinct == 4 || distinct == 2 && kernel.misses_a_placement() {
            kernel.spread_by_turning();
        }
        kernel
    }

    /// The reached resting positions of each distinct state.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn placements(&self) -> [Packed<N>; 4] {
        let mut placements = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            if state < Self::GEOMETRY.distinct_states {
                let supported = self.blocked[state].moved(0, 1) & Packed::WHOLE;
                placements[state] = supported & !(self.blocked[state] | self.missed(state));
            }
        });
        placements
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread_without_turning(&mut self, seed: Option<Seed<N>>) {
        let (shadows, distinct) = (self.filled.with_shadows(), Self::GEOMETRY.distinct_states);
        unrolled!(for state in [0, 1, 2, 3] {
            self.blocked[state] = Self::blocked_by(self.filled, state);
            if state < distinct || seed.is_some() && distinct > 1 {
                let reached = match seed {
                    None => Self::blocked_by(shadows, state) ^ Packed::WHOLE,
                    Some((from, start)) if from == state || distinct == 1 => start,
                    Some(_) => Packed::EMPTY,
                };
                self.unreached[state] = self.blocked[state] ^ Packed::WHOLE ^ reached;
                self.slide(state, reached);
            } else {
                self.unreached[state] = self.unreached[state % distinct];
            }
        });
    }

    /// A quarter turn leads from flat to upright or back, so the two take turns. Only a half turn
    /// can feed on what its own side has just gained.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread_by_turning(&mut self) {
        let mut must_go_on = true;
        loop {
            let upright = self.turn_to::<1>() | self.turn_to::<3>();
            if !(upright | must_go_on) {
                return;
            }
            let flat = self.turn_to::<0>() | self.turn_to::<2>();
            if !(flat | upright & self.half_turns) {
                return;
            }
            must_go_on = flat & self.half_turns;
        }
    }

    /// The positions where a cell of the block is on one of `cells` or in a wall.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_by(cells: Packed<N>, state: usize) -> Packed<N> {
        let columns = WIDTH + 1 - Self::GEOMETRY.widths[state];
        let mut blocked = Packed::WHOLE ^ Packed::columns(0, columns);
        unrolled!(for cell in [0, 1, 2, 3] {
            let (right, up) = Self::GEOMETRY.cells[state][cell];
            blocked = blocked | cells.moved(-right, -up);
        });
        blocked & Packed::WHOLE
    }

    /// Spreads from `frontier` to the left, to the right and down, as far as that goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide(&mut self, state: usize, mut frontier: Packed<N>) {
        loop {
            // Two steps a round: a wasted step costs less than a mispredicted exit.
            for _ in 0..2 {
                frontier = self.arrive(state, Self::stepped(frontier, state));
            }
            if frontier.is_empty() {
                return;
            }
        }
    }

    /// Where one shift or step down would take `positions`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stepped(positions: Packed<N>, state: usize) -> Packed<N> {
        // A wider block never fits in the last column, which keeps the slots apart.
        let sideways = if Self::GEOMETRY.widths[state] == 1 {
            let inner = Packed::columns(0, WIDTH - 1);
            (positions & inner).moved(1, 0) | positions.moved(-1, 0) & inner
        } else {
            positions.moved(1, 0) | positions.moved(-1, 0)
        };
        sideways | positions.moved(0, -1)
    }

    /// Turns every reached position that can turn to state `TO`, and slides on from whatever that
    /// gains. Tells whether it gained any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn_to<const TO: usize>(&mut self) -> bool {
        if self.unreached[TO].is_empty() {
            return false;
        }
        let tried = self.quarter_turns_to::<TO>().0 | self.half_turns_to::<TO>();
        let gained = self.arrive(TO, tried);
        if gained.is_empty() {
            return false;
        }
        self.slide(TO, gained);
        true
    }

    /// The positions that quarter turns try.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn quarter_turns_to<const TO: usize>(&self) -> Tried<N> {
        let [first, second, _] = &const { Self::GEOMETRY.turns_to[TO] };
        let (one, other) = (self.turned_in_place(first), self.turned_in_place(second));
        if const { Self::GEOMETRY.turns_to[TO][0].kicks_like(&Self::GEOMETRY.turns_to[TO][1]) } {
            return self.kick(one | other, TO, first);
        }
        let (one, other) = (self.kick(one, TO, first), self.kick(other, TO, second));
        (
            one.0 | other.0,
            [one.1[0] | other.1[0], one.1[1] | other.1[1]],
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn half_turns_to<const TO: usize>(&self) -> Packed<N> {
        let half = &const { Self::GEOMETRY.turns_to[TO][2] };
        if self.half_turns {
            self.kick(self.turned_in_place(half), TO, half).0
        } else {
            Packed::EMPTY
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned_in_place(&self, turn: &Kicking) -> Packed<N> {
        self.reached(turn.from)
            .moved(turn.hops[0].0, turn.hops[0].1)
    }

    /// Only positions that are blocked hop on to the next kick. One that hops out of the top is in
    /// open sky, and drops out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kick(&self, mut trying: Packed<N>, to: usize, turn: &Kicking) -> Tried<N> {
        let mut tried = [Packed::EMPTY; 2];
        unrolled!(for kick in [0, 1, 2, 3, 4, 5] {
            if kick < turn.tries {
                if kick > 0 {
                    trying = trying.moved(turn.hops[kick].0, turn.hops[kick].1);
                }
                let inside = match turn.inside[kick] {
                    Some((first, end)) => Packed::columns(first, end),
                    None => !Packed::EMPTY,
                };
                let list = usize::from(kick == 4);
                tried[list] = tried[list] | trying & inside;
                trying = trying & (self.blocked[to] | !inside);
                if kick == 0 && turn.minds_centre_column {
                    trying = trying & !self.blocked_first_in_the_middle(to);
                }
            }
        });
        let _ = trying;
        (tried[0] | tried[1], tried)
    }

    /// The positions whose first blocked cell, in reading order, is in the block's middle column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_first_in_the_middle(&self, state: usize) -> Packed<N> {
        let mut refused = Packed::EMPTY;
        unrolled!(for cell in [3, 2, 1, 0] {
            let (right, up) = Self::GEOMETRY.cells[state][cell];
            let blocked = self.filled.moved(-right, -up);
            let is_middle = right == Self::GEOMETRY.centres[state].0;
            refused = if is_middle {
                refused | blocked
            } else {
                refused & !blocked
            };
        });
        refused
    }

    /// Marks `positions` as reached, and returns those that are new.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn arrive(&mut self, state: usize, positions: Packed<N>) -> Packed<N> {
        let new = positions & self.unreached[state];
        self.unreached[state] = self.unreached[state] ^ new;
        new
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reached(&self, state: usize) -> Packed<N> {
        (self.blocked[state] | self.unreached[state]) ^ Packed::WHOLE
    }

    /// The positions with the shape of `state` that are unreached in every state with that shape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn missed(&self, state: usize) -> Packed<N> {
        self.unreached[state] & self.unreached[(state + Self::GEOMETRY.distinct_states) % 4]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn misses_a_placement(&self) -> bool {
        let mut missed = Packed::EMPTY;
        unrolled!(for state in [0, 1] {
            missed = missed | self.missed(state) & self.blocked[state].moved(0, 1);
        });
        !missed.is_empty()
    }
}

/// The positions that turns try: all of them, then apart those of other kicks and of the fifth.
pub(super) type Tried<const N: usize> = (Packed<N>, [Packed<N>; 2]);
