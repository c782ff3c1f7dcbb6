//! A rotation system's shapes and kicks in the coordinates of the tuned search, derived from the
//! game's own tables while compiling.

use super::packed::WIDTH;
use crate::piece::{BlockState, BlockType, Bounds, SHAPES, Turn, shape_cells};
use crate::rules::{RotationSystem, TypeRotation};

/// In the order of [`BuiltIn`](crate::rules::BuiltIn).
pub(super) const SYSTEMS: [&RotationSystem; 5] = [
    &RotationSystem::CLASSIC,
    &RotationSystem::SRS,
    &RotationSystem::SRS_PLUS,
    &RotationSystem::NES,
    &RotationSystem::ARS,
];

/// The longest list of kicks in a built-in system.
pub(super) const MAX_TRIES: usize = 6;

/// A `(right, up)` between the bottom left corners of two things.
pub(super) type Offset = (i32, i32);

pub(super) struct Geometry {
    pub distinct_states: usize,
    pub widths: [i32; 4],
    /// In reading order.
    pub cells: [[Offset; 4]; 4],
    /// Box row 1, column 1: the centre of a J, L or T.
    pub centres: [Offset; 4],
    /// For each state, the two quarter turns and the half turn that lead to it.
    pub turns_to: [[Kicking; 3]; 4],
    /// How far under the floor a kick can try a block and still have a later kick bring it back.
    pub floor_rows: i32,
    /// How far above the top of the stack a block can be and still meet it by turning.
    pub sky_rows: i32,
    /// For each state, how far below a [`Block`](crate::Block)'s row its turns in place can reach.
    pub sweeps: [i8; 4],
}

/// One turn.
#[derive(Clone, Copy)]
pub(super) struct Kicking {
    pub from: usize,
    pub tries: usize,
    /// From the block to its first try, and then from each try to the next.
    pub hops: [Offset; MAX_TRIES],
    /// For a try that can go so far through a wall that it would seem to fit on the other side:
    /// the columns, first and end, where it is really inside.
    pub inside: [Option<(i32, i32)>; MAX_TRIES],
    pub minds_centre_column: bool,
}

impl Geometry {
    pub const fn of(system: usize, kind: usize) -> Self {
        let (rotation, kind) = (&SYSTEMS[system].by_type[kind], BlockType::ALL[kind]);
        let mut geometry = Self {
            distinct_states: kind.distinct_states().len(),
            widths: [0; 4],
            cells: [[(0, 0); 4]; 4],
            centres: [(0, 0); 4],
            turns_to: [[Kicking::to(rotation, kind, BlockState::Top, Turn::Half); 3]; 4],
            floor_rows: 1,
            sky_rows: 0,
            sweeps: [0; 4],
        };
        let mut index = 0;
        while index < 4 * 4 {
            let (state, other) = (index / 4, index % 4);
            let Bounds {
                left,
                right,
                bottom,
                ..
            } = Bounds::of(kind, BlockState::ALL[state]);
            let (row, col) = shape_cells(SHAPES[kind as usize][state])[other];
            geometry.cells[state][other] = ((col - left) as i32, (bottom - row) as i32);
            geometry.widths[state] = (right - left) as i32 + 1;
            geometry.centres[state] = (1 - left as i32, bottom as i32 - 1);

            let lower = rotation.box_offsets[other].0 - rotation.box_offsets[state].0;
            let sweep = Bounds::of(kind, BlockState::ALL[other]).bottom as i8 + lower;
            geometry.sweeps[state] = max(geometry.sweeps[state] as i32, sweep as i32) as i8;
            if other < 3 {
                let turn = [Turn::Clockwise, Turn::CounterClockwise, Turn::Half][other];
                let kicking = Kicking::to(rotation, kind, BlockState::ALL[state], turn);
                geometry.turns_to[state][other] = kicking;
                geometry.floor_rows = max(geometry.floor_rows, kicking.depth());
                geometry.sky_rows = max(geometry.sky_rows, -kicking.hops[0].1 - 1);
            }
            index += 1;
        }
        geometry
    }
}

impl Kicking {
    const fn to(rotation: &TypeRotation, kind: BlockType, to: BlockState, turn: Turn) -> Self {
        let from = to.turned(turn.reversed());
        let (before, after) = (Bounds::of(kind, from), Bounds::of(kind, to));
        let kicks = rotation.kicks(from, turn);
        let mut kicking = Self {
            from: from as usize,
            tries: kicks.len(),
            hops: [(0, 0); MAX_TRIES],
            inside: [None; MAX_TRIES],
            minds_centre_column: rotation.minds_centre_column(kind, from),
        };
        let (mut last, mut index) = ((0, 0), 0);
        while index < kicks.len() {
            let (down, right) = rotation.travel(from, turn, kicks[index]);
            let dx = right + after.left as i32 - before.left as i32;
            let dy = before.bottom as i32 - after.bottom as i32 - down;
            kicking.hops[index] = (dx - last.0, dy - last.1);
            let end = WIDTH - (before.right - before.left) as i32 + dx;
            if -dx > (after.right - after.left) as i32 || end > WIDTH {
                kicking.inside[index] = Some((max(dx, 0), -max(-end, -WIDTH)));
            }
            (last, index) = ((dx, dy), index + 1);
        }
        kicking
    }

    /// Whether both turns go on alike after their first tries.
    pub const fn kicks_like(&self, other: &Self) -> bool {
        let (mut is_alike, mut index) = (self.tries == other.tries, 0);
        while index < MAX_TRIES {
            let (one, two) = (self.hops[index], other.hops[index]);
            is_alike &= index == 0 || one.0 == two.0 && one.1 == two.1;
            is_alike &= self.inside[index].is_none() && other.inside[index].is_none();
            index += 1;
        }
        is_alike
    }

    /// This turn's share of [`Geometry::floor_rows`].
    const fn depth(&self) -> i32 {
        let (mut depth, mut height, mut index) = (0, 0, 0);
        while index < self.tries {
            height += self.hops[index].1;
            let (mut rise, mut later) = (0, index + 1);
            while later < self.tries {
                rise += self.hops[later].1;
                depth = max(depth, -max(height, -rise));
                later += 1;
            }
            index += 1;
        }
        depth
    }
}

const fn max(one: i32, other: i32) -> i32 {
    if one > other { one } else { other }
}
