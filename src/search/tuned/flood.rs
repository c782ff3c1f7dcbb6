//! Spreading from the positions that are reached to all that they lead to.

use super::packed::{Packed, each_word, unrolled};
use crate::piece::BlockType;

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
    #[inline(never)]
    pub fn spread_by_turning(&mut self, turns: &Turns<N>, kind: BlockType) -> bool {
        let is_bar = kind == BlockType::I;
        let has_alike_states = kind.distinct_states().len() == 2;
        let mut incomplete = 0;
        unrolled!(for state in [0, 1, 2, 3] {
            incomplete |= u32::from(!self.unreached[state].is_empty()) * STATE_BITS[state];
        });
        let fed_by_half_turns = if self.half_turns { FLAT | UPRIGHT } else { 0 };
        let mut has_gained = false;
        // The states that a turn may lead further into.
        let mut waiting = incomplete;
        while waiting != 0 {
            let state = waiting.trailing_zeros() as usize % 4;
            let others = !STATE_BITS[state];
            waiting &= others;
            let tried = turns[state](self);
            let gained = (tried.by_others() | tried.by_fifth_kick()) & self.unreached[state];
            if gained.is_empty() {
                continue;
            }
            let is_upright = state % 2 == 1;
            let unreached = slide(gained, self.unreached[state] ^ gained, is_bar & is_upright);
            self.unreached[state] = unreached;
            if has_alike_states && !self.misses_a_placement() {
                return true;
            }
            incomplete &= if unreached.is_empty() {
                others
            } else {
                u32::MAX
            };
            let fed = if is_upright { FLAT } else { UPRIGHT } | fed_by_half_turns;
            waiting |= fed & others & incomplete;
            has_gained = true;
        }
        has_gained
    }
}

/// A bit for each state, at an index that is the state's modulo four. The flat ones are lower and
/// so go first, since most is gained by turning into them.
const STATE_BITS: [u32; 4] = [1 << 0, 1 << 5, 1 << 2, 1 << 7];
const FLAT: u32 = STATE_BITS[0] | STATE_BITS[2];
const UPRIGHT: u32 = STATE_BITS[1] | STATE_BITS[3];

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
