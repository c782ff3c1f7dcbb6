use super::Features;

/// A linear evaluator: a weight for each of the [`Features`]. Higher scores are better.
///
/// The presets' weights are in hundredths. Only their ratios matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Weights(pub(super) [i32; 8]);

macro_rules! accessors {
    ($($index:literal: $builder:ident, $getter:ident => $feature:ident,)*) => {$(
        #[doc = concat!("Sets the weight of [this feature](Features::", stringify!($feature), ").")]
        #[must_use]
        pub const fn $builder(mut self, weight: i32) -> Self {
            self.0[$index] = weight;
            self
        }

        #[doc = concat!("The weight of [this feature](Features::", stringify!($feature), ").")]
        #[must_use]
        pub const fn $getter(&self) -> i32 {
            self.0[$index]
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

    accessors! {
        0: with_landing_height, landing_height => double_landing_height,
        1: with_eroded_cells, eroded_cells => eroded_cells,
        2: with_row_transitions, row_transitions => row_transitions,
        3: with_column_transitions, column_transitions => column_transitions,
        4: with_holes, holes => holes,
        5: with_wells, wells => wells,
        6: with_hole_depth, hole_depth => hole_depth,
        7: with_rows_with_holes, rows_with_holes => rows_with_holes,
    }

    /// Twice the weighted sum, so that a landing height of half a row counts exactly.
    #[inline]
    #[must_use]
    pub fn score(&self, features: &Features) -> i64 {
        let term = |index: usize| i64::from(self.0[index]) * i64::from(features.0[index]);
        (1..8)
            .map(term)
            .fold(0, i64::wrapping_add)
            .wrapping_mul(2)
            .wrapping_add(term(0))
    }

    /// Whether row transitions, wells and the details of holes can only lower a score.
    #[inline]
    pub(super) const fn never_rewards_roughness(&self) -> bool {
        matches!(self.0, [_, _, ..=0, _, _, ..=0, ..=0, ..=0])
    }

    /// Whether hole depth or rows with holes, which are slower to measure, count.
    #[inline]
    pub(super) const fn needs_hole_details(&self) -> bool {
        !matches!(self.0, [.., 0, 0])
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::BCTS
    }
}
