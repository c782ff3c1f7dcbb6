use std::time::Duration;

use blockfall::{Action, BlockState, BlockType, Size};
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::App;
use crate::keys::{Command, command};
use crate::options::Options;
use crate::replay::{Recorder, Replay};
use crate::session::{Input, Preset, Setup};
use crate::terminal::Terminal;

const SECOND: Duration = Duration::from_secs(1);
const VERSION_1: &str = include_str!("../../tests/data/replay_v1.txt");

fn app(preset: Preset, is_bot: bool) -> App<'static> {
    App::playing(Setup::new(preset, None, 7).unwrap(), is_bot)
}

fn shown(app: &App) -> String {
    app.draw((80, 24), false).text()
}

/// The bot for a while, a restart, and then held buttons.
fn played(preset: Preset) -> App<'static> {
    let mut app = app(preset, true);
    app.pass(SECOND);
    app.take(Input::Restart);
    app.pass(15 * SECOND);
    for input in [
        Input::Press(Action::MoveLeft),
        Input::Press(Action::MoveDown),
        Input::Release(Action::MoveLeft),
    ] {
        app.session.input(input);
        app.session.advance_to(app.session.clock + SECOND / 3);
    }
    app
}

#[test]
fn a_recording_replays_to_the_same_game_at_any_frame_rate() {
    for preset in [Preset::Classic, Preset::Guideline, Preset::Nes] {
        let app = played(preset);
        assert!(app.session.game.lines() > 0);
        let replay: Replay = Replay::of(&app.session).to_string().parse().unwrap();
        assert_eq!(replay.verify().unwrap().game, app.session.game);
        let mut watched = App::watching(&replay);
        while watched.time_until_next().is_some() {
            watched.pass(SECOND / 7);
        }
        assert_eq!(watched.session.game, app.session.game);
        assert!(shown(&watched).contains("End of replay"));
    }
}

#[test]
fn a_version_1_replay_opens_as_people_store_it() {
    let text = VERSION_1.replace('\r', "");
    for stored in [
        text.clone(),
        text.replace('\n', "\r"),
        format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n")),
    ] {
        let replay: Replay = stored.parse().unwrap();
        assert!(replay.verify().is_ok());
        assert_eq!(replay.to_string(), text);
    }
}

#[test]
fn a_damaged_replay_says_what_is_wrong() {
    let cases = [
        ("blockfall-replay 1", "blockfall-replay 2", "version \"2\""),
        ("blockfall-replay 1", "hello", "not a replay"),
        ("rules guideline", "rules modern", "line 2: the rules are"),
        ("level 1", "level 0", "levels start at 1"),
        ("seed 7", "seed -7", "line 4: \"-7\""),
        ("seed 7", "seed 8", "does not end as recorded"),
        ("tap drop", "tap dance", "\"dance\" is not a button"),
        ("\nend ", "\n5 restart\nend ", "goes backward"),
        (
            "\nend ",
            "\nend 99999999999 0 0 0\nend ",
            "more after the end",
        ),
    ];
    for (from, to, message) in cases {
        let error = VERSION_1
            .replacen(from, to, 1)
            .parse::<Replay>()
            .and_then(|replay| replay.verify().map(drop))
            .unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    for len in (0..VERSION_1.len() - 2).step_by(7) {
        assert!(
            VERSION_1[..len]
                .parse::<Replay>()
                .and_then(|replay| replay.verify().map(drop))
                .is_err()
        );
    }
}

#[test]
fn recording_replaces_a_file_only_once_it_has_succeeded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    std::fs::write(&path, "precious").unwrap();
    drop(Recorder::create(&path).unwrap());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    assert!(
        Recorder::create(folder.path()).is_err()
            && Recorder::create(&path.join("under_a_file")).is_err()
    );

    let replay = VERSION_1.parse().unwrap();
    Recorder::create(&path).unwrap().save(&replay).unwrap();
    assert_eq!(Replay::load(&path), Ok(replay));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    std::fs::File::create(&path)
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    assert!(Replay::load(&path).unwrap_err().contains("too large"));
}

#[test]
fn a_t_spin_double_is_called_out_and_animated() {
    let mut app = app(Preset::Guideline, false);
    app.session
        .game
        .load_stack("...#......\n###...####\n####.#####")
        .unwrap();
    app.session
        .game
        .set_block(Size::GUIDELINE.block_at(BlockType::T, BlockState::Left, 4, 17))
        .unwrap();
    app.take(Input::Tap(Action::Rotate));
    app.take(Input::Tap(Action::HardDrop));
    assert!(shown(&app).contains("T-spin double"));
    assert_eq!(shown(&app).matches("▒▒").count(), 20);
    app.pass(app.time_until_next().unwrap());
    assert_eq!(shown(&app).matches("▒▒").count(), 16);
    app.pass(2 * SECOND);
    assert!(!shown(&app).contains("T-spin"));
}

#[test]
fn a_finished_game_says_so_and_sleeps() {
    let mut app = app(Preset::Classic, false);
    app.pass(1000 * SECOND);
    assert!(shown(&app).contains("Game over") && app.time_until_next().is_none());
    assert!(app.draw((40, 10), true).text().contains("Window too small"));
    app.draw((0, 0), true);
}

#[test]
fn keys_are_presses_only_where_releases_will_follow() {
    let key = |kind| KeyEvent::new_with_kind(KeyCode::Left, KeyModifiers::NONE, kind);
    assert_eq!(
        command(key(KeyEventKind::Press), false),
        Some(Command::Play(Input::Tap(Action::MoveLeft)))
    );
    assert_eq!(
        command(key(KeyEventKind::Press), true),
        Some(Command::Play(Input::Press(Action::MoveLeft)))
    );
    assert_eq!(command(key(KeyEventKind::Repeat), true), None);
}

#[test]
fn bad_options_are_named() {
    let cases = [
        ("--level x", "--level"),
        ("--seed -1", "--seed"),
        ("--rules tgm", "tgm"),
        ("--level 0", "start at 1"),
        ("--replay f --bot", "no other option"),
        ("--fast", "--fast"),
    ];
    for (arguments, message) in cases {
        let error = Options::parse(lexopt::Parser::from_args(arguments.split(' '))).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
#[ignore = "needs a terminal: .ci/terminal runs it and looks at what is left"]
#[should_panic = "on purpose"]
fn panics_with_the_terminal_open() {
    let _terminal = Terminal::open().unwrap();
    panic!("on purpose");
}
