//! Shortest paths, by a breadth-first search over the game's own moves.

use core::fmt;
use core::iter::FusedIterator;

use super::flood::{BlockSet, COLUMNS, ROWS};
use crate::board::Board;
use crate::piece::Block;
use crate::rules::{Action, LastMove, Rules, Spin, Turned};

/// No shortest path passes a position twice.
const POSITIONS: usize = 4 * ROWS * COLUMNS;

/// The moves that lock a block at a placement: an iterator of [`Action`]s to
/// [`apply`](crate::Tetris::apply).
///
/// The last is a hard drop. Under rules without one it is the blocked step down that locks; under
/// rules with neither, the path ends with the block at rest, for the lock delay to finish.
#[derive(Clone)]
pub struct Path {
    /// Four bits a move, the last move first.
    moves: [u8; POSITIONS / 2 + 1],
    len: u16,
    spin: Spin,
}

impl Path {
    /// The spin with which the block locks, if no time passes between the moves and the block had
    /// not just turned when the search began.
    #[must_use]
    pub const fn spin(&self) -> Spin {
        self.spin
    }

    pub(crate) fn find(
        board: &Board,
        start: Block,
        rules: &Rules,
        target: Block,
        spin: Option<Spin>,
    ) -> Option<Self> {
        if board.hit_test(start) {
            return None;
        }
        // The spin if the block locks from here, provided that this is the lock that is wanted.
        let finish = |block: Block, last_move: LastMove| {
            if (block.col, block.shape()) != (target.col, target.shape()) {
                return None;
            }
            let landing = board.dropped(block);
            let is_there = landing.row == target.row && (rules.hard_drop || landing == block);
            let last_move = if landing == block {
                last_move
            } else {
                LastMove::Other
            };
            let found = rules.spins.judge(board, landing, last_move);
            (is_there && spin.is_none_or(|wanted| wanted == found)).then_some(found)
        };
        if let Some(spin) = finish(start, LastMove::Other) {
            return Some(Self::locking(rules, spin));
        }

        let mut trail = Trail([Trail::UNSEEN; POSITIONS]);
        *trail.slot(start)? = Trail::START;
        let mut frontier = BlockSet::EMPTY;
        frontier.insert(start);
        loop {
            let (mut layer, mut cursor) = (core::mem::replace(&mut frontier, BlockSet::EMPTY), 0);
            let mut has_grown = false;
            while let Some(from) = layer.pop(&mut cursor, start.kind) {
                for &action in &MOVES {
                    let Some((block, kick_index, last_move)) = play(board, rules, from, action)
                    else {
                        continue;
                    };
                    if let Some(spin) = finish(block, last_move) {
                        let mut path = Self::locking(rules, spin);
                        path.prepend(action);
                        return trail.lead_back(rules, from, path);
                    }
                    if let slot @ &mut Trail::UNSEEN = trail.slot(block)? {
                        *slot = (16 * action as u8).wrapping_add(kick_index);
                        frontier.insert(block);
                        has_grown = true;
                    }
                }
            }
            if !has_grown {
                return None;
            }
        }
    }

    /// The path that only locks the block.
    fn locking(rules: &Rules, spin: Spin) -> Self {
        let mut path = Self {
            moves: [0; POSITIONS / 2 + 1],
            len: 0,
            spin,
        };
        if rules.hard_drop {
            path.prepend(Action::HardDrop);
        } else if rules.lock_delay.is_none() {
            path.prepend(Action::MoveDown);
        }
        path
    }

    fn prepend(&mut self, action: Action) {
        if let Some(pair) = self.moves.get_mut(usize::from(self.len / 2)) {
            *pair |= (action as u8) << (self.len % 2 * 4);
            self.len += 1;
        }
    }
}

impl Iterator for Path {
    type Item = Action;

    fn next(&mut self) -> Option<Action> {
        self.len = self.len.checked_sub(1)?;
        let pair = self.moves.get(usize::from(self.len / 2))?;
        Action::ALL
            .get(usize::from(pair >> (self.len % 2 * 4) & 0xF))
            .copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len.into(), Some(self.len.into()))
    }
}

impl ExactSizeIterator for Path {}

impl FusedIterator for Path {}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The moves that a path is made of.
const MOVES: [Action; 6] = [
    Action::Rotate,
    Action::RotateBack,
    Action::RotateHalf,
    Action::MoveLeft,
    Action::MoveRight,
    Action::MoveDown,
];

/// Where `action` takes the block, by which kick, and how it counts for a spin.
#[inline]
fn play(
    board: &Board,
    rules: &Rules,
    from: Block,
    action: Action,
) -> Option<(Block, u8, LastMove)> {
    match action.turn() {
        Some(turn) => {
            let Turned {
                block, kick_index, ..
            } = rules.try_turn(board, from, turn)?;
            Some((block, kick_index, LastMove::of_turn(turn, kick_index)))
        }
        None => {
            let block = slide(from, action, 1);
            (!board.hit_test(block)).then_some((block, 0, LastMove::Other))
        }
    }
}

#[inline]
const fn slide(block: Block, action: Action, cells: i8) -> Block {
    match action {
        Action::MoveLeft => block.moved(0, -(cells as i32)),
        Action::MoveRight => block.moved(0, cells as i32),
        _ => block.moved(cells as i32, 0),
    }
}

/// For each position, how the search first came to it: `16 * action + kick index`. One byte each
/// keeps the search within a microcontroller's stack.
struct Trail([u8; POSITIONS]);

impl Trail {
    const UNSEEN: u8 = 0xFF;
    const START: u8 = 0xFE;

    /// The block must fit on a board.
    #[inline]
    fn slot(&mut self, block: Block) -> Option<&mut u8> {
        let row = block.state as usize * ROWS + usize::from(block.row.wrapping_add(1) as u8);
        self.0.get_mut(row * COLUMNS + usize::from(block.col as u8))
    }

    /// Puts the moves from the start to `block` before `path`.
    fn lead_back(&mut self, rules: &Rules, mut block: Block, mut path: Path) -> Option<Path> {
        loop {
            let code = *self.slot(block)?;
            if code == Self::START {
                return Some(path);
            }
            let action = *Action::ALL.get(usize::from(code / 16))?;
            path.prepend(action);
            block = match action.turn() {
                Some(turn) => rules.rotation.before_turn(block, turn, code % 16)?,
                None => slide(block, action, -1),
            };
        }
    }
}
