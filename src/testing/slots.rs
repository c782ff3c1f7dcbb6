//! Slots that are built into a stack, so that rare clears are a single step away.

use std::string::{String, ToString};
use std::vec::Vec;

use crate::{Block, BlockState, BlockType, Tetris};

/// A block and the cells around it, top row first: `o` is the block, `#` is filled and `.` is empty.
pub(super) type Pattern = (BlockType, BlockState, &'static [&'static str]);

/// By the lines that they clear.
pub(super) const DROPS: [Pattern; 4] = [
    (BlockType::I, BlockState::Bottom, &["oooo"]),
    (BlockType::O, BlockState::Bottom, &["oo", "oo"]),
    (BlockType::L, BlockState::Right, &["oo", "#o", "#o"]),
    (BlockType::I, BlockState::Left, &["o", "o", "o", "o"]),
];

pub(super) const T_SPINS: [Pattern; 3] = [
    (BlockType::T, BlockState::Top, &["#...", "ooo.", "#o##"]),
    (BlockType::T, BlockState::Top, &["#..", "ooo", "#o#"]),
    (
        BlockType::T,
        BlockState::Left,
        &["##..", "#...", "#o##", "#oo#", "#o##"],
    ),
];

/// A pattern whose lowest rows are to be cleared.
pub(super) struct StagedClear {
    pattern: Pattern,
    lines: usize,
}

impl StagedClear {
    /// The one that clears `lines`.
    pub fn among(patterns: &[Pattern], lines: u8) -> Self {
        let (lines, most) = (usize::from(lines), patterns.len());
        assert!(
            (1..=most).contains(&lines),
            "this step clears 1 to {most} lines, not {lines}"
        );
        let pattern = patterns[lines - 1];
        Self { pattern, lines }
    }

    /// Builds it into the top rows of the stack, brings in its block, and returns where that is to
    /// lock. With no room or no falling block, nothing changes.
    pub fn stage(&self, game: &mut Tetris, may_be_perfect: bool) -> Option<Block> {
        let (kind, _, pattern) = self.pattern;
        let width = usize::from(game.width());
        let stack = game.stack().to_string();
        let mut rows: Vec<Vec<u8>> = stack.lines().rev().map(Vec::from).collect();
        let base = rows.len().saturating_sub(self.lines);

        // The slot moves along from one lock to the next, but stays where something holds the block up.
        let places = width + 1 - pattern[0].len();
        let mut lefts = (0..places).map(|place| (place + game.blocks_locked() as usize) % places);
        let needs_floor = base > 0 && !pattern.concat().contains('#');
        let has_floor = |left: usize| {
            let below = &rows[base - 1][left..][..pattern[0].len()];
            below.iter().any(|&cell| cell != b'.')
        };
        let left = lefts.find(|&left| !needs_floor || has_floor(left))?;

        rows.resize(base + pattern.len(), vec![b'.'; width]);
        let wanted_rows = rows[base..].iter_mut().zip(pattern.iter().rev());
        for (y, (row, wanted)) in wanted_rows.enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                match x.checked_sub(left).and_then(|x| wanted.as_bytes().get(x)) {
                    Some(b'o' | b'.') => *cell = b'.',
                    None if y >= self.lines => {}
                    _ if *cell == b'.' => *cell = b'O',
                    _ => {}
                }
            }
        }
        if rows.len() == self.lines && !may_be_perfect {
            let mut leftover = vec![b'.'; width];
            leftover[if left == 0 { width - 1 } else { 0 }] = b'O';
            rows.push(leftover);
        }

        let block = self.block(game, left, base)?;
        let lines = rows.iter().rev().flat_map(|row| row.iter().chain(b"\n"));
        let picture: String = lines.copied().map(char::from).collect();
        let mut changed = game.clone();
        changed.load_stack(&picture).ok()?;
        // A spin has to be played from the top.
        let is_spin = kind == BlockType::T;
        let start = if is_spin {
            game.rules().spawn(kind)
        } else {
            block
        };
        changed.move_block(start).ok()?;
        // At true 20G the block could have locked on the way, and nobody would hear of it.
        if changed.blocks_locked() != game.blocks_locked() {
            return None;
        }
        *game = changed;
        Some(block)
    }

    /// The block that fills the `o`s, if the lower left corner is in column `left`, `base` rows above
    /// the floor.
    fn block(&self, game: &Tetris, left: usize, base: usize) -> Option<Block> {
        let (kind, state, pattern) = self.pattern;
        let top = pattern.iter().position(|row| row.contains('o'))?;
        let indent = pattern.iter().filter_map(|row| row.find('o')).min()?;
        let y = i32::from(game.height()) - i32::try_from(base + pattern.len() - top).ok()?;
        let x = i32::try_from(left + indent).ok()?;
        Some(game.rules().size().block_at(kind, state, x, y))
    }
}
