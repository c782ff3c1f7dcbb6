//! The tuned search: plain SRS on ten columns, for a block that starts above the stack.
//!
//! There is no `hit_test` here. Each state has a [`Packed`] set of the positions that fit, and all
//! of them move at once. The search goes in three stages and stops when every resting position is
//! reached, which on most boards is before the last:
//!
//! 1. Whatever has open sky above it is reached.
//! 2. Shifts and steps down spread from there, into tucks.
//! 3. Turns spread from all that, kick by kick, until nothing new turns up.
//!
//! The type and the number of words are compile-time constants, and the loops over states and
//! kicks are written out, so that every shift is by a constant.

use super::packed::{Packed, SLOTS, WIDTH};
use crate::board::Board;
use crate::piece::{Block, BlockState, BlockType, Bounds, SHAPES, Turn, shape_cells};
use crate::rules::{RotationSystem, Rules};

const MAX_WORDS: usize = 3;

/// The placements as the tuned search leaves them: for each distinct state, a [`Packed`] set.
#[derive(Clone, Debug)]
pub(super) struct SrsPlacements {
    words: [[u64; MAX_WORDS]; 4],
    words_used: i32,
}

impl SrsPlacements {
    /// `None` if the position is one for the general search.
    #[inline]
    pub fn find(board: &Board, start: Block, rules: &Rules) -> Option<Self> {
        let height = i32::from(board.stack_height());
        let floor = i32::from(board.total_rows());
        // With its whole SRS box above the stack, a block can get to every state and column.
        let box_size = if start.kind == BlockType::I { 4 } else { 3 };
        let box_offset = RotationSystem::SRS.of(start.kind).box_offsets[start.state as usize].0;
        let box_end = start.row.wrapping_add(box_size - i32::from(box_offset));
        let is_tuned = rules.rotation.is_plain_srs
            && !rules.half_turns
            && i32::from(board.width()) == WIDTH
            && box_end <= floor - height
            && height + 6 <= floor // No kick off the stack meets the ceiling.
            && !board.hit_test(start);
        if !is_tuned {
            return None;
        }
        // The highest position from which a turn can meet the stack, and so the last row needed.
        let top_row = height + box_size - 3;
        let searches = SEARCHES.get((top_row / SLOTS) as usize)?;
        (top_row / SLOTS * SLOTS + SLOTS <= floor).then(|| searches[start.kind as usize](board))
    }

    #[inline]
    pub fn count(&self) -> usize {
        // No resting position is right above another, so neighbouring rows can share a popcount.
        let count = |&[first, second, third]: &[u64; MAX_WORDS]| {
            (first | second).count_ones() + if self.words_used > 2 { third.count_ones() } else { 0 }
        };
        self.words.iter().fold(0, |sum, words| sum.wrapping_add(count(words) as usize))
    }

    /// Removes the first placement at or after `cursor`, and returns its state, `x` and `y`.
    #[inline]
    pub fn pop(&mut self, cursor: &mut usize) -> Option<(BlockState, i32, i32)> {
        loop {
            let word = self.words.as_flattened_mut().get_mut(*cursor)?;
            if *word != 0 {
                let bit = word.trailing_zeros() as i32;
                *word &= *word - 1;
                let y = (bit / WIDTH).wrapping_mul(self.words_used).wrapping_add((*cursor % MAX_WORDS) as i32);
                return Some((BlockState::from_bits((*cursor / MAX_WORDS) as u32), bit % WIDTH, y));
            }
            *cursor += 1;
        }
    }
}

type Search = fn(&Board) -> SrsPlacements;

static SEARCHES: [[Search; 7]; MAX_WORDS] = [searches::<1>(), searches::<2>(), searches::<3>()];

const fn searches<const N: usize>() -> [Search; 7] {
    [
        search::<0, N>,
        search::<1, N>,
        search::<2, N>,
        search::<3, N>,
        search::<4, N>,
        search::<5, N>,
        search::<6, N>,
    ]
}

/// A `for` loop that is certain to be unrolled.
macro_rules! unrolled {
    (for $index:ident in [$($value:literal),*] $body:block) => {
        $({ let $index: usize = $value; $body })*
    };
}

/// One type's shapes and kicks in the coordinates of [`Packed`], derived from the game's tables.
struct Geometry {
    distinct_states: usize,
    widths: [i32; 4],
    /// The `(right, up)` of each state's cells.
    cells: [[(i32, i32); 4]; 4],
    /// The `(right, up)` of each kick, by state before the turn, then clockwise or not.
    kicks: [[[(i32, i32); 5]; 2]; 4],
}

const QUARTER_TURNS: [Turn; 2] = [Turn::Clockwise, Turn::CounterClockwise];

impl Geometry {
    const fn of(kind: BlockType) -> Self {
        let rotation = RotationSystem::SRS.of(kind);
        let mut geometry = Self {
            distinct_states: kind.distinct_states().len(),
            widths: [0; 4],
            cells: [[(0, 0); 4]; 4],
            kicks: [[[(0, 0); 5]; 2]; 4],
        };
        let mut index = 0;
        while index < 4 * 4 {
            let (state, cell) = (index / 4, index % 4);
            let bounds = Bounds::of(kind, BlockState::ALL[state]);
            let (row, col) = shape_cells(SHAPES[kind as usize][state])[cell];
            geometry.cells[state][cell] = ((col - bounds.left) as i32, (bounds.bottom - row) as i32);
            geometry.widths[state] = (bounds.right - bounds.left) as i32 + 1;
            index += 1;
        }
        index = 0;
        while index < 4 * 2 * 5 && geometry.distinct_states > 1 {
            let (from, way, kick) = (BlockState::ALL[index / 10], index / 5 % 2, index % 5);
            let turn = QUARTER_TURNS[way];
            let (down, right) = rotation.travel(from, turn, rotation.kicks(from, turn)[kick]);
            let (before, after) = (Bounds::of(kind, from), Bounds::of(kind, from.turned(turn)));
            geometry.kicks[from as usize][way][kick] = (
                right + after.left as i32 - before.left as i32,
                before.bottom as i32 - after.bottom as i32 - down,
            );
            index += 1;
        }
        geometry
    }
}

fn search<const KIND: usize, const N: usize>(board: &Board) -> SrsPlacements {
    let mut search = Positions::<KIND, N>::under_open_sky(board);
    if !search.is_complete() {
        search.slide_to_the_end();
        // O's turns move nothing.
        while KIND != BlockType::O as usize && !search.is_complete() && search.turn() {
            search.slide_to_the_end();
        }
    }
    search.placements()
}

/// For each state, the positions that fit and those that are reached.
struct Positions<const KIND: usize, const N: usize> {
    fits: [Packed<N>; 4],
    reached: [Packed<N>; 4],
}

impl<const KIND: usize, const N: usize> Positions<KIND, N> {
    const GEOMETRY: Geometry = Geometry::of(BlockType::ALL[KIND]);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn under_open_sky(board: &Board) -> Self {
        let filled = Packed::filled_cells(board);
        Self { fits: Self::clear_of(filled), reached: Self::clear_of(filled.with_shadows()) }
    }

    /// The positions where no cell of the block is on one of `cells` or in the right wall.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clear_of(cells: Packed<N>) -> [Packed<N>; 4] {
        let mut clear = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            let mut blocked = Packed::EMPTY;
            unrolled!(for cell in [0, 1, 2, 3] {
                let (right, up) = Self::GEOMETRY.cells[state][cell];
                blocked = blocked | cells.moved(-right, -up);
            });
            let columns = WIDTH + 1 - Self::GEOMETRY.widths[state];
            clear[state] = Packed::rectangle(columns, Packed::<N>::ROWS) & !blocked;
        });
        clear
    }

    /// Spreads by shifts and steps down until they reach nothing new.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide_to_the_end(&mut self) {
        loop {
            let mut gained = Packed::EMPTY;
            unrolled!(for state in [0, 1, 2, 3] {
                let before = self.reached[state];
                // A wider block never fits in the last column, which keeps the slots apart.
                let inner = Packed::rectangle(WIDTH - 1, Packed::<N>::ROWS);
                let sideways = if Self::GEOMETRY.widths[state] == 1 {
                    (before & inner).moved(1, 0) | before.moved(-1, 0) & inner
                } else {
                    before.moved(1, 0) | before.moved(-1, 0)
                };
                let new = (sideways | before.moved(0, -1)) & self.fits[state] & !before;
                self.reached[state] = before | new;
                gained = gained | new;
            });
            if gained.is_empty() {
                return;
            }
        }
    }

    /// Turns every reached position both ways, and tells whether that reached anything new.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turn(&mut self) -> bool {
        let mut gained = Packed::EMPTY;
        unrolled!(for to in [0, 1, 2, 3] {
            let mut arrivals = Packed::EMPTY;
            unrolled!(for way in [0, 1] {
                let from = BlockState::ALL[to].turned(QUARTER_TURNS[way].reversed()) as usize;
                let mut sources = self.reached[from];
                unrolled!(for kick in [0, 1, 2, 3, 4] {
                    let (right, up) = Self::GEOMETRY.kicks[from][way][kick];
                    arrivals = arrivals | sources.moved(right, up);
                    // A kick that fits is the last one tried. Above the layout all is open sky.
                    let stays_inside = Packed::rectangle(WIDTH, Packed::<N>::ROWS - up.max(0));
                    sources = sources & stays_inside & !self.fits[to].moved(-right, -up);
                });
                let _ = sources;
            });
            let new = arrivals & self.fits[to] & !self.reached[to];
            self.reached[to] = self.reached[to] | new;
            gained = gained | new;
        });
        !gained.is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resting(&self, state: usize) -> Packed<N> {
        self.fits[state] & !self.fits[state].moved(0, 1)
    }

    /// The reached positions with the shape of `state`, in whichever state.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reached_alike(&self, state: usize) -> Packed<N> {
        self.reached[state] | self.reached[(state + Self::GEOMETRY.distinct_states) % 4]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_complete(&self) -> bool {
        let mut missing = Packed::EMPTY;
        unrolled!(for state in [0, 1, 2, 3] {
            missing = missing | self.resting(state) & !self.reached_alike(state);
        });
        missing.is_empty()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn placements(&self) -> SrsPlacements {
        let mut words = [[0; MAX_WORDS]; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            if state < Self::GEOMETRY.distinct_states {
                let placements = self.resting(state) & self.reached_alike(state);
                words[state][..N].copy_from_slice(&placements.0);
            }
        });
        SrsPlacements { words, words_used: N as i32 }
    }
}
