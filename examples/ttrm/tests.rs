//! The matches of `tests/data/ttrm` were played by a program that pressed keys in Triangle, which
//! is another engine. Their `results`, with the last `stack`, are Triangle's.

use std::fs;

use blockfall::rules::Clear;
use blockfall::{Cell, Spin};
use serde_json::{Value, json};

use super::*;
use crate::network::Network;
use crate::options::Options;

const MATCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/ttrm");
const FIRST: &str = "/replay/rounds/0/0/replay";
/// What Triangle makes of `season_2`.
const TABLE: &str = "\
round=0 player=0 pieces=39 lines=13 holds=8 attack=3 sent=1 cleared=2
round=0 player=1 pieces=50 lines=13 holds=9 attack=14 sent=14 cleared=0
";

fn text_of(name: &str) -> String {
    fs::read_to_string(format!("{MATCHES}/{name}.ttrm")).unwrap()
}

fn json_of(name: &str) -> Value {
    serde_json::from_str(&text_of(name)).unwrap()
}

/// A match whose first player's replay has other values, each at its path.
fn changed(changes: &[(&str, Value)]) -> String {
    let mut file = json_of("season_2");
    for (path, value) in changes {
        let (parent, name) = path.rsplit_once('/').unwrap();
        file.pointer_mut(&format!("{FIRST}{parent}")).unwrap()[name] = value.clone();
    }
    file.to_string()
}

/// What the program prints for a file, and its error.
fn ttrm(flags: &str, contents: impl AsRef<[u8]>) -> (String, Option<String>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    let arguments = flags.split_whitespace().chain(file.path().to_str());
    let mut out = Vec::new();
    let result = run(lexopt::Parser::from_args(arguments), &mut out);
    let error = result.err().map(|error| error.to_string());
    (String::from_utf8(out).unwrap(), error)
}

#[track_caller]
fn assert_refused(flags: &str, contents: impl AsRef<[u8]>, cause: &str) {
    let (out, error) = ttrm(flags, contents);
    let error = error.expect(cause);
    assert!(error.contains(cause) && error.len() < 600, "{error}");
    assert_eq!(out, "");
}

fn key(frame: u32, kind: &str, key: &str) -> Value {
    json!({"frame": frame, "type": kind, "data": {"key": key, "subframe": 0}})
}

fn garbage(frame: u32, kind: &str, id: u32, rows: u32) -> Value {
    let data = json!({"type": "garbage", "iid": id, "ackiid": 0, "amt": rows});
    json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": data}})
}

#[test]
fn each_round_ends_with_the_figures_and_the_stack_that_triangle_has() {
    let mut count = 0;
    for entry in fs::read_dir(MATCHES).unwrap() {
        let path = entry.unwrap().path();
        let json: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        for (index, recording) in file::read(&path).unwrap()[0].iter().enumerate() {
            let played = Player::after(recording, ()).unwrap();
            assert_eq!(Some(played.figures), recording.recorded, "{path:?}");
            let stack = played.game.stack().to_string();
            let results = &json["replay"]["rounds"][0][index]["replay"]["results"];
            assert_eq!(
                json!(Vec::from_iter(stack.lines())),
                results["stack"],
                "{path:?}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 8);
}

#[test]
fn results_are_only_compared_with() {
    let (table, error) = ttrm("--table", text_of("season_2"));
    assert_eq!((table.as_str(), error), (TABLE, None));

    let without = changed(&[("/results", Value::Null)]);
    assert_eq!(ttrm("--table", &without), (table.clone(), None));
    assert!(ttrm("", &without).0.contains("no results to compare"));

    for figure in [
        "piecesplaced",
        "lines",
        "holds",
        "garbage/attack",
        "garbage/sent",
        "garbage/cleared",
    ] {
        let wrong = changed(&[(&format!("/results/stats/{figure}"), json!(999))]);
        let error = Some("1 of 2 player-rounds did not end as recorded".to_owned());
        assert_eq!(ttrm("--table", &wrong), (table.clone(), error));
    }
    let wrong = changed(&[("/results/stats/lines", json!(999))]);
    let (summary, error) = ttrm("", &wrong);
    assert!(summary.contains("NOT as recorded") && summary.contains("lines=999"));
    assert!(error.is_some() && ttrm("--fumen", &wrong).1.is_some());
}

#[test]
fn the_summary_has_rates_and_finesse_faults() {
    // Two blocks in two seconds. The first goes left and right again for nothing.
    let presses = ["moveLeft", "moveRight", "hardDrop", "moveLeft", "hardDrop"];
    let taps = (0..)
        .zip(presses)
        .flat_map(|(frame, name)| ["keydown", "keyup"].map(|kind| key(frame, kind, name)));
    let file = changed(&[
        ("/events", taps.collect()),
        ("/frames", json!(120)),
        ("/results", Value::Null),
    ]);
    let summary = ttrm("", file).0;
    let words = Vec::from_iter(summary.lines().nth(1).unwrap().split_whitespace());
    assert_eq!(
        words[..12].join(" "),
        "0 0 left 1.00 0.0 0 0 0 0 0 1 alive,"
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    // These have their keys sorted, so each event's data comes before its type.
    let pretty = serde_json::to_string_pretty(&json_of("season_2")).unwrap();
    let mut events = json_of("season_2").pointer(FIRST).unwrap()["events"].clone();
    events.as_array_mut().unwrap().extend([
        json!({"frame": 0, "type": "end", "data": {"key": [1]}}),
        json!({"frame": 0, "type": "strategy"}),
        json!({"frame": 0, "type": "ige", "data": {"type": "kev", "data": "hello"}}),
    ]);
    for text in [
        format!("\u{FEFF}{}\r\n", pretty.replace('\n', "\r\n")),
        text_of("season_2").replace("keydown", "key\\u0064own"),
        changed(&[
            ("/events", events),
            ("/options/boardskin", json!("generic")),
        ]),
    ] {
        assert_eq!(ttrm("--table", text), (TABLE.to_owned(), None));
    }
}

#[test]
fn a_fumen_has_a_page_for_each_lock_and_ends_with_the_stack() {
    let json = json_of("season_2");
    let results = &json["replay"]["rounds"][0][1]["replay"]["results"];
    let (text, error) = ttrm("--fumen --player 1", text_of("season_2"));
    assert_eq!(error, None);
    let fumen = fumen::read(&text).unwrap();
    assert_eq!(fumen.page_count(), results["stats"]["piecesplaced"]);
    assert!(fumen.pages().all(|page| page.quiz().is_some()));

    let end = fumen.pages().last().unwrap().next_page();
    let rows = end
        .rows_from_floor()
        .rev()
        .filter(|row| *row != [Cell::Empty; 10]);
    let letter = |cell| match cell {
        Cell::Locked(kind) => kind.letter(),
        Cell::Garbage => '#',
        _ => '.',
    };
    let stack: Value = rows.map(|row| String::from_iter(row.map(letter))).collect();
    assert_eq!(stack, results["stack"]);
}

#[test]
fn a_stack_that_is_too_high_for_a_fumen_loses_its_top() {
    // The first block goes to the wall, where 24 rows lift it without ending the game.
    let left = ["keydown", "keyup"]
        .repeat(5)
        .into_iter()
        .map(|kind| key(0, kind, "moveLeft"));
    let mut events = Vec::from_iter(left);
    events.extend([
        garbage(0, "interaction", 1, 21),
        garbage(0, "interaction_confirm", 1, 21),
    ]);
    events.push(key(0, "keydown", "rotateCW"));
    events.extend((30..40).map(|frame| key(frame, "keydown", "hardDrop")));
    let file = changed(&[
        ("/events", json!(events)),
        ("/options/garbagecap", json!(21)),
        ("/results", Value::Null),
    ]);
    let (text, error) = ttrm("--fumen", file);
    assert_eq!(error, None);
    let last = fumen::read(&text).unwrap().pages().last().unwrap();
    assert_ne!(last.rows_from_floor().last(), Some([Cell::Empty; 10]));
}

#[test]
fn other_versions_and_options_are_refused_by_name() {
    for (path, value, cause) in [
        ("/options/version", json!(18), "replay's version is 18"),
        (
            "/options/kickset",
            json!("ARS"),
            "kickset = \"ARS\" is not played",
        ),
        ("/options/boardwidth", json!(4), "boardwidth = 4"),
        (
            "/options/garbageabsolutecap",
            json!(12),
            "garbageabsolutecap",
        ),
        ("/options/messiness_nosame", json!(true), "messiness_nosame"),
        (
            "/options/spinbonuses",
            json!("stupid"),
            "spinbonuses = \"stupid\"",
        ),
        ("/options/bagtype", json!("x".repeat(9999)), "bagtype"),
        ("/options/hasgarbage", json!(false), "hasgarbage = false"),
        ("/options/receivemultiplier", json!(2), "receivemultiplier"),
        ("/options/cancelmultiplier", json!(2), "cancelmultiplier"),
        ("/options/allclear_charges", json!(true), "allclear_charges"),
        ("/options/map", json!("__##"), "map"),
        ("/options/survivalmode", json!("layer"), "survivalmode"),
        ("/options/masterlevels", json!(true), "masterlevels"),
        ("/options/levels", json!(true), "levels"),
        ("/options/of_next_year", json!(0), "of_next_year"),
        ("/options/handling/nudge", json!(1), "nudge"),
        ("/options/g", json!(-1), "option g is -1"),
        ("/options/seed", json!("one"), "option seed"),
        ("/options/handling/sdf", json!(0), "option sdf"),
    ] {
        assert_refused("--table", changed(&[(path, value)]), cause);
    }
    for name in [
        "nolockout",
        "hasgarbage",
        "allclear_b2b_sends",
        "allclear_b2b_dupes",
    ] {
        let mut file = json_of("season_2");
        let options = &mut file.pointer_mut(FIRST).unwrap()["options"];
        options.as_object_mut().unwrap().remove(name);
        assert_refused("", file.to_string(), &format!("{name} is missing"));
    }
    let dated = |time: &str| {
        let mut file = json_of("season_2");
        file["ts"] = json!(time);
        file.to_string()
    };
    assert_refused("", dated("2025-05-05T23:59:59.000Z"), "before 2025-05-06");
    assert_eq!(ttrm("", dated("2025-05-06T00:00:00.000Z")).1, None);
    let other_layout = changed(&[("/options/version", json!(20)), ("/events", json!("AAAA"))]);
    assert_refused("", other_layout, "replay's version is 20");
    assert_refused("", r#"{"version": 2, "games": []}"#, "file's version is 2");
    assert_refused(
        "",
        r#"{"ismulti": true, "data": []}"#,
        "file has no version",
    );
}

#[test]
fn damage_is_named() {
    let whole = text_of("season_2");
    assert_refused("", &whole[..whole.len() / 2], "EOF");
    assert_refused("", "", "not a sound TETR.IO replay");
    assert_refused("", b"\xFF\xFE{\0", "not UTF-8");
    assert_refused(
        "",
        r#"{"version": 1, "replay": {"rounds": []}}"#,
        "no rounds",
    );
    assert_refused(
        "",
        r#"{"version": 1, "replay": {"rounds": [[]]}}"#,
        "0 players",
    );
    let message = |data| json!({"frame": 0, "type": "ige", "data": data});
    let late = json!({"frame": 0, "type": "keyup", "data": {"key": "hold", "subframe": 1}});
    for (events, cause) in [
        (json!([key(0, "keydown", "jump")]), "`jump`"),
        (
            json!([key(5, "keydown", "hold"), key(4, "keyup", "hold")]),
            "frame 4 follows one of frame 5",
        ),
        (json!([late]), "subframe 1.0"),
        (json!([{"frame": 0, "type": "warp"}]), "`warp`"),
        (json!([message(json!({"type": "custom"}))]), "\"custom\""),
        (
            json!([message(
                json!({"type": "interaction", "data": {"type": "gift"}})
            )]),
            "\"gift\"",
        ),
        (
            json!([{"frame": 0, "type": "keyup"}]),
            "a key and a subframe",
        ),
        (json!([{"frame": -1, "type": "end"}]), "-1"),
    ] {
        assert_refused("", changed(&[("/events", events)]), cause);
    }
}

/// The figures of the first player.
fn first_line(file: impl AsRef<[u8]>) -> String {
    let (table, error) = ttrm("--table", file);
    assert_eq!(error, None);
    table.lines().next().unwrap().into()
}

#[test]
fn a_league_loser_plays_the_last_frame_in_full() {
    let pieces = |mode: &str, reason: &str| {
        // At 20G and with no lock time, a piece locks by itself in each frame.
        let end = json!({"frame": 2, "type": "end", "data": {"gameoverreason": reason}});
        let file = changed(&[
            ("/options/g", json!(40)),
            ("/options/locktime", json!(0)),
            ("/events", json!([end])),
            ("/frames", json!(2)),
            ("/results", Value::Null),
        ]);
        first_line(file.replacen('{', &format!("{{\"gamemode\":{mode},"), 1))
    };
    assert!(pieces("\"league\"", "topout").contains("pieces=3 "));
    assert!(pieces("\"league\"", "winner").contains("pieces=2 "));
    assert!(pieces("null", "topout").contains("pieces=2 "));
}

/// A game alone, in which each key is pressed in a frame of its own.
fn alone(options: Value, keys: &[&str], frames: u32) -> String {
    let mut all = json!({
        "version": 19, "seed": 1, "nolockout": true, "can_retry": true,
        "handling": {"das": 10, "arr": 2, "sdf": 6},
    });
    let more = options.as_object().unwrap().clone();
    all.as_object_mut().unwrap().extend(more);
    let taps = (0..).zip(keys);
    let events =
        taps.flat_map(|(frame, name)| ["keydown", "keyup"].map(|kind| key(frame, kind, name)));
    let replay = json!({"options": all, "frames": frames, "events": Vec::from_iter(events)});
    json!({"version": 1, "users": [{"username": "solo"}], "replay": replay}).to_string()
}

fn play_alone(text: &str) -> Player<()> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    Player::after(&file::read(file.path()).unwrap()[0][0], ()).unwrap()
}

#[test]
fn league_does_not_count_a_hold_that_tops_out() {
    let mut ended_by_hold = 0;
    for seed in 1..60 {
        let file = |keys: &[&str]| alone(json!({"seed": seed}), keys, keys.len() as u32);
        let pieces = play_alone(&file(&["hardDrop"; 30])).figures.pieces;
        let mut keys = vec!["hardDrop"; pieces as usize - 1];
        keys.push("hold");
        let played = play_alone(&file(&keys).replacen('{', "{\"gamemode\":\"league\",", 1));
        assert_eq!(played.figures.holds, u64::from(!played.game.is_over()));
        assert_eq!(play_alone(&file(&keys)).figures.holds, 1);
        ended_by_hold += u32::from(played.game.is_over());
    }
    assert!(ended_by_hold > 0);
}

#[test]
fn a_game_alone_is_played_to_its_objective() {
    let summary = ttrm("", alone(json!({}), &["hardDrop"; 3], 60)).0;
    assert!(summary.contains("solo") && summary.contains(" 3.00 ") && summary.contains("alive"));

    let timed = json!({"objective_type": "timed", "objective_time": 50});
    let played = play_alone(&alone(timed, &["hardDrop"; 9], 60));
    assert_eq!((played.frame, played.ending()), (3, Some("finished")));

    // The second player of this match clears thirteen lines, and gets no garbage.
    let mut replay = json_of("season_2")["replay"]["rounds"][0][1]["replay"].take();
    replay["events"]
        .as_array_mut()
        .unwrap()
        .retain(|event| event["type"] != "ige");
    replay["results"].take();
    replay["options"]["hasgarbage"] = json!(false);
    replay["options"]["objective_type"] = json!("lines");
    replay["options"]["objective_count"] = json!(4);
    let played = play_alone(&json!({"version": 1, "replay": replay}).to_string());
    assert_eq!(
        (played.ending(), played.figures.attack),
        (Some("finished"), 0)
    );
    assert!((4..8).contains(&played.figures.lines));

    assert_refused("", alone(json!({"zenith": true}), &[], 1), "zenith");
    assert_refused(
        "",
        alone(json!({"objective_type": "garbage"}), &[], 1),
        "objective_type",
    );
}

#[test]
fn no_szo_sends_those_pieces_to_the_back_of_the_first_bag() {
    let queue = |no_szo| {
        let options = json!({"seed": 1_366_895_827, "no_szo": no_szo});
        let game = play_alone(&alone(options, &[], 0)).game;
        let blocks = game.block().into_iter().chain(game.previews());
        String::from_iter(blocks.map(|block| block.kind.letter()))
    };
    assert_eq!([false, true].map(queue), ["OZTLSI", "TLSIJO"]);
}

#[test]
fn the_levels_of_blitz_take_3_5_and_7_lines_and_raise_gravity() {
    let options = json!({"levels": true, "levelspeed": 0.42, "levelgbase": 0.65});
    let played = play_alone(&alone(options, &[], 0));
    assert_eq!(played.gravity.value, 1.0 / 60.0);
    let gravity = |lines| played.options.levels.unwrap().gravity_after(lines);
    let steps = (1..=15).filter(|&lines| gravity(lines) > gravity(lines - 1));
    assert_eq!(Vec::from_iter(steps), [3, 8, 15]);
    assert!((gravity(3) * 60.0 * 0.643 - 1.0).abs() < 1e-9);
}

#[test]
fn wrong_flags_are_named() {
    for (flags, cause) in [
        ("--fumen --round 1", "no round 1: the last is 0"),
        ("--fumen --player 2", "no player 2"),
        ("--table --round 0", "--round goes with"),
        ("--table --watch", "only one"),
    ] {
        assert_refused(flags, text_of("season_2"), cause);
    }
}

#[test]
fn no_file_runs_without_end() {
    assert_refused("", changed(&[("/frames", json!(u32::MAX))]), "24 hours");
    let flood = (0..2000).map(|id| garbage(0, "interaction", id, u32::MAX));
    assert_refused(
        "--table",
        changed(&[("/events", flood.collect())]),
        "1000 attacks",
    );

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(65 << 20).unwrap();
    assert!(file::read(huge.path()).is_err_and(|error| error.contains("64 MiB")));

    let extreme = [
        ("/options/g", json!(1e9)),
        ("/options/handling/arr", json!(1e-300)),
        ("/results", Value::Null),
    ];
    assert_eq!(ttrm("--table", changed(&extreme)).1, None);
}

#[test]
fn text_from_a_file_does_not_reach_the_terminal_as_commands() {
    let named = text_of("season_2").replace("\"left\"", "\"\\u001B[2J\\n\\u202E\"");
    let option = changed(&[("/options/board\u{1B}[2J", json!(1))]);
    for text in [ttrm("", named).0, ttrm("", option).1.unwrap()] {
        assert!(
            text.contains("\u{FFFD}[2J") && !text.contains(['\u{1B}', '\u{202E}']),
            "{text}"
        );
    }
}

#[test]
fn options_of_attack_reach_the_library() {
    let options = |more: Value| {
        let mut all =
            json!({"seed": 1, "nolockout": true, "handling": {"das": 10, "arr": 2, "sdf": 6}});
        let all = all.as_object_mut().unwrap();
        all.extend(more.as_object().unwrap().clone());
        Options::read(all, true).unwrap()
    };
    let rows = |more, clear| options(more).rules.attack().rows(clear);
    let quad = Clear::new(4, Spin::None);
    assert_eq!(rows(json!({}), quad.with_chain(3)), 5);
    assert_eq!(rows(json!({"b2bchaining": true}), quad.with_chain(3)), 6);
    assert_eq!(rows(json!({}), quad.with_perfect_clear(true)), 14);
    assert_eq!(
        rows(
            json!({"allclear_garbage": 5}),
            quad.with_perfect_clear(true)
        ),
        9
    );

    // A sum that is a hair under 1.25 sends a row less.
    let attack = |multiplier| {
        options(json!({}))
            .rules_with(multiplier)
            .attack_at(quad, blockfall::rules::FRAME)
    };
    assert_eq!([1.25 - 1e-13, 1.25].map(|it| attack(it).rows()), [4, 5]);
}

#[test]
fn attacks_that_cross_cancel_unless_they_were_acknowledged() {
    let mut network = Network::new(1);
    [2, 3, 4].into_iter().for_each(|rows| network.send(rows));
    assert_eq!(network.cross(5, 1), 0);
    assert_eq!(network.cross(5, 1), 3);
    assert_eq!(network.cross(5, 1), 5);
}
