//! Edits a save and mends its checksum, to reach the checks behind it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn load_with<T: DeserializeOwned>(
    original: &impl Serialize,
    edits: &[(&str, Value)],
) -> Result<T, String> {
    let mut saved = json!(original);
    let data = if saved["version"] == 1 {
        "data"
    } else {
        "state"
    };
    for (path, value) in edits {
        let (parent, key) = path.rsplit_once('/').unwrap();
        match saved[data].pointer_mut(parent).expect(path) {
            Value::Array(items) => items[key.parse::<usize>().unwrap()] = value.clone(),
            fields => fields[key] = value.clone(),
        }
    }
    let load =
        |saved: &Value| serde_json::from_value(saved.clone()).map_err(|error| error.to_string());
    // A refusal for the checksum tells which one the edited data has.
    let checksum = |refusal: String| {
        refusal
            .split_once("checksum is ")?
            .1
            .split(',')
            .next()?
            .parse::<u32>()
            .ok()
    };
    if let Some(checksum) = load(&saved).err().and_then(checksum) {
        saved["checksum"] = json!(checksum);
    }
    load(&saved)
}
