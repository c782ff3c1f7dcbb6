//! SRS's shapes and kicks in the coordinates of the tuned search, derived from the game's own
//! tables while compiling.

use crate::piece::{BlockState, BlockType, Bounds, SHAPES, Turn, shape_cells};
use crate::rules::RotationSystem;

/// A `(right, up)` between the bottom left corners of two things.
pub(super) type Offset = (i32, i32);

pub(super) struct Geometry {
    pub distinct_states: usize,
    pub widths: [i32; 4],
    pub cells: [[Offset; 4]; 4],
    /// For each state, the two quarter turns that lead to it.
    pub turns_to: [[QuarterTurn; 2]; 4],
}

#[derive(Clone, Copy)]
pub(super) struct QuarterTurn {
    pub from: usize,
    /// From the block to its first try, and then from each try to the next.
    pub hops: [Offset; 5],
}

/// How far under the floor a kick can try a block and still have a later kick bring it back.
pub(super) const fn floor_rows(kind: BlockType) -> i32 {
    match kind {
        BlockType::I => 3,
        _ => 1,
    }
}

impl Geometry {
    pub const fn of(kind: BlockType) -> Self {
        let mut geometry = Self {
            distinct_states: kind.distinct_states().len(),
            widths: [0; 4],
            cells: [[(0, 0); 4]; 4],
            turns_to: [[QuarterTurn {
                from: 0,
                hops: [(0, 0); 5],
            }; 2]; 4],
        };
        let mut index = 0;
        while index < 4 * 4 {
            let (state, cell) = (BlockState::ALL[index / 4], index % 4);
            let Bounds {
                left,
                right,
                bottom,
                ..
            } = Bounds::of(kind, state);
            let (row, col) = shape_cells(SHAPES[kind as usize][state as usize])[cell];
            geometry.cells[state as usize][cell] = ((col - left) as i32, (bottom - row) as i32);
            geometry.widths[state as usize] = (right - left) as i32 + 1;
            geometry.turns_to[state as usize] = [
                QuarterTurn::to(kind, state, Turn::Clockwise),
                QuarterTurn::to(kind, state, Turn::CounterClockwise),
            ];
            index += 1;
        }
        geometry
    }
}

impl QuarterTurn {
    const fn to(kind: BlockType, to: BlockState, turn: Turn) -> Self {
        let rotation = RotationSystem::SRS.of(kind);
        let from = to.turned(turn.reversed());
        let (before, after) = (Bounds::of(kind, from), Bounds::of(kind, to));
        let kicks = rotation.kicks(from, turn);
        let mut hops = [(0, 0); 5];
        let mut last = (before.left as i32, -(before.bottom as i32));
        let mut index = 0;
        while index < kicks.len() {
            let (down, right) = rotation.travel(from, turn, kicks[index]);
            let corner = (right + after.left as i32, -down - after.bottom as i32);
            hops[index] = (corner.0 - last.0, corner.1 - last.1);
            last = corner;
            index += 1;
        }
        Self {
            from: from as usize,
            hops,
        }
    }
}
