//! Spreading from the positions that are reached to all that they lead to.

use crate::piece::BlockType;
use crate::search::packed::{Packed, each_word, unrolled};

/// For each state, what finds the positions that turns to it try.
pub(super) type Turns<const N: usize> = [fn(&Flood<N>) -> Tried<N>; 4];

/// The positions that turns try. A turn is made if it tries a position that fits.
///
/// The words of its two sets alternate. With each set in one piece, the compiler would work out
/// the turns in vectors, which is slower.
pub(super) struct Tried<const N: usize>([[u64; 2]; N]);

impl<const N: usize> Tried<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(by_fifth_kick: Packed<N>, by_others: Packed<N>) -> Self {
        let mut words = [[0; 2]; N];
        unrolled!(for word in [0, 1, 2, 3, 4] {
            if const { word < N } {
                words[word] = [by_fifth_kick.0[word], by_others.0[word]];
            }
        });
        Self(words)
    }

    /// By the fifth kick of a quarter turn, which makes any T-spin a full one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn by_fifth_kick(&self) -> Packed<N> {
        each_word!(word => self.0[word][0])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn by_others(&self) -> Packed<N> {
        each_word!(word => self.0[word][1])
    }
}

/// A search under way. In each state, a position is blocked, unreached, or else reached.
#[derive(Clone, Copy)]
pub(super) struct Flood<const N: usize> {
    pub filled: Packed<N>,
    pub blocked: [Packed<N>; 4],
    pub unreached: [Packed<N>; 4],
    pub half_turns: bool,
}

impl<const N: usize> Flood<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reached(&self, state: usize) -> Packed<N> {
        !(self.blocked[state] | self.unreached[state])
    }

    /// For I, S and Z, which need only one of two alike states to get to a placement.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn misses_a_placement(&self) -> bool {
        let [a, b, c, d] = self.unreached;
        let [flat, upright, ..] = self.blocked;
        !(a & c & flat.moved(0, 1) | b & d & upright.moved(0, 1)).is_empty()
    }

    /// Turns and slides until nothing new is reached, and tells whether anything was.
    ///
    /// A quarter turn leads from upright to flat or back, so the two take turns. Only a half turn
    /// can feed on what its own side has just gained.
    #[inline(never)]
    pub fn spread_by_turning(&mut self, turns: &Turns<N>, kind: BlockType) -> bool {
        let has_alike_states = kind.distinct_states().len() == 2;
        let is_bar = kind == BlockType::I;
        let mut has_gained = false;
        let mut must_go_on = true;
        loop {
            let flat = self.turn_to::<0>(turns, false) | self.turn_to::<2>(turns, false);
            has_gained |= flat;
            if !(flat | must_go_on) || has_alike_states && !self.misses_a_placement() {
                return has_gained;
            }
            let upright = self.turn_to::<1>(turns, is_bar) | self.turn_to::<3>(turns, is_bar);
            has_gained |= upright;
            if !(upright | flat & self.half_turns) {
                return has_gained;
            }
            must_go_on = upright & self.half_turns;
        }
    }

    /// Makes every turn to state `TO`, slides on from what that gains, and tells whether it gained any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn_to<const TO: usize>(&mut self, turns: &Turns<N>, is_thin: bool) -> bool {
        let unreached = self.unreached[TO];
        if unreached.is_empty() {
            return false;
        }
        let tried = turns[TO](self);
        let gained = (tried.by_others() | tried.by_fifth_kick()) & unreached;
        if gained.is_empty() {
            return false;
        }
        self.unreached[TO] = slide(gained, unreached ^ gained, is_thin);
        true
    }
}

/// Spreads from `frontier` to the left, to the right and down, and returns what is still unreached.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn slide<const N: usize>(
    mut frontier: Packed<N>,
    mut unreached: Packed<N>,
    is_thin: bool,
) -> Packed<N> {
    loop {
        // Two steps a round: a wasted step costs less than a mispredicted exit.
        frontier = frontier.stepped(is_thin) & unreached;
        unreached = unreached ^ frontier;
        frontier = frontier.stepped(is_thin) & unreached;
        unreached = unreached ^ frontier;
        if frontier.is_empty() {
            return unreached;
        }
    }
}
