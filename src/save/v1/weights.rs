//! Version 1 of [`Weights`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::save::sealed::{open_v1, seal};
use crate::search::Weights;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WeightsV1 {
    landing_height: i32,
    eroded_cells: i32,
    row_transitions: i32,
    column_transitions: i32,
    holes: i32,
    wells: i32,
    hole_depth: i32,
    rows_with_holes: i32,
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = WeightsV1 {
            landing_height: self.landing_height(),
            eroded_cells: self.eroded_cells(),
            row_transitions: self.row_transitions(),
            column_transitions: self.column_transitions(),
            holes: self.holes(),
            wells: self.wells(),
            hole_depth: self.hole_depth(),
            rows_with_holes: self.rows_with_holes(),
        };
        seal(1, &saved, serializer)
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open_v1(deserializer, |saved: WeightsV1| {
            Ok(Self::ZERO
                .with_landing_height(saved.landing_height)
                .with_eroded_cells(saved.eroded_cells)
                .with_row_transitions(saved.row_transitions)
                .with_column_transitions(saved.column_transitions)
                .with_holes(saved.holes)
                .with_wells(saved.wells)
                .with_hole_depth(saved.hole_depth)
                .with_rows_with_holes(saved.rows_with_holes))
        })
    }
}
