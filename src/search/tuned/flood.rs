//! Spreading from the positions that are reached to all that they lead to.

use super::packed::Packed;

/// For each state, what finds the positions that turns to it try.
pub(super) type Turns<const N: usize> = [fn(&Flood<N>) -> Tried<N>; 4];

/// The positions that turns try. A turn is made if it tries a position that fits.
pub(super) struct Tried<const N: usize> {
    /// By the fifth kick of a quarter turn, which makes any T-spin a full one.
    pub by_fifth_kick: Packed<N>,
    pub by_others: Packed<N>,
}

/// A search under way. In each state, a position is blocked, unreached, or else reached.
pub(super) struct Flood<const N: usize> {
    pub filled: Packed<N>,
    pub blocked: [Packed<N>; 4],
    pub unreached: [Packed<N>; 4],
    pub half_turns: bool,
}

impl<const N: usize> Flood<N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reached(&self, state: usize) -> Packed<N> {
        (self.blocked[state] | self.unreached[state]) ^ Packed::WHOLE
    }

    /// Turns and slides until nothing new is reached, and tells whether anything was.
    ///
    /// A quarter turn leads from flat to upright or back, so the two take turns. Only a half turn
    /// can feed on what its own side has just gained.
    #[inline(never)]
    pub fn spread_by_turning<const IS_BAR: bool>(&mut self, turns: &Turns<N>) -> bool {
        let mut has_gained = false;
        let mut must_go_on = true;
        loop {
            let upright = self.turn_to::<IS_BAR>(1, turns) | self.turn_to::<IS_BAR>(3, turns);
            if !(upright | must_go_on) {
                return has_gained;
            }
            let flat = self.turn_to::<false>(0, turns) | self.turn_to::<false>(2, turns);
            has_gained |= upright | flat;
            if !(flat | upright & self.half_turns) {
                return has_gained;
            }
            must_go_on = flat & self.half_turns;
        }
    }

    /// Turns every reached position that can turn to `state`, and slides on from whatever that
    /// gains. Tells whether it gained any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn_to<const IS_THIN: bool>(&mut self, state: usize, turns: &Turns<N>) -> bool {
        let unreached = self.unreached[state];
        if unreached.is_empty() {
            return false;
        }
        let tried = turns[state](self);
        let gained = (tried.by_others | tried.by_fifth_kick) & unreached;
        if gained.is_empty() {
            return false;
        }
        self.unreached[state] = slide::<N, IS_THIN>(gained, unreached ^ gained);
        true
    }
}

/// Spreads from `frontier` to the left, to the right and down, and returns what is still unreached.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn slide<const N: usize, const IS_THIN: bool>(
    mut frontier: Packed<N>,
    mut unreached: Packed<N>,
) -> Packed<N> {
    loop {
        // Two steps a round: a wasted step costs less than a mispredicted exit.
        frontier = frontier.stepped::<IS_THIN>() & unreached;
        unreached = unreached ^ frontier;
        frontier = frontier.stepped::<IS_THIN>() & unreached;
        unreached = unreached ^ frontier;
        if frontier.is_empty() {
            return unreached;
        }
    }
}
