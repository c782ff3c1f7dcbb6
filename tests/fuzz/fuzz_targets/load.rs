//! Loading followed by play. A real save is damaged and its checksum mended, or the fuzzer would
//! never get past that.

#![no_main]

use arbitrary::{Result, Unstructured};
use blockfall::Tetris;
use blockfall_fuzz::{any_game, exercise};
use serde_json::{Value, json};

#[path = "../../suite/support/forge.rs"]
mod forge;

/// Walks down to one value, and gives its path and something of the same kind to put there.
fn any_edit(mut value: &Value, data: &mut Unstructured) -> Result<(String, Value)> {
    let mut path = String::new();
    loop {
        let children: Vec<_> = match value {
            Value::Object(fields) => fields
                .iter()
                .map(|(key, child)| (key.clone(), child))
                .collect(),
            Value::Array(items) => items
                .iter()
                .enumerate()
                .map(|(index, child)| (index.to_string(), child))
                .collect(),
            _ => Vec::new(),
        };
        let Ok((key, child)) = data.choose(&children) else {
            break;
        };
        (path, value) = (format!("{path}/{key}"), *child);
    }
    let words = [
        "I",
        "T",
        "Top",
        "Left",
        "End",
        "Nes",
        "Srs",
        "SevenBag",
        "Never",
        "##########",
        "TT..#.....",
    ];
    let edit = match value {
        Value::Bool(flag) => json!(!flag),
        Value::String(_) => json!(data.choose(&words)?),
        _ if data.arbitrary()? => json!(data.arbitrary::<i8>()?),
        _ => json!(u64::MAX >> data.int_in_range(0..=63)?),
    };
    Ok((path, edit))
}

fn run(data: &mut Unstructured) -> Result<()> {
    let mut game = any_game(data)?;
    let len = data.int_in_range(0..=40)?;
    exercise(&mut game, &mut Unstructured::new(data.bytes(len)?))?;
    let saved = json!(game);
    let edits = [
        any_edit(&saved["state"], data)?,
        any_edit(&saved["state"], data)?,
    ];
    let edits = edits
        .each_ref()
        .map(|(path, value)| (path.as_str(), value.clone()));
    forge::load_with::<Tetris>(&game, &edits).map_or(Ok(()), |mut game| exercise(&mut game, data))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = postcard::from_bytes::<Tetris>(bytes);
    _ = run(&mut Unstructured::new(bytes));
});
