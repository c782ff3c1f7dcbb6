//! Loading followed by play. A real save is damaged and its checksum mended, or the fuzzer would
//! never get past that.

#![no_main]

use arbitrary::{Result, Unstructured};
use blockfall::input::{Handling, InputDriver, Session};
use blockfall::save::SavedGame;
use blockfall::versus::{Inbox, Match};
use blockfall::{Rules, Tetris};
use blockfall_fuzz::{any_setup, choices_in, forge, host, must_pass};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const VERSION_1: [&str; 4] = [
    include_str!("../../data/saves/v1/clearing.json"),
    include_str!("../../data/saves/v1/entering.json"),
    include_str!("../../data/saves/v1/over.json"),
    include_str!("../../data/saves/v1/resting.json"),
];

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

/// What loads after one or two values of `saved` are changed.
fn damaged<T: DeserializeOwned>(saved: &Value, data: &mut Unstructured) -> Result<Option<T>> {
    let state = saved.get("state").unwrap_or(&saved["data"]);
    let edits = [any_edit(state, data)?, any_edit(state, data)?];
    let edits = (edits.each_ref()).map(|(path, value)| (path.as_str(), value.clone()));
    Ok(forge::load_with(saved, &edits[..data.int_in_range(1..=2)?]).ok())
}

fn run(mut data: Unstructured) -> Result<()> {
    let mut session = any_setup(&mut data)?.session();
    let len = 8 * data.int_in_range(0..=8)?;
    host::play(&mut session, &choices_in(data.bytes(len)?));
    let Session { game, driver } = &mut session;
    let loaded = match data.int_in_range(0..=7)? {
        0 => damaged::<Inbox>(&json!(Inbox::new(1)), &mut data)?.map(|mut inbox| {
            inbox.receive([3]);
            inbox.deliver(game);
        }),
        1 | 2 => damaged::<InputDriver>(&json!(driver), &mut data)?.map(|new| *driver = new),
        3 => {
            let saved: Value = serde_json::from_str(data.choose(&VERSION_1)?).unwrap();
            damaged::<Tetris>(&saved[0], &mut data)?.map(|new| *game = new)
        }
        _ => damaged::<SavedGame>(&json!(game), &mut data)?
            .and_then(|saved| saved.restore(game.rules()).ok())
            .map(|new| *game = new),
    };
    if loaded.is_some() {
        let choices = choices_in(data.take_rest());
        host::play(&mut session.clone(), &choices);
        // An old save can hold a block that floats at true 20G, and any change settles it.
        session.game.add_points(0);
        must_pass(
            host::check(session.clone(), &choices),
            &json!(session).to_string(),
        );
    }
    Ok(())
}

fn damage_gets_past_the_checksum() {
    let game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 0);
    let forged: Tetris = forge::load_with(&game, &[("/tally/score", json!(7))]).unwrap();
    assert_eq!(forged.score(), 7);
}

libfuzzer_sys::fuzz_target!(init: damage_gets_past_the_checksum(), |bytes: &[u8]| {
    _ = postcard::from_bytes::<Match>(bytes);
    _ = postcard::from_bytes::<Handling>(bytes);
    _ = run(Unstructured::new(bytes));
});
