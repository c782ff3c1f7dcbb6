//! A *kernel* is the search for one type in `N` words. Each step works on all positions at once.
//!
//! Take an O beside an overhang. A position is marked at the block's bottom left cell.
//!
//! ```text
//! filled       blocked      in open sky   after sliding   placements
//! ..........   .........#   #########.    #########.      ..##......
//! ...#......   ..##.....#   ##..#####.    ##..#####.      ..........
//! ..........   ..##.....#   ##..#####.    ##..#####.      ##........
//! ##........   ##.......#   ....#####.    ..#######.      ..#######.
//! ```
//!
//! 1. A position is *blocked* if one of its four cells is filled or in a wall. That is the filled
//!    cells, shifted once for each cell of the block.
//! 2. A block that starts above the stack gets to every position that has nothing over it. Any
//!    other starts from its own position alone, the *seed*.
//! 3. From there it *slides* left, right and down until no new position is reached.
//! 4. If some position fits and is still unreached, the [flood](super::flood) turns and slides in
//!    turn. On a clean stack none is.
//! 5. The *placements* are the reached positions that have a blocked one under them.

use super::flood::{Flood, Turns, slide};
use super::geometry::{Margins, SYSTEMS, Shape};
use super::packed::{MAX_WORDS, Packed, WIDTH, unrolled};
use super::sets::{PackedSets, Tuned, corner_of};
use super::{is_in_open_sky, spins, turns};
use crate::board::Board;
use crate::piece::{Block, BlockType};
use crate::rules::{Rules, Spin, SpinRule};

/// The one position from which a search spreads, if the block is not in open sky.
#[derive(Clone, Copy)]
pub(super) struct Seed<const N: usize> {
    pub state: usize,
    pub position: Packed<N>,
}

pub(super) struct Kernel<const KIND: usize, const N: usize>;

impl<const KIND: usize, const N: usize> Kernel<KIND, N> {
    const TYPE: BlockType = BlockType::ALL[KIND];
    const SHAPES: usize = Self::TYPE.distinct_states().len();
    const FLOOR_ROWS: i32 = Margins::ALL[KIND].floor_rows;

    pub fn search(board: &Board, start: &Block, rules: &Rules) -> Tuned {
        let lowest_row = board.total_rows() - 1 + Self::FLOOR_ROWS as u8;
        let (filled, seed) = if const { N == MAX_WORDS } {
            pack_tall(board, start, rules, Self::FLOOR_ROWS)
        } else {
            (Self::pack_low(board), None)
        };
        let mut flood = Self::slide_from_start(filled, seed, rules.half_turns);
        let has_turned = const { Self::SHAPES > 1 } && Self::has_more_to_reach(&flood) && {
            let turns = Self::turns(rules);
            if const { matches!(Self::TYPE, BlockType::I) } {
                flood.spread_by_turning::<true>(turns)
            } else {
                flood.spread_by_turning::<false>(turns)
            }
        };

        let placements = Self::placements(&flood);
        let has_corners = const { matches!(Self::TYPE, BlockType::T) }
            && rules.spins != SpinRule::Off
            && spins::any_has_three_corners(filled, &placements);
        // Nothing but a turn can bring a block to where it is immobile.
        let immobile_spin = rules.spins.immobile_spin(Self::TYPE);
        let count = Packed::count_unstacked(&placements);
        let resting = PackedSets::of(&placements, lowest_row);
        if has_corners || has_turned && immobile_spin != Spin::None {
            let turns = has_corners.then(|| Self::turns(rules));
            return spins::sort(
                &flood,
                &placements,
                seed.as_ref(),
                turns,
                immobile_spin,
                lowest_row,
            );
        }
        Tuned {
            resting,
            count,
            by_spin: None,
            count_with_spins: count,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack_low(board: &Board) -> Packed<N> {
        let count = (Packed::<N>::ROWS - Self::FLOOR_ROWS) as usize;
        let rows = board.rows().lowest(board.total_rows(), count);
        Packed::from_rows(rows.iter().rev().copied(), Self::FLOOR_ROWS)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turns(rules: &Rules) -> &'static Turns<N> {
        debug_assert!(rules.rotation.built_in.is_some());
        let system = rules.rotation.built_in.map_or(0, |system| system as usize);
        &Tables::<N>::TURNS[system][KIND % 6]
    }

    /// Steps 1 to 3.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slide_from_start(filled: Packed<N>, seed: Option<Seed<N>>, half_turns: bool) -> Flood<N> {
        let mut flood = Flood {
            filled,
            blocked: [Packed::EMPTY; 4],
            unreached: [Packed::EMPTY; 4],
            half_turns,
        };
        let shadows = filled.with_shadows();
        unrolled!(for state in [0, 1, 2, 3] {
            if const { state < Self::SHAPES } {
                let blocked = Self::blocked_by::<state>(filled);
                let reached = match seed {
                    None => Self::blocked_by::<state>(shadows) ^ Packed::WHOLE,
                    Some(seed) if seed.state % Self::SHAPES == state => seed.position,
                    Some(_) => Packed::EMPTY,
                };
                let unreached = blocked ^ Packed::WHOLE ^ reached;
                flood.blocked[state] = blocked;
                flood.unreached[state] = if const { Shape::ALL[KIND][state].width == 1 } {
                    slide::<N, true>(reached, unreached)
                } else {
                    slide::<N, false>(reached, unreached)
                };
            } else {
                flood.blocked[state] = flood.blocked[state % Self::SHAPES];
                flood.unreached[state] = flood.unreached[state % Self::SHAPES];
            }
        });
        if let Some(seed) = seed.filter(|_| Self::SHAPES == 2) {
            // The other state with the seed's shape has not been reached.
            let twin = (seed.state + 2) % 4;
            flood.unreached[twin] = flood.blocked[twin] ^ Packed::WHOLE;
        }
        flood
    }

    /// The positions where a cell of the block is on one of `cells` or in a wall.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_by<const STATE: usize>(cells: Packed<N>) -> Packed<N> {
        let inside = const { Packed::columns(0, WIDTH + 1 - Shape::ALL[KIND][STATE].width) };
        let [a, b, c, d] = const { Shape::ALL[KIND][STATE].cells };
        inside ^ Packed::WHOLE
            | cells.seen_from(a)
            | cells.seen_from(b)
            | cells.seen_from(c)
            | cells.seen_from(d)
    }

    /// Whether turning could find anything. I, S and Z need only one of two alike states to get to a
    /// placement, while a T's spins depend on every position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has_more_to_reach(flood: &Flood<N>) -> bool {
        let [a, b, c, d] = flood.unreached;
        if const { Self::SHAPES == 4 } {
            !(a | b | c | d).is_empty()
        } else {
            !(a & c & flood.blocked[0].moved(0, 1) | b & d & flood.blocked[1].moved(0, 1))
                .is_empty()
        }
    }

    /// Step 5, for each distinct state.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn placements(flood: &Flood<N>) -> [Packed<N>; 4] {
        let mut placements = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            if const { state < Self::SHAPES } {
                let blocked = flood.blocked[state];
                let missed = flood.unreached[state] & flood.unreached[(state + Self::SHAPES) % 4];
                placements[state] = blocked.moved(0, 1) & Packed::WHOLE & !(blocked | missed);
            }
        });
        placements
    }
}

struct Tables<const N: usize>;

impl<const N: usize> Tables<N> {
    const TURNS: &[[Turns<N>; 6]; SYSTEMS.len()] = &turns::table();
}

/// The filled cells, and the seed unless the block is in open sky. With a seed, the ceiling is filled too.
#[inline(never)]
fn pack_tall<const N: usize>(
    board: &Board,
    start: &Block,
    rules: &Rules,
    floor_rows: i32,
) -> (Packed<N>, Option<Seed<N>>) {
    let is_free = is_in_open_sky(board, start, rules);
    let floor = i32::from(board.total_rows());
    let highest = if is_free { 0 } else { i32::MIN };
    let rows =
        (1..=Packed::<N>::ROWS).map(|height| board.rows().get((floor - height).max(highest)));
    let (x, y) = corner_of(*start, (floor - 1 + floor_rows) as u8);
    let seed = (!is_free).then(|| Seed {
        state: start.state as usize,
        position: Packed::single(x, y),
    });
    (Packed::from_rows(rows, floor_rows), seed)
}
