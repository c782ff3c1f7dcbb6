//! Where blocks enter, how they turn, and which turns are spins.

mod built_in;
mod kicks;
mod spin;

pub(crate) use built_in::BuiltIn;
pub use kicks::{KickTable, Kicks};
pub(crate) use spin::LastMove;
pub use spin::{Spin, SpinRule};

use core::hash::{Hash, Hasher};

use super::SettingError;
use crate::board::{Board, Size};
use crate::piece::{Block, BlockState, BlockType, Bounds, SHAPES, Turn};

/// Where blocks enter and how they turn.
///
/// Every system uses the shapes of [`SHAPES`](crate::SHAPES). Your own is a built-in one with other
/// box pictures or kicks, in the form that wikis publish:
///
/// ```
/// use blockfall::rules::{KickTable, Kicks, RotationSystem};
/// use blockfall::{BlockType, Rules};
///
/// const SIDEWAYS: Kicks = &[(0, 0), (1, 0), (-1, 0)];
/// static KICKS: KickTable = match KickTable::new([SIDEWAYS; 4], [SIDEWAYS; 4]) {
///     Ok(table) => table,
///     Err(_) => panic!("too many kicks"),
/// };
/// static MINE: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KICKS);
///
/// let rules = Rules::NES.with_rotation(&MINE);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RotationSystem {
    pub(crate) by_type: [TypeRotation; 7],
    pub(crate) built_in: Option<BuiltIn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeRotation {
    pub spawn_state: BlockState,
    /// The top left corner of the published box on a 10×20 field, y up from the floor.
    pub spawn_corner: (i8, i8),
    /// For each state, the `(down, right)` from the published box to the box of `SHAPES`.
    pub box_offsets: [(i8, i8); 4],
    pub kicks: &'static KickTable,
}

/// A turn that fitted.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub block: Block,
    /// Which of the turn's kicks was taken, from 0, and its `(dx, dy)`.
    pub kick_index: u8,
    pub kick: (i8, i8),
}

impl RotationSystem {
    /// The system with other pictures and another entry point for `kind`.
    ///
    /// `boxes` shows the block as it enters and after one, two and three clockwise turns: rows of
    /// `.` and `#`, top first, split by `/`. `corner` is the `(x, y)` of the box's top left cell on
    /// entry to a 10×20 field, with y up from 0 at the floor. On other sizes the block keeps its
    /// distance from the middle and from the top of the visible field, as far as it has room.
    ///
    /// # Errors
    /// If a picture is not that turn of that block within 4×4 cells.
    pub const fn with_boxes(
        mut self,
        kind: BlockType,
        boxes: [&str; 4],
        corner: (i8, i8),
    ) -> Result<Self, SettingError> {
        // Searching from `Bottom` gives I, S, Z and O the same state names as T has under SRS.
        let mut spawn_state = BlockState::Bottom;
        let mut tries = 1;
        while tries < 4 && box_offset(boxes[0], kind, spawn_state).is_none() {
            spawn_state = spawn_state.turned(Turn::Clockwise);
            tries += 1;
        }
        let rotation = &mut self.by_type[kind as usize];
        let mut state: BlockState = spawn_state;
        let mut index: u8 = 0;
        while index < 4 {
            let Some(offset) = box_offset(boxes[index as usize], kind, state) else {
                return Err(SettingError::WrongBox { kind, index });
            };
            rotation.box_offsets[state as usize] = offset;
            state = state.turned(Turn::Clockwise);
            index += 1;
        }
        rotation.spawn_state = spawn_state;
        rotation.spawn_corner = corner;
        self.built_in = None;
        Ok(self)
    }

    /// The system with other kicks for `kind`.
    #[must_use]
    pub const fn with_kicks(mut self, kind: BlockType, kicks: &'static KickTable) -> Self {
        self.by_type[kind as usize].kicks = kicks;
        self.built_in = None;
        self
    }

    pub(crate) const fn of(&self, kind: BlockType) -> &TypeRotation {
        &self.by_type[kind.index()]
    }

    /// The block as it enters in `state`, `lift` rows higher than usual. It always fits an empty board.
    #[inline]
    pub(crate) fn spawn(&self, size: Size, lift: u8, kind: BlockType, state: BlockState) -> Block {
        let rotation = self.of(kind);
        let (x, y) = rotation.spawn_corner;
        let (down, right) = rotation.box_offsets[state as usize];
        let width = i32::from(size.width());
        let row =
            i32::from(size.hidden_rows()) + 19 - i32::from(y) + i32::from(down) - i32::from(lift);
        let col = (width + 1) / 2 - 4 + i32::from(x) + i32::from(right);

        let is_box_inside =
            row >= 0 && row + 4 <= size.total_rows().into() && col >= 1 && col + 3 <= width;
        if is_box_inside {
            return Block::new(kind, state, row, col);
        }
        let bounds = Bounds::of(kind, state);
        let last_row = i32::from(size.total_rows()) - 1 - i32::from(bounds.bottom);
        let row = row.min(last_row).max(-i32::from(bounds.top));
        let last_col = width - i32::from(bounds.right);
        let col = col.min(last_col).max(1 - i32::from(bounds.left));
        Block::new(kind, state, row, col)
    }

    /// Tries each kick in order.
    #[inline(always)] // A block that is returned in memory is slow to read back.
    pub(crate) fn turn(&self, board: &Board, block: Block, turn: Turn) -> Option<Turned> {
        let rotation = self.of(block.kind);
        let &kick = rotation.kicks(block.state, turn).first()?;
        let tried = rotation.tried(block, turn, kick);
        if !board.hit_test(tried) {
            return Some(Turned {
                block: tried,
                kick_index: 0,
                kick,
            });
        }
        let corner = (block.row, block.col);
        let (kick_index, kick) =
            rotation.later_kick(board, block.kind, block.state, corner, turn)?;
        Some(Turned {
            block: rotation.tried(block, turn, kick),
            kick_index,
            kick,
        })
    }

    /// The block from which `turn`, taking the kick with this index, would lead to `block`.
    pub(crate) fn before_turn(&self, block: Block, turn: Turn, kick_index: u8) -> Option<Block> {
        let rotation = self.of(block.kind);
        let source = block.turned(turn.reversed());
        let kicks = rotation.kicks(source.state, turn);
        let kick = *kicks.get(usize::from(kick_index))?;
        let (down, right) = rotation.travel(source.state, turn, kick);
        Some(source.moved(-down, -right))
    }
}

impl TypeRotation {
    #[inline]
    pub const fn kicks(&self, from: BlockState, turn: Turn) -> Kicks {
        let turns_from_spawn = (4 + from as usize - self.spawn_state as usize) % 4;
        self.kicks.by_turn[turn as usize][turns_from_spawn]
    }

    /// The first kick after the turn's first try that fits, with its index. It takes the block in
    /// parts, which fit in registers.
    #[cold]
    fn later_kick(
        &self,
        board: &Board,
        kind: BlockType,
        state: BlockState,
        (row, col): (i32, i32),
        turn: Turn,
    ) -> Option<(u8, (i8, i8))> {
        let block = Block::new(kind, state, row, col);
        let mut kicks = (0..).zip(self.kicks(block.state, turn).iter().copied());
        let (_, first) = kicks.next()?;
        if self.minds_centre_column(block.kind, block.state)
            && is_blocked_in_the_middle(board, self.tried(block, turn, first))
        {
            return None;
        }
        kicks.find(|&(_, kick)| !board.hit_test(self.tried(block, turn, kick)))
    }

    /// Where a turn with this kick tries to put `block`.
    #[inline]
    pub const fn tried(&self, block: Block, turn: Turn, kick: (i8, i8)) -> Block {
        let (down, right) = self.travel(block.state, turn, kick);
        block.turned(turn).moved(down, right)
    }

    /// Whether the centre-column rule applies to turns from this state.
    #[inline]
    pub const fn minds_centre_column(&self, kind: BlockType, from: BlockState) -> bool {
        self.kicks.centre_column
            && matches!(kind, BlockType::J | BlockType::L | BlockType::T)
            && matches!(from, BlockState::Top | BlockState::Bottom)
    }

    /// The `(down, right)` by which a turn with this kick moves a [`Block`].
    #[inline]
    pub const fn travel(&self, from: BlockState, turn: Turn, (dx, dy): (i8, i8)) -> (i32, i32) {
        let before = self.box_offsets[from as usize];
        let after = self.box_offsets[from.turned(turn) as usize];
        let down = after.0 as i32 - before.0 as i32 - dy as i32;
        (down, after.1 as i32 - before.1 as i32 + dx as i32)
    }
}

/// The middle of a J, L or T is box column 1 in every state.
fn is_blocked_in_the_middle(board: &Board, block: Block) -> bool {
    let mut cells = block.container_cells().into_iter();
    let first_blocked = cells.find(|&(row, col)| board.is_filled(row, col));
    first_blocked.is_some_and(|(_, col)| col == block.moved(0, 1).col)
}

impl PartialEq for RotationSystem {
    fn eq(&self, other: &Self) -> bool {
        self.by_type == other.by_type
    }
}

impl Eq for RotationSystem {}

impl Hash for RotationSystem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.by_type.hash(state);
    }
}

/// The `(down, right)` at which the shape lies in the picture, if the picture shows it.
const fn box_offset(picture: &str, kind: BlockType, state: BlockState) -> Option<(i8, i8)> {
    let Some(drawn) = parse_box(picture) else {
        return None;
    };
    let shape = SHAPES[kind as usize][state as usize];
    let (found, wanted) = (Bounds::around(drawn), Bounds::around(shape));
    if in_corner(drawn, found) != in_corner(shape, wanted) {
        return None;
    }
    let down = found.top as i8 - wanted.top as i8;
    Some((down, found.left as i8 - wanted.left as i8))
}

const fn in_corner(shape: u16, bounds: Bounds) -> u16 {
    shape.wrapping_shr(4 * bounds.top as u32 + bounds.left as u32)
}

const fn parse_box(picture: &str) -> Option<u16> {
    let mut shape: u16 = 0;
    let mut row: u8 = 0;
    let mut col: u8 = 0;
    let mut rest = picture.as_bytes();
    while let [byte, tail @ ..] = rest {
        match (byte, row, col) {
            (b'/', 0..3, _) => {
                row += 1;
                col = 0;
            }
            (b'.' | b'#', 0..4, 0..4) => {
                if *byte == b'#' {
                    shape |= 1 << (4 * row + col);
                }
                col += 1;
            }
            _ => return None,
        }
        rest = tail;
    }
    Some(shape)
}
