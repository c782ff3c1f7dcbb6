use crate::{Block, BlockState, BlockType, Board, Turn};

/// Whether a block locked as a spin.
///
/// A T spins if its last move was a turn and at least three of the four cells diagonal to its
/// centre are filled. The spin is full if both corners beside its stem are among them, or if it
/// took the fifth kick of a quarter turn. Some [rules](SpinRule) let other blocks spin too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini spin.
    Mini,
    /// A full spin.
    Full,
}

impl Spin {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];
}

/// Which blocks can spin.
///
/// A block is *immobile* if its last move was a turn and it can move neither left, right, up nor down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SpinRule {
    /// None.
    Off,
    /// T alone: see [`Spin`].
    TSpins,
    /// As `TSpins`, and a T that is immobile without three corners is a mini.
    TSpinsPlus,
    /// As `TSpins`, and any other block that is immobile is a full spin.
    All,
    /// As `TSpinsPlus`, and any other block that is immobile is a full spin.
    AllPlus,
    /// As `TSpins`, and any other block that is immobile is a mini.
    AllMini,
    /// As `TSpinsPlus`, and any other block that is immobile is a mini: Tetra League's rule.
    AllMiniPlus,
}

/// What a block did last, as far as spins care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LastMove {
    Other,
    Turn,
    FifthKick,
}

impl LastMove {
    #[inline]
    pub const fn of_turn(turn: Turn, kick_index: u8) -> Self {
        match (turn, kick_index) {
            (Turn::Clockwise | Turn::CounterClockwise, 4) => Self::FifthKick,
            _ => Self::Turn,
        }
    }
}

impl SpinRule {
    /// What an immobile block of this type is worth, where its corners give it nothing.
    #[inline]
    pub(crate) const fn immobile_spin(self, kind: BlockType) -> Spin {
        match (self, kind) {
            (Self::TSpinsPlus | Self::AllPlus | Self::AllMiniPlus, BlockType::T) => Spin::Mini,
            (Self::Off | Self::TSpins | Self::TSpinsPlus, _) | (_, BlockType::T) => Spin::None,
            (Self::All | Self::AllPlus, _) => Spin::Full,
            (Self::AllMini | Self::AllMiniPlus, _) => Spin::Mini,
        }
    }

    /// Whether a block of this type can spin at all.
    #[inline]
    pub(crate) const fn applies_to(self, kind: BlockType) -> bool {
        match kind {
            BlockType::T => !matches!(self, Self::Off),
            _ => !matches!(self.immobile_spin(kind), Spin::None),
        }
    }

    /// Judges a block that fits, and is about to lock.
    #[inline]
    pub(crate) fn judge(self, board: &Board, block: Block, last_move: LastMove) -> Spin {
        if last_move == LastMove::Other || !self.applies_to(block.kind) {
            return Spin::None;
        }
        let is_stuck = |(down, right)| board.hit_test(block.moved(down, right));
        match corner_spin(board, block, last_move) {
            Spin::None if [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().all(is_stuck) => {
                self.immobile_spin(block.kind)
            }
            spin => spin,
        }
    }
}

fn corner_spin(board: &Board, block: Block, last_move: LastMove) -> Spin {
    // A T's centre is box row 1, column 1 in every state, so its corners are the box's:
    //     0x1 . 0x4
    //      .  T  .
    //     0x2 . 0x8
    let corner_pair = |down: i32| board.rows().get(block.row + down) >> block.col & 0b101;
    let empty = (corner_pair(0) + 2 * corner_pair(2)) ^ 0xF;
    let beside_stem = match block.state {
        BlockState::Top => 0xA,
        BlockState::Right => 0x3,
        BlockState::Bottom => 0x5,
        BlockState::Left => 0xC,
    };
    if block.kind != BlockType::T || empty != 0 && !empty.is_power_of_two() {
        Spin::None
    } else if empty & beside_stem == 0 || last_move == LastMove::FifthKick {
        Spin::Full
    } else {
        Spin::Mini
    }
}
