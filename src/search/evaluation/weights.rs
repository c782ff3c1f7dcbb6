use super::Features;

/// A linear evaluator: a weight for each of the [`Features`]. Higher scores are better.
///
/// The presets' weights are in hundredths. Only their ratios matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weights {
    pub(crate) landing_height: i32,
    pub(crate) eroded_cells: i32,
    pub(crate) row_transitions: i32,
    pub(crate) column_transitions: i32,
    pub(crate) holes: i32,
    pub(crate) wells: i32,
    pub(crate) hole_depth: i32,
    pub(crate) rows_with_holes: i32,
}

macro_rules! accessors {
    ($($builder:ident, $getter:ident => $feature:ident,)*) => {$(
        #[doc = concat!("Sets the weight of [this feature](Features::", stringify!($feature), ").")]
        #[must_use]
        pub const fn $builder(mut self, weight: i32) -> Self {
            self.$getter = weight;
            self
        }

        #[doc = concat!("The weight of [this feature](Features::", stringify!($feature), ").")]
        #[must_use]
        pub const fn $getter(&self) -> i32 {
            self.$getter
        }
    )*};
}

impl Weights {
    /// All weights zero, to build your own from.
    pub const ZERO: Self = Self {
        landing_height: 0,
        eroded_cells: 0,
        row_transitions: 0,
        column_transitions: 0,
        holes: 0,
        wells: 0,
        hole_depth: 0,
        rows_with_holes: 0,
    };
    /// Pierre Dellacherie's controller.
    pub const DELLACHERIE: Self = Self {
        landing_height: -100,
        eroded_cells: 100,
        row_transitions: -100,
        column_transitions: -100,
        holes: -400,
        wells: -100,
        hole_depth: 0,
        rows_with_holes: 0,
    };
    /// Thiery and Scherrer's BCTS controller, which lasts longer.
    pub const BCTS: Self = Self {
        landing_height: -1263,
        eroded_cells: 660,
        row_transitions: -922,
        column_transitions: -1977,
        holes: -1308,
        wells: -1049,
        hole_depth: -161,
        rows_with_holes: -2404,
    };

    accessors! {
        with_landing_height, landing_height => double_landing_height,
        with_eroded_cells, eroded_cells => eroded_cells,
        with_row_transitions, row_transitions => row_transitions,
        with_column_transitions, column_transitions => column_transitions,
        with_holes, holes => holes,
        with_wells, wells => wells,
        with_hole_depth, hole_depth => hole_depth,
        with_rows_with_holes, rows_with_holes => rows_with_holes,
    }

    /// Twice the weighted sum, so that a landing height of half a row counts exactly.
    #[inline]
    pub fn score(&self, features: &Features) -> i64 {
        let term = |weight: i32, feature: u32| i64::from(weight) * i64::from(feature);
        let whole = term(self.eroded_cells, features.eroded_cells)
            + term(self.row_transitions, features.row_transitions)
            + term(self.column_transitions, features.column_transitions)
            + term(self.holes, features.holes)
            + term(self.wells, features.wells)
            + term(self.hole_depth, features.hole_depth)
            + term(self.rows_with_holes, features.rows_with_holes);
        2 * whole + term(self.landing_height, features.double_landing_height)
    }

    /// Whether row transitions, wells and the details of holes can only lower a score.
    #[inline]
    pub(super) const fn never_rewards_roughness(&self) -> bool {
        self.row_transitions <= 0
            && self.wells <= 0
            && self.hole_depth <= 0
            && self.rows_with_holes <= 0
    }

    /// Whether hole depth or rows with holes, which are slower to measure, count.
    pub(super) const fn needs_hole_details(&self) -> bool {
        self.hole_depth != 0 || self.rows_with_holes != 0
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::BCTS
    }
}
