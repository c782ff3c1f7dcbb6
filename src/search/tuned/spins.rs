//! Sorting placements by their spins, from a flood that is done.
//!
//! Only the spins of a T with three corners depend on the way in. Any other spin is of a block
//! that is immobile, which can only have turned there.

use super::flood::{Flood, Turns};
use super::geometry::Shape;
use super::kernel::Seed;
use crate::search::found::{Found, PackedSets, Placements, Tuned};
use crate::search::packed::{Packed, WIDTH, unrolled};
use crate::{Block, BlockType, Board, Rules, Spin};

/// For each state, the placements that can lock with each spin.
pub(super) struct BySpin<const N: usize> {
    none: [Packed<N>; 4],
    mini: [Packed<N>; 4],
    full: [Packed<N>; 4],
}

impl<const N: usize> BySpin<N> {
    /// No placement spins yet.
    #[inline]
    pub fn new(placements: [Packed<N>; 4]) -> Self {
        Self {
            none: placements,
            mini: [Packed::EMPTY; 4],
            full: [Packed::EMPTY; 4],
        }
    }

    /// Gives `spin` to each placement that has no room to its left, to its right or above it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mark_immobile(&mut self, flood: &Flood<N>, spin: Spin) {
        unrolled!(for state in [0, 1, 2, 3] {
            let immobile = self.none[state] & !(!flood.blocked[state]).stepped(true);
            self.none[state] = self.none[state] ^ immobile;
            match spin {
                Spin::Mini => self.mini[state] = immobile,
                _ => self.full[state] = immobile,
            }
        });
    }

    /// Sorts anew the placements of a T that have three corners, by the moves that lead to them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mark_corners(
        &mut self,
        flood: &Flood<N>,
        corners: &Corners<N>,
        turns: &Turns<N>,
        seed: Option<&Seed<N>>,
    ) {
        unrolled!(for state in [0, 1, 2, 3] {
            let (cornered, in_front) = (corners.three[state], corners.both_in_front[state]);
            if !cornered.is_empty() {
                let mut unturned = flood.reached(state).stepped(false);
                if let Some(seed) = seed.filter(|seed| seed.state == state) {
                    unturned = unturned | seed.position;
                }
                let tried = turns[state](flood);
                let by_others = cornered & tried.by_others();
                self.none[state] = self.none[state] & !cornered | cornered & unturned;
                self.mini[state] = self.mini[state] & !cornered | by_others & !in_front;
                self.full[state] = by_others & in_front | cornered & tried.by_fifth_kick();
            }
        });
    }

    /// The result of a search that found `count` placements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn placements<'a>(
        &self,
        board: &'a Board,
        start: &Block,
        rules: &'a Rules,
        count: u16,
        lowest_row: u8,
    ) -> Placements<'a> {
        let Self { none, mini, full } = self;
        let mut twice = [Packed::EMPTY; 4];
        let mut thrice = [Packed::EMPTY; 4];
        unrolled!(for state in [0, 1, 2, 3] {
            twice[state] = none[state] & (mini[state] | full[state]) | mini[state] & full[state];
            thrice[state] = none[state] & mini[state] & full[state];
        });
        let mut count_with_spins = count + Packed::count_unstacked(&twice);
        if !(thrice[0] | thrice[1] | thrice[2] | thrice[3]).is_empty() {
            count_with_spins += Packed::count_unstacked(&thrice);
        }
        let tuned = Tuned {
            unspun: PackedSets::of(none, lowest_row),
            spun: Some([
                PackedSets::of(mini, lowest_row),
                PackedSets::of(full, lowest_row),
            ]),
            count,
            count_with_spins,
        };
        Placements::of(board, start, rules, Found::Tuned(tuned))
    }
}

/// The result of a search for a type other than T. All six share this code.
#[inline(never)]
pub(super) fn with_immobile_spins<'a, const N: usize>(
    board: &'a Board,
    start: &Block,
    rules: &'a Rules,
    flood: &Flood<N>,
    placements: &[Packed<N>; 4],
    count: u16,
    lowest_row: u8,
) -> Placements<'a> {
    let mut by_spin = BySpin::new(*placements);
    by_spin.mark_immobile(flood, rules.spins.immobile_spin(start.kind));
    by_spin.placements(board, start, rules, count, lowest_row)
}

/// For each state, positions of a T by which of the cells diagonal to its centre are filled.
///
/// ```text
/// a # b    Here a and b are in front, beside the stem.
/// # # #
/// c . d
/// ```
pub(super) struct Corners<const N: usize> {
    /// The placements that have at least three.
    three: [Packed<N>; 4],
    both_in_front: [Packed<N>; 4],
}

impl<const N: usize> Corners<N> {
    /// `None` unless one of the T's `placements` has three.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(filled: Packed<N>, placements: &[Packed<N>; 4]) -> Option<Self> {
        // Seen from the T's centre. The walls count as filled.
        let left_wall = const { Packed::columns(0, 1) };
        let right_wall = const { Packed::columns(WIDTH - 1, WIDTH) };
        let a = filled.seen_from((-1, 1)) | left_wall;
        let b = filled.seen_from((1, 1)) | right_wall;
        let c = filled.seen_from((-1, -1)) | left_wall;
        let d = filled.seen_from((1, -1)) | right_wall;
        let has_three = a & b & (c | d) | c & d & (a | b);

        let mut three = *placements;
        unrolled!(for state in [0, 1, 2, 3] {
            three[state] = three[state] & has_three.seen_from(const { T[state].centre });
        });
        if (three[0] | three[1] | three[2] | three[3]).is_empty() {
            return None;
        }
        let mut both_in_front = [c & d, a & c, a & b, b & d];
        unrolled!(for state in [0, 1, 2, 3] {
            both_in_front[state] = both_in_front[state].seen_from(const { T[state].centre });
        });
        Some(Self {
            three,
            both_in_front,
        })
    }
}

const T: [Shape; 4] = Shape::ALL[BlockType::T as usize];
