use core::time::Duration;

use super::Style;
use crate::list::List;
use crate::position::Position;
use crate::search::Reachable;
use crate::search::path::Timing;
use crate::{Block, BlockType, Rules};

/// What a player knows when a block is falling: where a [`Lookahead`](super::Lookahead) starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub(super) position: Position,
    pub(super) block: Block,
    pub(super) rules: Rules,
    pub(super) hold_is_spent: bool,
    pub(super) pending_garbage: u8,
    /// `None` if a block can get to all its `Placements`, and at no cost.
    pub(super) timing: Option<Timing>,
    pub(super) previews: List<Block, { Self::MAX_PREVIEWS }>,
    /// How many of the last previews are only guesses.
    pub(super) guesses: u8,
    /// Whether each type is left in the bag.
    bag: Option<[bool; 7]>,
}

impl Situation {
    /// How many previews a search looks at.
    pub const MAX_PREVIEWS: usize = 12;

    /// `block` is falling over `position`, with no previews and no garbage pending. The board must
    /// have the [size](Rules::size) of the rules.
    pub const fn new(position: Position, block: Block, rules: Rules) -> Self {
        Self {
            position,
            block,
            rules,
            hold_is_spent: false,
            pending_garbage: 0,
            timing: None,
            previews: List::EMPTY,
            guesses: 0,
            bag: None,
        }
    }

    /// Sets the coming blocks, each where it will [spawn](Rules::spawn). Any after the first
    /// [`MAX_PREVIEWS`](Self::MAX_PREVIEWS) are left out.
    #[must_use]
    pub fn with_previews(mut self, previews: impl IntoIterator<Item = Block>) -> Self {
        self.previews = previews.into_iter().collect();
        self
    }

    /// Says that blocks are dealt from a bag of seven, and which types are left in it after the previews. With
    /// none left, a new bag comes next. A search can then look past the previews, which pays with a large budget.
    #[must_use]
    pub fn with_bag(mut self, left: impl IntoIterator<Item = BlockType>) -> Self {
        let mut bag = [false; 7];
        left.into_iter().for_each(|kind| bag[kind as usize] = true);
        self.bag = Some(bag);
        self
    }

    /// Adds up to `count` previews that the bag could deal. One long guess does better than a vote
    /// among several, which must share the budget.
    pub(super) fn guess(&mut self, count: usize) {
        use BlockType::*;
        const ORDER: [BlockType; 7] = [T, I, L, J, S, Z, O];
        // Hold must not bring in a guess.
        let Some(bag) = self.bag.filter(|_| !self.previews.is_empty()) else {
            return;
        };
        let left = ORDER.into_iter().filter(|&kind| bag[kind as usize]);
        for kind in left.chain(ORDER).take(count) {
            self.guesses += u8::from(self.previews.try_push(self.rules.spawn(kind)).is_ok());
        }
    }

    builders! {
        /// Sets whether the falling block must be placed, because hold has been used since the last lock.
        with_hold_spent(is_spent: bool) => hold_is_spent;
    }

    /// Sets how many garbage rows wait to rise. The search does not know their holes, so it takes
    /// them for rows that can't be cleared.
    #[must_use]
    pub fn with_pending_garbage(mut self, rows: u64) -> Self {
        self.pending_garbage = rows.try_into().unwrap_or(u8::MAX);
        self
    }

    /// Sets the time between the player's presses, for a block that has just entered at the rules'
    /// [start level](Rules::with_start_level). The search then keeps to what can be reached under
    /// that gravity, and knows what each placement [costs](super::Step::time).
    #[must_use]
    pub fn with_pace(mut self, pace: Duration) -> Self {
        let reachable = Reachable::at_start(self.block, self.position.board(), &self.rules, pace);
        self.timing = reachable.as_ref().map(Timing::of);
        self
    }

    /// [`with_pace`](Self::with_pace) from a game's real state.
    pub(crate) fn within(mut self, reachable: &Reachable) -> Self {
        self.timing = Some(Timing::of(reachable));
        self
    }

    /// What kind of play it calls for.
    pub fn style(&self) -> Style {
        let is_short_sighted = !self.rules.hold && self.rules.previews < 3;
        let is_paced = self.pace() > 0;
        if self.gravity_is_fast() || is_short_sighted && (is_paced || self.rules.true_20g) {
            Style::Survival
        } else if is_paced {
            Style::Race
        } else {
            Style::Attack
        }
    }

    pub(super) fn pace(&self) -> u64 {
        self.timing.map_or(0, |timing| timing.pace)
    }

    pub(super) fn gravity_is_fast(&self) -> bool {
        self.timing.is_some_and(|timing| timing.gravity_is_fast)
    }

    /// Whether the two differ in no more than what time and moves do to the falling block.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let mut moved = Self {
            block: self.block,
            timing: self.timing,
            ..other.clone()
        };
        moved.guess(self.guesses.into());
        self.block.kind == other.block.kind && *self == moved
    }

    /// Whether the spare block is the first preview.
    pub(super) fn hold_is_empty(&self) -> bool {
        self.rules.hold && self.position.held().is_none() && !self.previews.is_empty()
    }

    /// The block that hold would bring in, and the previews after it.
    ///
    /// With nothing held, the first preview is as good as held: either way the player places it or
    /// the falling block, and has the other for later. So every line of play uses up the previews
    /// at the same pace, and their positions can be compared.
    pub(super) fn spare_and_queue(&self) -> (Option<Block>, &[Block]) {
        let previews = self.previews.as_slice();
        match (self.rules.hold, self.position.held(), previews) {
            (true, Some(kind), _) => (Some(self.rules.spawn(kind)), previews),
            (true, None, [first, rest @ ..]) => (Some(*first), rest),
            _ => (None, previews),
        }
    }
}
