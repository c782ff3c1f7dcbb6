use super::Features;
use crate::board::Board;
use crate::piece::Block;

/// A linear evaluator: a weight for each of the [`Features`]. Higher scores are better.
///
/// The presets' weights are in hundredths. Only their ratios matter.
///
/// ```
/// use blockfall::search::{Placements, Weights};
/// use blockfall::{BlockType, Board, Rules};
///
/// let (board, rules) = (Board::new(), Rules::CLASSIC);
/// let weights = Weights::DELLACHERIE.with_holes(-700);
/// let best = Placements::new(&board, rules.spawn(BlockType::I), &rules)
///     .into_iter()
///     .max_by_key(|&block| weights.evaluate(&board, block));
/// assert_eq!(best.map(|block| block.preview_size()), Some((4, 1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Weights([i32; 8]);

macro_rules! builders {
    ($($index:literal: $builder:ident => $feature:ident,)*) => {$(
        #[doc = concat!("Sets the weight of [this feature](Features::", stringify!($feature), ").")]
        #[must_use]
        pub const fn $builder(mut self, weight: i32) -> Self {
            self.0[$index] = weight;
            self
        }
    )*};
}

impl Weights {
    /// All weights zero, to build your own from.
    pub const ZERO: Self = Self([0; 8]);
    /// Pierre Dellacherie's controller.
    pub const DELLACHERIE: Self = Self([-100, 100, -100, -100, -400, -100, 0, 0]);
    /// Thiery and Scherrer's BCTS controller, which lasts longer.
    pub const BCTS: Self = Self([-1263, 660, -922, -1977, -1308, -1049, -161, -2404]);

    builders! {
        0: with_landing_height => double_landing_height,
        1: with_eroded_cells => eroded_cells,
        2: with_row_transitions => row_transitions,
        3: with_column_transitions => column_transitions,
        4: with_holes => holes,
        5: with_wells => wells,
        6: with_hole_depth => hole_depth,
        7: with_rows_with_holes => rows_with_holes,
    }

    /// Twice the weighted sum, so that a landing height of half a row counts exactly.
    #[inline]
    #[must_use]
    pub fn score(&self, features: &Features) -> i64 {
        let mut terms = self
            .0
            .iter()
            .zip(features.0)
            .map(|(&weight, value)| i64::from(weight) * i64::from(value));
        let landing = terms.next().unwrap_or(0);
        terms
            .fold(0, i64::wrapping_add)
            .wrapping_mul(2)
            .wrapping_add(landing)
    }

    /// The [`score`](Self::score) for locking `block` on `board`; `None` if it does not fit.
    #[inline]
    #[must_use]
    pub fn evaluate(&self, board: &Board, block: Block) -> Option<i64> {
        if board.hit_test(block) {
            return None;
        }
        Some(self.score(&match self.0 {
            [.., 0, 0] => Features::measure::<false>(board, block),
            _ => Features::measure::<true>(board, block),
        }))
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::BCTS
    }
}
