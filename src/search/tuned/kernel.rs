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
use super::spins::{BySpin, Corners, with_immobile_spins};
use super::{is_in_open_sky, turns};
use crate::rules::SpinRule;
use crate::search::found::{Found, PackedSets, Placements, Tuned, corner_of};
use crate::search::packed::{MAX_WORDS, Packed, WIDTH, unrolled};
use crate::{Block, BlockType, Board, Rules, Spin};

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

    pub fn search<'a>(board: &'a Board, start: &Block, rules: &'a Rules) -> Placements<'a> {
        let lowest_row = board.total_rows() - 1 + Self::FLOOR_ROWS as u8;
        let (filled, seed) = if const { N == MAX_WORDS } {
            pack_tall(board, start, rules, Self::FLOOR_ROWS)
        } else {
            (Self::pack_low(board), None)
        };
        let mut flood = Self::slide_from_start(filled, seed, rules.half_turns);
        let mut has_turned = false;
        if const { Self::SHAPES > 1 } && Self::has_more_to_reach(&flood) {
            // A copy is lent, so that the flood of a clean stack can stay in registers.
            let mut turned = flood;
            has_turned = turned.spread_by_turning(Self::turns(rules), Self::TYPE);
            flood.unreached = turned.unreached;
        }

        let placements = Self::placements(&flood);
        let count = Packed::count_unstacked(&placements);
        let corners =
            if const { matches!(Self::TYPE, BlockType::T) } && rules.spins != SpinRule::Off {
                Corners::of(filled, &placements)
            } else {
                None
            };
        // Nothing but a turn can bring a block to where it is immobile.
        let immobile_spin = rules.spins.immobile_spin(Self::TYPE);
        let may_be_immobile = immobile_spin != Spin::None && has_turned;
        if corners.is_none() && !may_be_immobile {
            let tuned = Tuned {
                unspun: PackedSets::of(&placements, lowest_row),
                spun: None,
                count,
                count_with_spins: count,
            };
            return Placements::of(board, start, rules, Found::Tuned(tuned));
        }
        // Copies again, for the same reason.
        let (lent, lent_placements) = (flood, placements);
        if const { !matches!(Self::TYPE, BlockType::T) } {
            let (flood, placements) = (&lent, &lent_placements);
            return with_immobile_spins(board, start, rules, flood, placements, count, lowest_row);
        }
        let mut by_spin = BySpin::new(placements);
        if may_be_immobile {
            by_spin.mark_immobile(&lent, immobile_spin);
        }
        if let Some(corners) = &corners {
            by_spin.mark_corners(&lent, corners, Self::turns(rules), seed.as_ref());
        }
        by_spin.placements(board, start, rules, count, lowest_row)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack_low(board: &Board) -> Packed<N> {
        let count = (Packed::<N>::ROWS - Self::FLOOR_ROWS) as usize;
        let rows = board.rows().lowest(board.total_rows(), count);
        Packed::from_rows(Self::FLOOR_ROWS as usize, |height| rows[count - 1 - height])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turns(rules: &Rules) -> &'static Turns<N> {
        // An O never turns, and so has no entry. It is the last type, and `% 6` lets it compile.
        const { assert!(BlockType::O as usize == 6) };
        debug_assert!(rules.rotation.built_in.is_some() && Self::TYPE != BlockType::O);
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
                let blocked = Self::blocked_by::<state, false>(filled);
                let reached = match seed {
                    None => !Self::blocked_by::<state, true>(shadows),
                    Some(seed) if seed.state % Self::SHAPES == state => seed.position,
                    Some(_) => Packed::EMPTY,
                };
                let is_thin = const { Shape::ALL[KIND][state].width == 1 };
                flood.blocked[state] = blocked;
                flood.unreached[state] = slide(reached, !(blocked | reached), is_thin);
            } else {
                flood.blocked[state] = flood.blocked[state % Self::SHAPES];
                flood.unreached[state] = flood.unreached[state % Self::SHAPES];
            }
        });
        if let Some(seed) = seed.filter(|_| Self::SHAPES == 2) {
            // The other state with the seed's shape has not been reached.
            let twin = (seed.state + 2) % 4;
            flood.unreached[twin] = !flood.blocked[twin];
        }
        flood
    }

    /// The positions where a cell of the block is on one of `cells` or in a wall. Shadows reach
    /// down to the floor, so among them only the block's lowest cell in each column matters.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_by<const STATE: usize, const ARE_SHADOWS: bool>(cells: Packed<N>) -> Packed<N> {
        let mut blocked = const { Packed::outside(WIDTH + 1 - Shape::ALL[KIND][STATE].width) };
        unrolled!(for cell in [0, 1, 2, 3] {
            if const { !ARE_SHADOWS || Shape::ALL[KIND][STATE].is_lowest(cell) } {
                blocked = blocked | cells.seen_from(const { Shape::ALL[KIND][STATE].cells[cell] });
            }
        });
        blocked
    }

    /// Whether turning could find anything. A T's spins depend on every position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has_more_to_reach(flood: &Flood<N>) -> bool {
        let [a, b, c, d] = flood.unreached;
        if const { Self::SHAPES == 4 } {
            !(a | b | c | d).is_empty()
        } else {
            flood.misses_a_placement()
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
                placements[state] = blocked.moved(0, 1) & !(blocked | missed);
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
    let row_at = |height: usize| board.rows().get((floor - 1 - height as i32).max(highest));
    let (x, y) = corner_of(*start, (floor - 1 + floor_rows) as u8);
    let seed = (!is_free).then(|| Seed {
        state: start.state as usize,
        position: Packed::single(x, y),
    });
    (Packed::from_rows(floor_rows as usize, row_at), seed)
}
