//! A save loads, shows what its release saw, and goes on as it did there. So does a new save of it.

use std::convert::Infallible;

use blockfall::Action::{self, *};
use blockfall::input::{Handling, Input, InputDriver, Session};
use blockfall::mode::ModeSession;
use blockfall::position::Position;
use blockfall::rand_core::{Rng, TryRng, utils};
use blockfall::save::{SaveRng, SavedGame, SavedMatch, SavedSession, SerdeRng};
use blockfall::search::Weights;
use blockfall::versus::{Inbox, Match, Side};
use blockfall::{Block, Board, Event, Pcg32, Rules, Tetris};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::view::{self, assert_shows, list, stored_name};
use super::{Brakes, Entry, check_all, own_tables, rules_in};
use crate::support::ms;

#[test]
fn saves_load_and_go_on() {
    check_all("saves.txt", |entry| match entry.kind {
        "game" => check_game::<Pcg32>(entry),
        "game with own rng" => check_game::<SerdeRng<OwnRng>>(entry),
        "session" => check_session(entry),
        "session with a mode" => check_mode_session(entry),
        "match" => check_match(entry),
        "rules" => {
            for rules in values::<Rules>(entry) {
                assert_eq!(rules, rules_in(entry.section("shows")));
            }
        }
        "handling" => {
            for handling in values::<Handling>(entry) {
                assert_eq!(handling, entry.section("shows").parse().unwrap());
            }
        }
        "driver" => {
            let (handling, down) = entry.section("shows").split_once('\n').unwrap();
            for driver in values::<InputDriver>(entry) {
                assert_eq!(*driver.handling(), handling.parse().unwrap());
                assert_eq!(view::of_driver(&driver), down);
            }
        }
        "board" => check_value::<Board>(entry, view::of_board),
        "weights" => check_value(entry, show_weights),
        "inbox" => check_value(entry, show_inbox),
        "position" => check_value(entry, show_position),
        "events" => check_list(entry, show_event, "\n"),
        "actions" => check_list::<Action>(entry, stored_name, " "),
        "blocks" => check_list::<Block>(entry, stored_name, " "),
        "inputs" => check_list::<Input>(entry, stored_name, " "),
        other => panic!("no test reads {other}"),
    });
}

const KEYS: [Action; 7] = [
    MoveLeft, Rotate, HardDrop, Hold, MoveRight, RotateBack, HardDrop,
];

/// How a session or a match goes on: inputs, each with the milliseconds that follow it. It is frozen, as
/// the releases played it. No two presses share a frame, so it does not depend on their order there.
fn script() -> Vec<(Option<Input>, u64)> {
    let mut script = vec![(None, 120)];
    script.extend(view::BUTTONS.map(|button| (Some(Input::Release(button)), 0)));
    script.push((None, 50));
    let presses = KEYS.map(|key| (key, 40, 160));
    for (key, down, up) in presses.into_iter().chain([(MoveDown, 900, 1500)]) {
        script.push((Some(Input::Press(key)), down));
        script.push((Some(Input::Release(key)), up));
    }
    script
}

fn check_game<R: Rng + SaveRng>(entry: &Entry) {
    let restore = |saved: SavedGame<R>| saved.restore(&own_tables()).unwrap();
    for mut game in games(entry, restore) {
        assert_eq!(*game.rules(), rules_in(entry.section("settings")));
        assert_shows(&view::of_game(&game), entry.section("shows"));
        for key in KEYS {
            game.update(ms(400));
            game.apply(key);
        }
        assert_shows(&view::of_game(&game), entry.section("later"));
    }
}

fn check_session(entry: &Entry) {
    let restore = |saved: SavedSession| saved.restore(&own_tables()).unwrap();
    for mut session in games(entry, restore) {
        assert_settings(&[&session], entry);
        assert_shows(&view::of_session(&session), entry.section("shows"));
        for (input, millis) in script() {
            if let Some(input) = input {
                session.apply(input);
            }
            session.update(ms(millis));
        }
        assert_shows(&view::of_session(&session), entry.section("later"));
    }
}

fn check_mode_session(entry: &Entry) {
    for mut both in values::<ModeSession<Brakes>>(entry) {
        assert_shows(&view::of_session(both.session()), entry.section("shows"));
        assert_eq!(format!("{:?}", both.mode()), entry.section("mode"));
        for (input, millis) in script() {
            input.inspect(|&input| _ = both.apply(input));
            both.update(ms(millis));
        }
        assert_shows(&view::of_session(both.session()), entry.section("later"));
    }
}

fn check_match(entry: &Entry) {
    let restore = |saved: SavedMatch| -> Match { saved.restore([&own_tables(); 2]).unwrap() };
    for mut versus in games(entry, restore) {
        assert_settings(&Side::BOTH.map(|side| versus.player(side)), entry);
        assert_shows(&view::of_match(&versus), entry.section("shows"));
        for (input, millis) in script() {
            if let Some(input) = input {
                versus.apply(Side::Left, input);
                versus.apply(Side::Right, input);
            }
            versus.update(ms(millis));
        }
        assert_shows(&view::of_match(&versus), entry.section("later"));
    }
}

fn assert_settings(players: &[&Session], entry: &Entry) {
    let mut lines = entry.section("settings").lines();
    for player in players {
        let (rules, handling) = (lines.next().unwrap(), lines.next().unwrap());
        assert_eq!(*player.game.rules(), rules_in(rules));
        assert_eq!(*player.driver.handling(), handling.parse().unwrap());
    }
}

fn check_value<T: Serialize + DeserializeOwned>(entry: &Entry, show: impl Fn(&T) -> String) {
    for value in values(entry) {
        assert_eq!(show(&value), entry.section("shows"));
    }
}

fn check_list<T: Serialize + DeserializeOwned>(entry: &Entry, show: fn(&T) -> String, gap: &str) {
    check_value(entry, |items: &Vec<T>| {
        Vec::from_iter(items.iter().map(show)).join(gap)
    });
}

/// Loads through `restore`, and also directly unless that needs the corpus's own tables.
fn games<S: DeserializeOwned, T: Serialize + DeserializeOwned>(
    entry: &Entry,
    restore: impl Fn(S) -> T,
) -> Vec<T> {
    let mut games = load_all(entry, restore);
    if !entry.section("settings").contains("=own") {
        games.extend(values(entry));
    }
    games
}

fn values<T: Serialize + DeserializeOwned>(entry: &Entry) -> Vec<T> {
    load_all(entry, |value| value)
}

/// The value from each stored format, and again after a new save in that format.
fn load_all<S: DeserializeOwned, T: Serialize>(entry: &Entry, restore: impl Fn(S) -> T) -> Vec<T> {
    let load = |line: &str| {
        let (format, text) = line.split_once(' ').unwrap();
        let bytes = match format {
            "json" => text.into(),
            _ => from_hex(text),
        };
        let loaded = restore(read(format, &bytes));
        [restore(read(format, &write(format, &loaded))), loaded]
    };
    entry.section("stored").lines().flat_map(load).collect()
}

fn from_hex(text: &str) -> Vec<u8> {
    let byte = |start| u8::from_str_radix(&text[start..start + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

fn read<T: DeserializeOwned>(format: &str, bytes: &[u8]) -> T {
    match format {
        "json" => serde_json::from_slice(bytes).unwrap(),
        "postcard" => postcard::from_bytes(bytes).unwrap(),
        "cbor" => ciborium::from_reader(bytes).unwrap(),
        "messagepack" => rmp_serde::from_slice(bytes).unwrap(),
        other => panic!("no test reads {other}"),
    }
}

fn write(format: &str, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    match format {
        "json" => serde_json::to_writer(&mut bytes, value).unwrap(),
        "postcard" => bytes = postcard::to_extend(value, bytes).unwrap(),
        "cbor" => ciborium::into_writer(value, &mut bytes).unwrap(),
        "messagepack" => rmp_serde::encode::write(&mut bytes, value).unwrap(),
        other => panic!("no test writes {other}"),
    }
    bytes
}

fn show_weights(weights: &Weights) -> String {
    let weights = [
        weights.landing_height(),
        weights.eroded_cells(),
        weights.row_transitions(),
        weights.column_transitions(),
        weights.holes(),
        weights.wells(),
        weights.hole_depth(),
        weights.rows_with_holes(),
    ];
    weights.map(|weight| weight.to_string()).join(" ")
}

/// Its holes show only when it delivers.
fn show_inbox(inbox: &Inbox) -> String {
    let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
    inbox.clone().deliver(&mut game);
    let attacks = view::attacks(&game);
    format!("backlog={} attacks={attacks}", inbox.backlog())
}

fn show_position(position: &Position) -> String {
    format!(
        "board={} held={} back_to_back={} clears_in_a_row={}",
        view::of_board(position.board()),
        list(position.held().map(|kind| kind.letter())),
        position.back_to_back(),
        position.combo().map_or(0, |count| count + 1),
    )
}

fn show_event(event: &Event) -> String {
    match *event {
        Event::Entered(block) => format!("entered {}", view::of_block(block)),
        Event::Moved(movement) => format!("moved {}", stored_name(&movement)),
        Event::Turned { to: Some(to), .. } => format!("turned to {}", view::of_block(to)),
        Event::Turned { turn, kicked, .. } => format!("turned {} {kicked}", stored_name(&turn)),
        Event::Landed => "landed".into(),
        Event::HardDropped {
            rows,
            from: Some(from),
            ..
        } => format!("hard_dropped {rows} from {}", view::of_block(from)),
        Event::HardDropped { rows, .. } => format!("hard_dropped {rows}"),
        Event::Held(kind) => format!("held {}", kind.letter()),
        Event::Locked(lock) => format!(
            "locked {} lines={} points={} attack={} sent={}",
            view::of_block(lock.block()),
            lock.lines(),
            lock.points(),
            lock.attack(),
            list(lock.packets()),
        ),
        Event::LevelUp(level) => format!("level_up {level}"),
        Event::Erased(rows) => format!("erased {}", list(rows.iter())),
        Event::GarbageRose { rows, hole, .. } => format!("garbage_rose {rows}@{hole}"),
        Event::GameOver(cause) => format!("game_over {}", stored_name(&cause)),
        Event::GarbageReady { rows, .. } => format!("garbage_ready {rows}"),
        Event::Edited(edit) => format!("edited {}", stored_name(&edit)),
        Event::GarbageQueued { rows, hole, .. } => format!("garbage_queued {rows}@{hole}"),
        Event::Replaced(block) => format!("replaced {}", view::of_block(block)),
        Event::Removed => "removed".into(),
        Event::HoldSet(kind) => format!("hold_set {}", list(kind.map(|kind| kind.letter()))),
        Event::Reset => "reset".into(),
        _ => "unknown".into(),
    }
}

/// A linear congruential generator, which stands for a user's own.
#[derive(Clone, Serialize, Deserialize)]
struct OwnRng(u64);

impl TryRng for OwnRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        Ok((self.0 >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
