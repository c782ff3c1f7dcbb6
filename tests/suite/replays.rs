use blockfall::input::*;
use blockfall::replay::*;
use blockfall::rules::*;
use blockfall::testing::Step;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

const VERSION_1: &str = include_str!("../data/replay_v1.txt");
const VERSION_2: &str = include_str!("../data/replay_v2.txt");
const VERSION_3: &str = include_str!("../data/replay_v3.txt");

fn verified(text: &str) -> Result<Session, ReplayError> {
    Replay::parse(text)?.verify()
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_recording_under_any_rules_plays_back_the_same_at_any_frame_rate(script in testing::scripts(), frame in 1..400u64) {
        let setup = Setup::new(script.rules, script.handling, script.seed);
        let (mut recorder, mut recorded, mut inputs) = (Recorder::new(setup, String::new()), Vec::new(), Vec::new());
        for step in script.steps {
            let hint = bot::Bot::default().hint(&recorder.session().game);
            let input = match (step, hint) {
                (Step::Input(input), _) => input,
                (Step::Bot, Some(hint)) => Input::Place(hint.placement(), Spin::None),
                (Step::Revive, _) => Input::Restart,
                _ => {
                    recorder.update_with(ms(frame) + NANO, |event| recorded.push(event));
                    continue;
                }
            };
            inputs.push(input);
            recorder.apply_with(input, |event| recorded.push(event));
        }
        let (end, text) = (recorder.session().clone(), recorder.finish()?);
        let replay = Replay::parse_with_tables(&text, &script.rules)?;
        prop_assert_eq!((replay.setup(), replay.verify()?), (&setup, end.clone()));
        prop_assert!(replay.inputs().map(|input| input.1).eq(inputs));
        let (mut playback, mut played) = (replay.play(), Vec::new());
        while let Some(wait) = playback.time_until_next() {
            playback.update_with(wait.max(ms(frame / 2)), |event| played.push(event));
        }
        prop_assert_eq!((playback.session(), played, playback.time()), (&end, recorded, replay.length()));
    }
}

#[test]
fn stored_replays_open_as_people_keep_them() {
    for (text, score) in [(VERSION_1, 146), (VERSION_2, 2350), (VERSION_3, 2350)] {
        let text = text.replace('\r', "");
        let indented = format!("\n\n  {}", text.replace('\n', " \t\n\n"));
        for stored in [
            text.replace('\n', "\r"),
            format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n")),
            indented,
            text.trim().into(),
        ] {
            assert_eq!(verified(&stored).map(|end| end.game.score()), Ok(score));
        }
    }
}

#[test]
fn an_old_replay_is_recorded_again_in_words() {
    let old = Replay::parse(VERSION_2).unwrap();
    let mut recorder = Recorder::new(*old.setup(), String::new());
    let mut now = ms(0);
    for (time, input) in old.inputs() {
        recorder.update(time - now);
        recorder.apply(input);
        now = time;
    }
    recorder.update(old.length() - now);
    let text = recorder.finish().unwrap();
    assert_eq!(
        text,
        VERSION_3.replace('\r', "").replace("replay 3", "replay 4")
    );
}

#[test]
fn a_damaged_replay_says_what_is_wrong() {
    let cases = [
        (VERSION_1, "replay 1", "replay 99", "version \"99\""),
        (VERSION_1, "blockfall-replay 1", "hello", "not a replay"),
        (
            VERSION_1,
            "rules guideline",
            "rules modern",
            "line 2: \"modern\" is not classic",
        ),
        (
            VERSION_1,
            "level 1",
            "level 0",
            "line 3: \"0\" is not a level",
        ),
        (VERSION_1, "seed 7", "seed -7", "line 4: \"-7\""),
        (VERSION_1, "seed 7", "seed 8", "does not end as recorded"),
        (
            VERSION_1,
            "tap drop",
            "tap \u{1B}dance",
            "\"\\u{1b}dance\" is not a button",
        ),
        (VERSION_1, "tap drop", "tap", "a button is missing"),
        (
            VERSION_1,
            "tap drop",
            "tap drop twice",
            "not the end of the line",
        ),
        (VERSION_1, "\nend ", "\n5 restart\nend ", "goes backward"),
        (
            VERSION_1,
            "\nend ",
            "\nend 99999999999 0 0 0\nend ",
            "more after the end",
        ),
        (
            VERSION_2,
            "rule hold 1",
            "rule wings 1",
            "\"wings\" is not a setting",
        ),
        (
            VERSION_2,
            "rule hold 1",
            "rule hold 2",
            "impossible value of hold",
        ),
        (
            VERSION_2,
            "rule previews 5",
            "rule previews 9",
            "0 to 6 previews",
        ),
        (
            VERSION_2,
            "rule gravity ",
            "rule gravity 1",
            "custom gravity curve",
        ),
        (VERSION_2, "rule clutch 1", "", "does not end as recorded"),
        (VERSION_3, " clutch=true", "", "does not end as recorded"),
        (
            VERSION_3,
            "rules classic",
            "rules guideline",
            "line 2: \"guideline\" is not classic",
        ),
        (
            VERSION_3,
            "classic",
            "classic tgm",
            "line 2: \"tgm\" is a preset",
        ),
        (
            VERSION_3,
            "previews=5",
            "previews=9",
            "line 2: previews takes a whole number from 0 to 6",
        ),
        (
            VERSION_3,
            "das=",
            "wings=",
            "line 3: \"wings\" is not a setting",
        ),
        (
            VERSION_3,
            "gravity=tetra_league",
            "gravity=custom:1234",
            "custom gravity curve",
        ),
    ];
    for (text, from, to, message) in cases {
        let error = verified(&text.replacen(from, to, 1))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
    for text in [VERSION_1, VERSION_2, VERSION_3] {
        assert!(
            (0..text.len() - 2)
                .step_by(7)
                .all(|len| verified(&text[..len]).is_err())
        );
    }
}

#[test]
fn a_writer_that_fails_loses_the_replay_but_not_the_game() {
    struct Small(usize);
    impl std::fmt::Write for Small {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0 = self.0.checked_sub(text.len()).ok_or(std::fmt::Error)?;
            Ok(())
        }
    }
    let mut recorder = Recorder::new(Setup::new(Rules::CLASSIC, Handling::MODERN, 1), Small(40));
    assert!((0..3).all(|_| recorder.apply(Input::Tap(Action::HardDrop))));
    assert!(recorder.session().game.blocks_locked() == 3 && recorder.finish().is_err());
}

/// These are compared between machines, so they never change.
#[test]
fn checksums_are_pinned() {
    let checksums = [
        Rules::CLASSIC,
        Rules::GUIDELINE,
        Rules::NES,
        Rules::TETRA_LEAGUE,
        Rules::TGM,
    ]
    .map(|rules| {
        let mut game = game(rules, "ZSLJITO#..");
        game.queue_garbage(2, 3).unwrap();
        game.rotate();
        game.update(ms(100));
        format!("{:016x}", game.checksum())
    });
    assert_eq!(
        checksums,
        [
            "a06e87dd2b1fb82f",
            "51c1a135cc0dcc9c",
            "ae6a468b62743163",
            "4b05fab877fd296f",
            "ffc222d8fad31d52"
        ]
    );
}

#[test]
fn a_checksum_notices_each_part_of_a_game() {
    let changes: [fn(&mut Tetris); 15] = [
        |_| {},
        |game| _ = game.move_left(),
        |game| game.update(NANO),
        |game| game.add_points(1),
        |game| game.set_level(2),
        |game| game.set_combo(Some(0)),
        |game| game.set_back_to_back(1),
        |game| game.set_held(Some(BlockType::Z)),
        |game| game.set_bag(&[]),
        |game| game.push_blocks(&[BlockType::Z]).unwrap(),
        |game| game.queue_garbage(1, 0).unwrap(),
        |game| game.queue_garbage(1, 1).unwrap(),
        |game| load(game, "Z........."),
        |game| _ = game.set_rng(Pcg32::new(1, 1)),
        |game| _ = game.set_rules(Rules::GUIDELINE.with_spins(SpinRule::All)),
    ];
    let checksum_after = |change: fn(&mut Tetris)| {
        let mut game = game(Rules::GUIDELINE, "#.........");
        change(&mut game);
        game.checksum()
    };
    assert_eq!(
        std::collections::BTreeSet::from(changes.map(checksum_after)).len(),
        changes.len()
    );
}

#[test]
fn one_lost_write_fails_the_recording_though_later_ones_succeed() {
    struct LosesTaps;
    impl std::fmt::Write for LosesTaps {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            (!text.contains("tap")).then_some(()).ok_or(std::fmt::Error)
        }
    }
    let recorder = || Recorder::new(Setup::new(Rules::CLASSIC, Handling::MODERN, 1), LosesTaps);
    let mut with_a_tap = recorder();
    with_a_tap.apply(Input::Tap(Action::HardDrop));
    assert!(recorder().finish().is_ok() && with_a_tap.finish().is_err());
}
