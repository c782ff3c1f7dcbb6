//!
//! Constants are read inside `const` blocks, and each step is generic over its state. The compiler
//! then folds many small functions rather than one huge one, which is several times quicker.

use super::geometry::{Geometry, Offset};
use super::packed::{Packed, WIDTH, unrolled};

/// A state, and the one position in it from which to spread.
pub(super) type Seed<const N: usize> = (usize, Packed<N>);

/// The positions that turns try: by any other kick, and by the fifth.
pub(super) type Tried<const N: usize> = [Packed<N>; 2];

/// Which of [`Geometry::turns_to`] a turn is.
const FIRST: usize = 0;
const SECOND: usize = 1;
const HALF: usize = 2;

pub(super) struct Kernel<const SYSTEM: usize, const KIND: usize, const N: usize> {
    pub filled: Packed<N>,
    /// For each state, the positions that don't fit.
    blocked: [Packed<N>; 4],
    /// Those that fit and are not reached yet.
    unreached: [Packed<N>; 4],
    half_turns: bool,
}

impl<const SYSTEM: usize, const KIND: usize, const N: usize> Kernel<SYSTEM, KIND, N> {
    pub const GEOMETRY: Geometry = Geometry::of(SYSTEM, KIND);
    const SHAPES: usize = Self::GEOMETRY.distinct_states;

    /// Finds every position that can be reached among these `filled` cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flood(filled: Packed<N>, seed: Option<Seed<N>>, half_turns: bool) -> Self {
        let mut kernel = Self {
            filled,
            blocked: [Packed::EMPTY; 4],
            unreached: [Packed::EMPTY; 4],
            half_turns,
        };
        let shadows = filled.with_shadows();
        unrolled!(for state in [0, 1, 2, 3] {
            if const { state < Self::SHAPES } {
                kernel.spread_without_turning::<state>(shadows, seed);
            } else {
                kernel.blocked[state] = kernel.blocked[state % Self::SHAPES];
                kernel.unreached[state] = kernel.unreached[state % Self::SHAPES];
            }
        });
        if const { Self::SHAPES == 2 } {
            kernel.keep_the_seed_in_its_state(seed);
        }
        // O's turns move nothing; I, S and Z need only one of two alike states to get somewhere.
        if const { Self::SHAPES > 1 } && (Self::SHAPES == 4 || kernel.misses_a_placement()) {
            kernel.spread_by_turning();
        }
        kernel
    }

    /// The reached resting positions of each distinct state.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn placements(&self) -> [Packed<N>; 4] {
        let mut placements = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            if const { state < Self::SHAPES } {
                placements[state] =
                    self.supported::<state>() & !(self.blocked[state] | self.missed::<state>());
            }
        });
        placements
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread_without_turning<const STATE: usize>(
        &mut self,
        shadows: Packed<N>,
        seed: Option<Seed<N>>,
    ) {
        self.blocked[STATE] = Self::blocked_by::<STATE>(self.filled);
        let reached = match seed {
            None => Self::blocked_by::<STATE>(shadows) ^ Packed::WHOLE,
            Some((state, start)) if state % Self::SHAPES == STATE => start,
            Some(_) => Packed::EMPTY,
        };
        self.unreached[STATE] = self.blocked[STATE] ^ Packed::WHOLE ^ reached;
        self.slide::<STATE>(reached);
    }

    /// The state that has the same shape as the seed's has not been reached.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep_the_seed_in_its_state(&mut self, seed: Option<Seed<N>>) {
        unrolled!(for state in [0, 1, 2, 3] {
            if seed.is_some_and(|seed| seed.0 != state) {
                self.unreached[state] = self.blocked[state] ^ Packed::WHOLE;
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
    fn blocked_by<const STATE: usize>(cells: Packed<N>) -> Packed<N> {
        let mut blocked =
            Packed::WHOLE ^ const { Packed::columns(0, WIDTH + 1 - Self::GEOMETRY.widths[STATE]) };
        unrolled!(for cell in [0, 1, 2, 3] {
            blocked = blocked | Self::seen_from(cells, const { Self::GEOMETRY.cells[STATE][cell] });
        });
        blocked
    }

    /// The positions that have one of `cells` at this offset.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn seen_from(cells: Packed<N>, (right, up): Offset) -> Packed<N> {
        cells.moved(-right, -up)
    }

    /// Spreads from `frontier` to the left, to the right and down, as far as that goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide<const STATE: usize>(&mut self, mut frontier: Packed<N>) {
        loop {
            // Two steps a round: a wasted step costs less than a mispredicted exit.
            for _ in 0..2 {
                frontier = self.arrive::<STATE>(Self::stepped::<STATE>(frontier));
            }
            if frontier.is_empty() {
                return;
            }
        }
    }

    /// Where one shift or step down would take `positions`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stepped<const STATE: usize>(positions: Packed<N>) -> Packed<N> {
        // A wider block never fits in the last column, which keeps the slots apart.
        if const { Self::GEOMETRY.widths[STATE] == 1 } {
            positions.stepped_within_slots()
        } else {
            positions.stepped()
        }
    }

    /// Turns every reached position that can turn to state `TO`, and slides on from whatever that
    /// gains. Tells whether it gained any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn_to<const TO: usize>(&mut self) -> bool {
        if self.unreached[TO].is_empty() {
            return false;
        }
        let [by_others, by_the_fifth] = self.turns_to::<TO>();
        let gained = self.arrive::<TO>(by_others | by_the_fifth);
        if gained.is_empty() {
            return false;
        }
        self.slide::<TO>(gained);
        true
    }

    /// The fifth kick of a half turn counts as any other.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn turns_to<const TO: usize>(&self) -> Tried<N> {
        let (first, second) = (
            self.turned_in_place::<TO, FIRST>(),
            self.turned_in_place::<TO, SECOND>(),
        );
        let mut tried = [Packed::EMPTY; 2];
        if const { Self::GEOMETRY.turns_to[TO][FIRST].kicks_like(&Self::GEOMETRY.turns_to[TO][SECOND]) }
        {
            self.kick::<TO, FIRST>(first | second, &mut tried);
        } else {
            self.kick::<TO, FIRST>(first, &mut tried);
            self.kick::<TO, SECOND>(second, &mut tried);
        }
        if self.half_turns {
            self.kick::<TO, HALF>(self.turned_in_place::<TO, HALF>(), &mut tried);
        }
        tried
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turned_in_place<const TO: usize, const TURN: usize>(&self) -> Packed<N> {
        let (right, up) = const { Self::GEOMETRY.turns_to[TO][TURN].hops[0] };
        self.reached(const { Self::GEOMETRY.turns_to[TO][TURN].from })
            .moved(right, up)
    }

    /// Only positions that are blocked hop on to the next kick. One that hops out of the top is in
    /// open sky, and drops out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kick<const TO: usize, const TURN: usize>(
        &self,
        mut trying: Packed<N>,
        tried: &mut Tried<N>,
    ) {
        unrolled!(for kick in [0, 1, 2, 3, 4, 5] {
            if const { kick < Self::GEOMETRY.turns_to[TO][TURN].tries } {
                let (list, mut refused) = (
                    const { (kick == 4 && TURN != HALF) as usize },
                    self.blocked[TO],
                );
                if const { Self::GEOMETRY.turns_to[TO][TURN].inside[kick].is_some() } {
                    let inside =
                        const { Self::inside(Self::GEOMETRY.turns_to[TO][TURN].inside[kick]) };
                    (tried[list], refused) = (tried[list] | trying & inside, refused | !inside);
                } else {
                    tried[list] = tried[list] | trying;
                }
                if const { kick == 0 && Self::GEOMETRY.turns_to[TO][TURN].minds_centre_column } {
                    refused = refused & !self.blocked_first_in_the_middle::<TO>();
                }
                if const { kick + 1 < Self::GEOMETRY.turns_to[TO][TURN].tries } {
                    let (right, up) =
                        const { Self::GEOMETRY.turns_to[TO][TURN].hops[(kick + 1) % 6] };
                    trying = (trying & refused).moved(right, up);
                }
            }
        });
        let _ = trying;
    }

    const fn inside(columns: Option<(i32, i32)>) -> Packed<N> {
        match columns {
            Some((first, end)) => Packed::columns(first, end),
            None => Packed::WHOLE,
        }
    }

    /// The positions whose first blocked cell, in reading order, is in the block's middle column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_first_in_the_middle<const STATE: usize>(&self) -> Packed<N> {
        let mut refused = Packed::EMPTY;
        unrolled!(for cell in [3, 2, 1, 0] {
            let blocked = Self::seen_from(self.filled, const { Self::GEOMETRY.cells[STATE][cell] });
            let is_middle =
                const { Self::GEOMETRY.cells[STATE][cell].0 == Self::GEOMETRY.centres[STATE].0 };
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
    fn arrive<const STATE: usize>(&mut self, positions: Packed<N>) -> Packed<N> {
        let new = positions & self.unreached[STATE];
        self.unreached[STATE] = self.unreached[STATE] ^ new;
        new
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reached(&self, state: usize) -> Packed<N> {
        (self.blocked[state] | self.unreached[state]) ^ Packed::WHOLE
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn supported<const STATE: usize>(&self) -> Packed<N> {
        self.blocked[STATE].moved(0, 1) & Packed::WHOLE
    }

    /// The positions with the shape of `STATE` that are unreached in every state with that shape.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn missed<const STATE: usize>(&self) -> Packed<N> {
        self.unreached[STATE] & self.unreached[(STATE + Self::SHAPES) % 4]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn misses_a_placement(&self) -> bool {
        !(self.missed::<0>() & self.supported::<0>() | self.missed::<1>() & self.supported::<1>())
            .is_empty()
    }
}
