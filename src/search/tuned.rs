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
const MAX_ROWS: usize = MAX_WORDS * SLOTS as usize;

/// With this many empty rows on top, no kick off the stack meets the ceiling, and the board has all
/// the rows that a kernel packs.
const HEADROOM: u8 = 7;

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
    let (top, height) = (board.stack_top(), board.stack_height());
    let box_end = start
        .row
        .wrapping_add(BOX_ENDS[start.kind as usize][start.state as usize].into());
    let applies = IS_AVAILABLE
        && rules.rotation.is_plain_srs
        && !rules.half_turns
        && i32::from(board.width()) == WIDTH
        // With its whole SRS box above the stack, a block can get to every state and column.
        && box_end <= top.into()
        && top >= HEADROOM
        && !board.hit_test(start);
    if applies {
        *SEARCHES[start.kind as usize].get(usize::from(height))?
    } else {
        None
    }
}

/// For each type and state, how far below a [`Block`]'s row its SRS box ends.
static BOX_ENDS: [[i8; 4]; 7] = {
    let mut ends = [[0; 4]; 7];
    let mut index = 0;
    while index < 28 {
        let kind = BlockType::ALL[index / 4];
        ends[index / 4][index % 4] =
            box_size(kind) as i8 - RotationSystem::SRS.of(kind).box_offsets[index % 4].0;
        index += 1;
    }
    ends
};

/// For each type and stack height, the search with the fewest words that covers it.
static SEARCHES: [[Option<Search>; MAX_ROWS]; 7] = [
    searches::<0>(),
    searches::<1>(),
    searches::<2>(),
    searches::<3>(),
    searches::<4>(),
    searches::<5>(),
    searches::<6>(),
];

const fn searches<const KIND: usize>() -> [Option<Search>; MAX_ROWS] {
    let by_words: [Search; MAX_WORDS] = [
        search::<KIND, 1>,
        search::<KIND, 2>,
        search::<KIND, 3>,
        search::<KIND, 4>,
    ];
    let kind = BlockType::ALL[KIND];
    // The last row needed is that of the highest position from which a turn can meet the stack.
    let extra_rows = (floor_rows(kind) + box_size(kind) - 3) as usize;
    let mut by_height = [None; MAX_ROWS];
    let mut height = 0;
    while height + extra_rows < MAX_ROWS {
        by_height[height] = Some(by_words[(height + extra_rows) / SLOTS as usize]);
        height += 1;
    }
    by_height
}

const fn box_size(kind: BlockType) -> i32 {
    match kind {
        BlockType::I => 4,
        _ => 3,
    }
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
    let mut words = [[0; MAX_WORDS]; 4];
    for (words, set) in words.iter_mut().zip(&placements) {
        words[..N].copy_from_slice(&set.0);
    }
    let found = TunedPlacements {
        words,
        words_used: N as u8,
        count: Packed::count_unstacked(&placements),
    };
    Placements::of(board, *start, rules, Found::Tuned(found))
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;
    use crate::board::Size;

    /// The general search gives the same answers, so no other test would notice it taking over.
    #[test]
    fn it_serves_guideline_games_until_the_stack_nears_the_top() {
        let (mut board, rules) = (Board::with_size(Size::GUIDELINE), Rules::GUIDELINE);
        for height in 0..=18 {
            for kind in BlockType::ALL {
                let search = search_for(&board, rules.spawn(kind), &rules);
                assert!(search.is_some(), "{kind} over {height} rows");
            }
            board.push_up(0);
        }
    }
}
