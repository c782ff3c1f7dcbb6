//! Version 1 of [`Weights`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::save::sealed::{open_v1, seal};
use crate::search::Weights;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Weights", deny_unknown_fields)]
struct Fields {
    landing_height: i32,
    eroded_cells: i32,
    row_transitions: i32,
    column_transitions: i32,
    holes: i32,
    wells: i32,
    hole_depth: i32,
    rows_with_holes: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct WeightsV1(#[serde(with = "Fields")] Weights);

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(1, &WeightsV1(*self), serializer)
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open_v1(deserializer, |WeightsV1(weights)| Ok(weights))
    }
}
