//! Saves inside other people's formats and types, and the saves of more than a game.

use std::fmt::Debug;

use blockfall::input::*;
use blockfall::position::Position;
use blockfall::rules::*;
use blockfall::save::*;
use blockfall::versus::*;
use blockfall::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::forge;
use crate::support::*;

#[derive(Serialize, Deserialize, PartialEq, Debug)]
#[serde(tag = "type")]
enum Tagged<T> {
    Field { save: T },
    Whole(T),
}

#[derive(Serialize, Deserialize, PartialEq, Debug)]
#[serde(tag = "type", content = "save")]
enum Adjacent<T> {
    Save(T),
}

#[derive(Serialize, Deserialize, PartialEq, Debug)]
#[serde(untagged)]
enum Untagged<T> {
    Name(String),
    Save(T),
}

#[derive(Serialize, Deserialize, PartialEq, Debug)]
struct Flattened<T> {
    #[serde(flatten)]
    inner: T,
    slot: u8,
}

#[derive(Serialize, Deserialize, PartialEq, Debug)]
struct Field<T> {
    save: T,
}

trait Saved: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Saved for T {}

fn assert_loads<T: Saved>(value: T) {
    let mut cbor = Vec::new();
    ciborium::into_writer(&value, &mut cbor).unwrap();
    let copies: [T; 4] = [
        serde_json::from_slice(&serde_json::to_vec(&value).unwrap()).expect("JSON"),
        ciborium::from_reader(&cbor[..]).expect("CBOR"),
        rmp_serde::from_slice(&rmp_serde::to_vec(&value).unwrap()).expect("MessagePack"),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(&value).unwrap()).expect("with names"),
    ];
    for copy in copies {
        assert_eq!(copy, value);
    }
}

fn running_match(rules: [Rules; 2]) -> Match {
    let players = rules.map(|rules| {
        let mut session = Session::new(game(rules, ""), Handling::RESPONSIVE);
        clear_lines(&mut session.game, 4);
        session.game.raise_garbage(2, 3).unwrap();
        session.game.hold();
        session.apply(Input::Tap(Action::HardDrop));
        session.apply(Input::Garbage { rows: 2, hole: 1 });
        session.apply(Input::Press(Action::MoveLeft));
        session
    });
    Match::new(players, 5).with_messiness(30)
}

#[test]
fn saves_load_from_inside_enums_and_flattened_structs() {
    let versus = running_match([Rules::TETRA_LEAGUE, Rules::GUIDELINE]);
    let game = versus.player(Side::Left).game.clone();
    let all = || {
        (
            versus.clone(),
            *game.rules(),
            game.position(),
            CONTINUOUS_NES,
        )
    };
    assert_loads(all());
    assert_loads(Tagged::Field { save: all() });
    assert_loads(Adjacent::Save(all()));
    assert_loads(Untagged::Save(all()));
    let inner = Field { save: all() };
    assert_loads(Flattened { inner, slot: 1 });

    assert_loads(Tagged::Whole(game.clone()));
    assert_loads(Flattened {
        inner: game,
        slot: 1,
    });
}

#[test]
fn a_session_and_a_match_load_with_tables_of_ones_own() {
    let own = [2, 3].map(|rows| leak(AttackTable::GUIDELINE.with_back_to_back(rows)));
    let [left, right] = own.map(|table| Rules::GUIDELINE.with_attack(table));
    let missing = LoadError::MissingTable("attack table");

    let versus = running_match([left, right]);
    let saved = || serde_json::from_value::<SavedMatch>(json!(versus)).unwrap();
    assert_eq!(saved().restore([&left, &right]), Ok(versus.clone()));
    assert_eq!(saved().restore([&left; 2]), Err(missing));
    let error = serde_json::from_value::<Match>(json!(versus)).unwrap_err();
    assert_eq!(error.to_string(), missing.to_string());

    let session = versus.player(Side::Left);
    let saved = || serde_json::from_value::<SavedSession>(json!(session)).unwrap();
    assert_eq!(saved().restore(&left).as_ref(), Ok(session));
    assert_eq!(saved().restore(&right), Err(missing));
}

#[test]
fn a_match_with_any_byte_altered_is_refused() {
    let versus = running_match([Rules::GUIDELINE; 2]);
    let mut buffer = [0; 3 * MAX_POSTCARD_BYTES];
    let bytes = postcard::to_slice(&versus, &mut buffer).unwrap();
    assert_eq!(bytes.last(), Some(&30), "the messiness");
    for index in 0..bytes.len() {
        bytes[index] ^= 1;
        assert!(postcard::from_bytes::<Match>(bytes).is_err(), "{index}");
        bytes[index] ^= 1;
    }
    let mut saved = json!(versus);
    saved[2] = json!(0);
    let error = serde_json::from_value::<Match>(saved).unwrap_err();
    assert!(error.to_string().contains("messiness"), "{error}");
}

#[test]
fn a_position_keeps_its_garbage_rows_and_refuses_impossible_ones() {
    let versus = running_match([Rules::GUIDELINE; 2]);
    let position = versus.player(Side::Left).game.position();
    assert_eq!(json!(position)["data"]["garbage_rows"], json!([37, 38, 39]));
    super::assert_round_trips(position.with_combo(Some(6)));
    for row in [-1, 0, 40, 64] {
        let forged = forge::load_with::<Position>(&position, &[("/garbage_rows/0", json!(row))]);
        assert!(forged.unwrap_err().contains("garbage row"));
    }
}

#[test]
fn cells_of_one_block_stay_joined() {
    let mut game = game(Rules::GUIDELINE, "TTZ.......");
    for (kind, x) in [(BlockType::T, 3), (BlockType::O, 6), (BlockType::O, 8)] {
        game.merge(block_at(Size::GUIDELINE, kind, SPAWN, x, 0))
            .unwrap();
    }
    for copy in super::reloaded::<Tetris>(&game) {
        assert_eq!(copy, game);
        assert_eq!(
            json!(copy)["state"]["stack"],
            json!(["....T.O<O<", "TTZT+<^+^+"])
        );
    }
}

/// These files are never regenerated.
#[test]
fn files_with_joins_a_position_and_a_sealed_messiness_open() {
    let versus = running_match([Rules::GUIDELINE; 2]);
    let position = versus.player(Side::Left).game.position();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/saves/v2");
    let bytes = |extension| std::fs::read(format!("{folder}/joined.{extension}")).unwrap();
    let files: [(Match, Position); 2] = [
        serde_json::from_slice(&bytes("json")).unwrap(),
        postcard::from_bytes(&bytes("postcard")).unwrap(),
    ];
    for file in files {
        let stack = |versus: &Match| json!(versus)[0][0][0]["state"]["stack"].to_string();
        assert!(stack(&file.0).contains('<'));
        assert_eq!(stack(&file.0), stack(&versus));
        assert_eq!(file, (versus.clone(), position));
    }
}
