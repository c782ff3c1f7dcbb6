//! Edits a save and mends its checksum, to reach the checks behind it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn load_with<T: DeserializeOwned>(
    original: &impl Serialize,
    edits: &[(&str, Value)],
) -> Result<T, String> {
    let mut saved = json!(original);
    for (path, value) in edits {
        *saved["data"].pointer_mut(path).expect(path) = value.clone();
    }
    let load =
        |saved: &Value| serde_json::from_value(saved.clone()).map_err(|error| error.to_string());
    // The refusal tells which checksum the edited data has.
    let refusal = load(&saved).err().expect("the edit is noticed");
    let checksum: u32 = refusal
        .split(' ')
        .find_map(|word| word.trim_end_matches(',').parse().ok())
        .expect(&refusal);
    saved["checksum"] = json!(checksum);
    load(&saved)
}
