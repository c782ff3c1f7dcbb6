use crate::piece::Block;
use crate::position::Position;
use crate::rules::Rules;

/// What a player knows when a block is falling: where a [`Lookahead`](super::Lookahead) starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    pub(super) position: Position,
    pub(super) block: Block,
    pub(super) rules: Rules,
    pub(super) hold_is_spent: bool,
    pub(super) pending_garbage: u8,
    /// The unused entries repeat `block`.
    previews: [Block; Self::MAX_PREVIEWS],
    preview_count: u8,
}

impl Situation {
    /// How many previews a search looks at.
    pub const MAX_PREVIEWS: usize = 12;

    /// `block` is falling over `position`, with no previews and no garbage pending. The board must
    /// have the [size](Rules::size) of the rules.
    #[must_use]
    pub const fn new(position: Position, block: Block, rules: Rules) -> Self {
        Self {
            position,
            block,
            rules,
            hold_is_spent: false,
            pending_garbage: 0,
            previews: [block; Self::MAX_PREVIEWS],
            preview_count: 0,
        }
    }

    /// Sets the coming blocks, each where it will [spawn](Rules::spawn). Any after the first
    /// [`MAX_PREVIEWS`](Self::MAX_PREVIEWS) are left out.
    #[must_use]
    pub fn with_previews(mut self, previews: impl IntoIterator<Item = Block>) -> Self {
        (self.previews, self.preview_count) = ([self.block; Self::MAX_PREVIEWS], 0);
        for (slot, block) in self.previews.iter_mut().zip(previews) {
            *slot = block;
            self.preview_count += 1;
        }
        self
    }

    /// Sets whether the falling block must be placed, because hold has been used since the last lock.
    #[must_use]
    pub const fn with_hold_spent(mut self, is_spent: bool) -> Self {
        self.hold_is_spent = is_spent;
        self
    }

    /// Sets how many garbage rows wait to rise. The search does not know their holes, so it takes
    /// them for rows that can't be cleared.
    #[must_use]
    pub fn with_pending_garbage(mut self, rows: u64) -> Self {
        self.pending_garbage = rows.try_into().unwrap_or(u8::MAX);
        self
    }

    /// Whether the two differ in no more than where the falling block is.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let previews = other.previews.into_iter().take(other.preview_count.into());
        self.block.kind == other.block.kind
            && *self
                == Self {
                    block: self.block,
                    ..*other
                }
                .with_previews(previews)
    }

    /// The block that hold would bring in, and the previews after it.
    ///
    /// With nothing held, the first preview is as good as held: either way the player places it or
    /// the falling block, and has the other for later. So every line of play uses up the previews
    /// at the same pace, and their positions can be compared.
    pub(super) fn spare_and_queue(&self) -> (Option<Block>, &[Block]) {
        let previews = self
            .previews
            .get(..self.preview_count.into())
            .unwrap_or_default();
        match (self.rules.hold, self.position.held(), previews) {
            (true, Some(kind), _) => (Some(self.rules.spawn(kind)), previews),
            (true, None, [first, rest @ ..]) => (Some(*first), rest),
            _ => (None, previews),
        }
    }
}
