//! The tuned search: plain SRS on ten columns, for a block that starts above the stack.

use super::geometry::floor_rows;
use super::kernel::Kernel;
use super::packed::{MARGIN, Packed, SLOTS, WIDTH};
use super::placements::{Found, Placements, Search};
use crate::board::Board;
use crate::piece::{Block, BlockState, BlockType};
use crate::rules::{RotationSystem, Rules};

/// The kernels are built for 64-bit words, and would fill a microcontroller's flash.
const IS_AVAILABLE: bool = cfg!(any(target_pointer_width = "64", target_family = "wasm"));

const MAX_WORDS: usize = 4;

/// The placements as the kernel leaves them: a [`Packed`] set for each distinct state.
#[derive(Clone, Debug)]
pub(super) struct TunedPlacements {
    words: [[u64; MAX_WORDS]; 4],
    words_used: u8,
    pub count: u16,
}

impl TunedPlacements {
    /// One bit for each word that holds a placement.
    #[inline]
    pub fn occupied_words(&self) -> u16 {
        self.words
            .as_flattened()
            .iter()
            .rfold(0, |bits, &word| 2 * bits + u16::from(word != 0))
    }

    /// Removes a placement, and returns it for a board whose floor is this row.
    #[inline]
    pub fn pop(&mut self, occupied_words: &mut u16, kind: BlockType, floor: u8) -> Option<Block> {
        let index = occupied_words.trailing_zeros() as usize;
        let word = self.words.as_flattened_mut().get_mut(index)?;
        let bit = word.trailing_zeros().wrapping_sub(MARGIN as u32) as u8;
        *word &= word.wrapping_sub(1);
        // Without a branch: where one word ends is as good as random.
        *occupied_words &= occupied_words.wrapping_sub(u16::from(*word == 0));

        let (slot, x) = (i32::from(bit) / WIDTH, i32::from(bit) % WIDTH);
        let y = slot * i32::from(self.words_used) + (index % MAX_WORDS) as i32 - floor_rows(kind);
        let state = BlockState::from_bits((index / MAX_WORDS) as u32);
        let corner = Block::new(kind, state, i32::from(floor) - 1 - y, x + 1);
        Some(corner.moved(
            -i32::from(corner.bounds().bottom),
            -i32::from(corner.bounds().left),
        ))
    }
}

/// The kernel for this position; `None` if it is one for the general search.
#[inline]
pub(super) fn search_for(board: &Board, start: Block, rules: &Rules) -> Option<Search> {
    let (height, floor) = (
        i32::from(board.stack_height()),
        i32::from(board.total_rows()),
    );
    let box_size = if start.kind == BlockType::I { 4 } else { 3 };
    let box_offset = RotationSystem::SRS.of(start.kind).box_offsets[start.state as usize].0;
    let box_end = start.row.wrapping_add(box_size - i32::from(box_offset));
    // The highest position from which a turn can meet the stack is the last row needed.
    let last_word = (floor_rows(start.kind) + height + box_size - 3) / SLOTS;
    let applies = IS_AVAILABLE
            && rules.rotation.is_plain_srs
            && !rules.half_turns
            && i32::from(board.width()) == WIDTH
            && !board.hit_test(start)
            // With its whole SRS box above the stack, a block can get to every state and column.
            && box_end <= floor - height
            // No kick off the stack meets the ceiling, and the board has all the rows to pack.
            && height + 6 <= floor
            && (last_word + 1) * SLOTS <= floor;
    applies.then(|| Some(SEARCHES.get(last_word as usize)?[start.kind as usize]))?
}

static SEARCHES: [[Search; 7]; MAX_WORDS] = [
    searches::<1>(),
    searches::<2>(),
    searches::<3>(),
    searches::<4>(),
];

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

fn search<'a, const KIND: usize, const N: usize>(
    board: &'a Board,
    start: &Block,
    rules: &'a Rules,
) -> Placements<'a> {
    let floor_rows = Kernel::<KIND, N>::FLOOR_ROWS;
    let rows = board.rows().lowest(
        board.total_rows(),
        (Packed::<N>::ROWS - floor_rows) as usize,
    );
    let placements = Kernel::<KIND, N>::placements(Packed::from_rows(rows, floor_rows));
    let found = TunedPlacements {
        words: placements
            .map(|set| core::array::from_fn(|word| set.0.get(word).copied().unwrap_or(0))),
        words_used: N as u8,
        count: placements
            .into_iter()
            .map(Packed::count_unstacked)
            .sum::<u32>() as u16,
    };
    Placements::of(board, *start, rules, Found::Tuned(found))
}
