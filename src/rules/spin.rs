use crate::board::Board;
use crate::piece::{Block, BlockState, BlockType, Turn};

/// Whether a block locked as a spin.
///
/// A T spins if its last move was a turn and at least three of the four cells diagonal to its
/// centre are filled. The spin is full if both corners beside its stem are among them, or if it
/// took the fifth kick of a quarter turn.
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

/// Which blocks can spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SpinRule {
    /// None.
    Off,
    /// T alone: see [`Spin`].
    TSpins,
}

/// What a block did last, as far as spins care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Judges a block that is about to lock.
    #[inline]
    pub(crate) fn judge(self, board: &Board, block: Block, last_move: LastMove) -> Spin {
        if last_move == LastMove::Other || block.kind != BlockType::T || self == Self::Off {
            return Spin::None;
        }
        // A T's centre is box row 1, column 1 in every state, so its corners are the box's:
        //     0x1 . 0x4
        //      .  T  .
        //     0x2 . 0x8
        let corner_pair = |down: i32| {
            u32::from(board.rows().get(block.row.wrapping_add(down))).wrapping_shr(block.col as u32)
                & 0b101
        };
        let empty = (corner_pair(0) + 2 * corner_pair(2)) ^ 0xF;
        let beside_stem = match block.state {
            BlockState::Top => 0xA,
            BlockState::Right => 0x3,
            BlockState::Bottom => 0x5,
            BlockState::Left => 0xC,
        };
        let two_are_empty = empty & empty.wrapping_sub(1) != 0;
        if two_are_empty {
            Spin::None
        } else if empty & beside_stem == 0 || last_move == LastMove::FifthKick {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}
