//! Shapes and kicks in the coordinates of the tuned search, worked out from the game's own tables
//! while compiling.

use crate::piece::{Block, BlockState, BlockType, Bounds, Turn, shape_cells};
use crate::rules::{RotationSystem, TypeRotation};
use crate::search::packed::{Offset, WIDTH};

/// In the order of [`BuiltIn`](crate::rules::BuiltIn).
pub(super) const SYSTEMS: [&RotationSystem; 5] = [
    &RotationSystem::CLASSIC,
    &RotationSystem::SRS,
    &RotationSystem::SRS_PLUS,
    &RotationSystem::NES,
    &RotationSystem::ARS,
];

/// The longest list of kicks in a built-in system.
const MAX_TRIES: usize = 6;

/// One type in one state, seen from the bottom left corner of its cells.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: i32,
    /// In reading order.
    pub cells: [Offset; 4],
    /// Box row 1, column 1: the centre of a J, L or T.
    pub centre: Offset,
}

impl Shape {
    /// For each type and state.
    pub const ALL: [[Self; 4]; 7] = {
        let mut all = [[Self::of(BlockType::O, BlockState::Top); 4]; 7];
        let mut index = 0;
        while index < 7 * 4 {
            let (kind, state) = (index / 4, index % 4);
            all[kind][state] = Self::of(BlockType::ALL[kind], BlockState::ALL[state]);
            index += 1;
        }
        all
    };

    /// Whether no other cell is under the one with this index.
    pub const fn is_lowest(&self, cell: usize) -> bool {
        let mut later = cell + 1;
        while later < 4 && self.cells[later].0 != self.cells[cell].0 {
            later += 1;
        }
        later == 4
    }

    const fn of(kind: BlockType, state: BlockState) -> Self {
        let bounds = Bounds::of(kind, state);
        let [a, b, c, d] = shape_cells(Block::new(kind, state, 0, 0).shape());
        const fn offset(bounds: Bounds, (row, col): (u8, u8)) -> Offset {
            let right = col as i32 - bounds.left as i32;
            (right, bounds.bottom as i32 - row as i32)
        }
        Self {
            width: (bounds.right - bounds.left) as i32 + 1,
            cells: [
                offset(bounds, a),
                offset(bounds, b),
                offset(bounds, c),
                offset(bounds, d),
            ],
            centre: offset(bounds, (1, 1)),
        }
    }
}

/// One turn of one type, with its kicks.
#[derive(Clone, Copy)]
pub(super) struct Kicking {
    /// The state before the turn.
    pub from: usize,
    pub tries: usize,
    /// From the block to its first try, and then from each try to the next.
    pub hops: [Offset; MAX_TRIES],
    /// For a try that can go so far through a wall that it would seem to fit on the other side:
    /// the columns, first and end, where it is really inside.
    pub inside: [Option<(i32, i32)>; MAX_TRIES],
    pub minds_centre_column: bool,
}

impl Kicking {
    /// The two quarter turns and the half turn that lead to state `to`.
    pub const fn all_to(system: usize, kind: usize, to: usize) -> [Self; 3] {
        let rotation = &SYSTEMS[system].by_type[kind];
        let (kind, to) = (BlockType::ALL[kind], BlockState::ALL[to]);
        [
            Self::to(rotation, kind, to, Turn::Clockwise),
            Self::to(rotation, kind, to, Turn::CounterClockwise),
            Self::to(rotation, kind, to, Turn::Half),
        ]
    }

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
        let mut last = (0, 0);
        let mut index = 0;
        while index < kicks.len() {
            let (down, right) = rotation.travel(from, turn, kicks[index]);
            let dx = right + after.left as i32 - before.left as i32;
            let dy = before.bottom as i32 - after.bottom as i32 - down;
            kicking.hops[index] = (dx - last.0, dy - last.1);
            let end = WIDTH - (before.right - before.left) as i32 + dx;
            if -dx > (after.right - after.left) as i32 || end > WIDTH {
                kicking.inside[index] = Some((max(dx, 0), min(end, WIDTH)));
            }
            last = (dx, dy);
            index += 1;
        }
        kicking
    }

    /// Whether both turns go on alike after their first tries.
    pub const fn kicks_like(&self, other: &Self) -> bool {
        let mut is_alike = self.tries == other.tries;
        let mut index = 0;
        while index < MAX_TRIES {
            let (one, two) = (self.hops[index], other.hops[index]);
            is_alike &= index == 0 || one.0 == two.0 && one.1 == two.1;
            is_alike &= self.inside[index].is_none() && other.inside[index].is_none();
            index += 1;
        }
        is_alike
    }

    /// How far under the floor a kick can try a block and still have a later kick bring it back.
    const fn depth(&self) -> i32 {
        let (mut depth, mut height, mut index) = (0, 0, 0);
        while index < self.tries {
            height += self.hops[index].1;
            let (mut rise, mut later) = (0, index + 1);
            while later < self.tries {
                rise += self.hops[later].1;
                depth = max(depth, min(-height, rise));
                later += 1;
            }
            index += 1;
        }
        depth
    }
}

/// The rows that the search for one type needs beside the stack's own, under any system.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    /// Full rows under the stack: one to rest on, or as many as a kick can go down and come back.
    pub floor_rows: i32,
    /// How far above the top of the stack a block can be and still meet it by turning.
    pub sky_rows: i32,
}

impl Margins {
    /// For each type.
    pub const ALL: [Self; 7] = {
        let mut all = [Self {
            floor_rows: 1,
            sky_rows: 0,
        }; 7];
        let mut index = 0;
        while index < SYSTEMS.len() * 7 * 4 {
            let (system, kind, to) = (index / 28, index / 4 % 7, index % 4);
            let turns = Kicking::all_to(system, kind, to);
            let mut turns = turns.as_slice();
            while let [turn, rest @ ..] = turns {
                all[kind].floor_rows = max(all[kind].floor_rows, turn.depth());
                all[kind].sky_rows = max(all[kind].sky_rows, -turn.hops[0].1 - 1);
                turns = rest;
            }
            index += 1;
        }
        all
    };
}

/// For each state, how far below a [`Block`]'s row its turns in place can reach.
pub(super) const fn sweeps(system: usize, kind: usize) -> [i8; 4] {
    let offsets = SYSTEMS[system].by_type[kind].box_offsets;
    let mut sweeps = [0; 4];
    let mut index = 0;
    while index < 4 * 4 {
        let (state, other) = (index / 4, index % 4);
        let bottom = Bounds::of(BlockType::ALL[kind], BlockState::ALL[other]).bottom;
        let sweep = bottom as i8 + offsets[other].0 - offsets[state].0;
        if sweep > sweeps[state] {
            sweeps[state] = sweep;
        }
        index += 1;
    }
    sweeps
}

const fn max(one: i32, other: i32) -> i32 {
    if one > other { one } else { other }
}

const fn min(one: i32, other: i32) -> i32 {
    if one < other { one } else { other }
}
