use std::time::Duration;

use blockfall::input::Handling;
use blockfall::{Action, Rules};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::App;
use crate::files::{self, Destination};
use crate::keys::Command;
use crate::mode::Mode;
use crate::options::Options;
use crate::terminal::{KeysDown, Terminal};
use crate::watching::Recording;

const SECOND: Duration = Duration::from_secs(1);

fn options(arguments: &str) -> Result<Options, String> {
    let arguments = ["--seed", "7"]
        .into_iter()
        .filter(|_| !arguments.contains("--replay"))
        .chain(arguments.split_whitespace());
    Options::parse(lexopt::Parser::from_args(arguments))
        .map(Option::unwrap)
        .map_err(|error| error.to_string())
}

fn app(arguments: &str) -> App<'static> {
    let options = options(arguments).unwrap();
    App::new(Mode::new(&options, true).unwrap(), &options, true)
}

fn shown(app: &App) -> String {
    app.draw((80, 24), false).text()
}

fn press(app: &mut App, command: Command) {
    app.take(command, KeyEventKind::Press);
}

fn tap(app: &mut App, action: Action) {
    app.take(Command::Button(action), KeyEventKind::Press);
    app.take(Command::Button(action), KeyEventKind::Release);
}

#[test]
fn a_recording_replays_to_the_same_game_and_can_be_sought_in() {
    for preset in ["classic", "guideline", "nes", "league", "tgm"] {
        let mut app = app(&format!("--rules {preset} --mode dig --bot"));
        app.pass(SECOND);
        press(&mut app, Command::Restart);
        app.pass(11 * SECOND);
        assert!(
            app.mode.game().blocks_locked() > 2 && shown(&app).contains(preset),
            "{preset}"
        );
        let text = app.mode.recording().unwrap();
        let replay = Recording::parse(&text).unwrap();
        let mut watched = App::new(Mode::Watching(replay.play()), &options("").unwrap(), false);
        (0..3).for_each(|_| tap(&mut watched, Action::MoveRight));
        assert!(shown(&watched).contains("End of replay"));
        tap(&mut watched, Action::MoveLeft);
        assert!(watched.mode.game().blocks_locked() < app.mode.game().blocks_locked());
        while watched.time_until_next().is_some() {
            watched.pass(SECOND / 7);
        }
        assert_eq!(watched.mode.game(), app.mode.game());
    }
}

#[test]
fn nes_is_the_same_game_in_any_terminal_and_has_no_ghost() {
    let nes = options("--rules nes").unwrap();
    let setups = [true, false].map(|reports_releases| nes.setup(reports_releases).unwrap());
    assert_eq!(setups.map(|setup| setup.rules), [Rules::NES; 2]);
    assert_eq!(setups[0].handling, blockfall::input::Handling::NES);
    assert_eq!(
        ["nes", "tgm"].map(|rules| shown(&app(&format!("--rules {rules}"))).contains('░')),
        [false, true]
    );
}

#[test]
fn recording_replaces_a_file_only_once_it_has_succeeded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let earlier = app("").mode.recording().unwrap();
    std::fs::write(&path, &earlier).unwrap();
    let destination = Destination::check(&path).unwrap();
    assert_eq!(files::read(&path).unwrap(), earlier);
    for bad in [
        folder.path().into(),
        path.join("under_a_file"),
        folder.path().join("long".repeat(99)),
    ] {
        assert!(Destination::check(&bad).is_err());
    }
    destination.save("a replay").unwrap();
    assert_eq!(
        (
            files::read(&path).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("a replay", 1)
    );

    std::fs::File::create(&path)
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    assert!(
        files::read(&path)
            .unwrap_err()
            .to_string()
            .contains("too large")
    );
}

#[test]
fn a_file_that_is_no_replay_is_never_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let while_empty = Destination::check(file.path()).unwrap();
    for contents in [&b"guideline previews=3"[..], b"\xFF\xD8", b"\n"] {
        std::fs::write(&file, contents).unwrap();
        let refusal = Destination::check(file.path()).err().unwrap();
        assert!(refusal.contains("other than a replay"), "{refusal}");
        let message = while_empty.save("a replay").unwrap_err();
        assert_eq!(std::fs::read(&file).unwrap(), contents);
        let kept = message.split_once("is in ").unwrap().1;
        std::fs::remove_file(kept.trim_end_matches(" instead.")).unwrap();
    }
    let of_a_match = app("--versus casual").mode.recording().unwrap();
    std::fs::write(&file, of_a_match).unwrap();
    assert!(Destination::check(file.path()).is_ok());
}

#[test]
fn until_a_terminal_reports_a_release_its_presses_are_taps() {
    for preset in ["classic", "guideline", "nes", "league", "tgm"] {
        let options = options(&format!("--rules {preset}")).unwrap();
        let mut app = App::new(Mode::new(&options, true).unwrap(), &options, false);
        let start = app.mode.game().block().unwrap();
        for _ in 0..2 {
            press(&mut app, Command::Button(Action::MoveLeft));
            press(&mut app, Command::Button(Action::MoveDown));
            app.pass(SECOND / 3);
        }
        let block = app.mode.game().block().unwrap();
        assert_eq!(block.col, start.col - 2, "{preset}");
        assert!((2..=3).contains(&(block.row - start.row)), "{preset}");
    }
}

#[test]
fn a_direction_that_repeats_is_held_even_if_its_press_was_missed() {
    let mut app = app("--rules guideline");
    app.take(Command::Button(Action::HardDrop), KeyEventKind::Repeat);
    app.take(Command::Button(Action::MoveRight), KeyEventKind::Repeat);
    app.pass(SECOND / 2);
    assert!(!app.has_locked && !app.mode.game().clone().move_right());
}

#[test]
fn a_replay_that_cannot_be_written_in_the_end_is_kept_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let destination = Destination::check(&folder.path().join("game.txt")).unwrap();
    folder.close().unwrap();
    let message = destination.save("a replay").unwrap_err();
    let kept = message
        .split_once("is in ")
        .unwrap()
        .1
        .trim_end_matches(" instead.");
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "a replay");
    std::fs::remove_file(kept).unwrap();
}

#[cfg(unix)]
#[test]
fn recording_through_a_dangling_link_makes_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("target", &link).unwrap();
    Destination::check(&link).unwrap().save("a replay").unwrap();
    assert!(link.is_symlink() && folder.path().join("target").is_file());
}

#[test]
fn a_double_from_a_fumen_is_called_out_and_animated() {
    let mut app = app("--rules guideline --fumen v115@KhA8FeC8CeH8AeE8JeFLJvhAAAA");
    tap(&mut app, Action::HardDrop);
    assert!(shown(&app).contains("Double"));
    assert_eq!(shown(&app).matches("▒▒").count(), 20);
    app.pass(app.time_until_next().unwrap());
    assert_eq!(shown(&app).matches("▒▒").count(), 16);
    app.pass(2 * SECOND);
    assert!(!shown(&app).contains("Double"));
    press(&mut app, Command::Restart);
    assert_eq!(app.mode.game().board().stack_height(), 3);
}

#[test]
fn a_pause_hides_the_game_and_keeps_a_held_key() {
    let mut app = app("--rules guideline");
    press(&mut app, Command::Button(Action::MoveRight));
    press(&mut app, Command::Pause);
    app.pass(SECOND);
    assert!(shown(&app).contains("Paused") && !shown(&app).contains(['█', '[', '░']));
    press(&mut app, Command::Pause);
    app.pass(SECOND / 2);
    assert!(!app.mode.game().clone().move_right());
}

#[test]
fn a_mode_counts_down_and_ends_as_a_win() {
    let mut app = app("--rules league --mode dig --bot");
    assert!(shown(&app).contains("          3           "));
    app.pass(4 * SECOND);
    assert!(shown(&app).contains("0:01.6"));
    app.pass(100 * SECOND);
    assert!(shown(&app).contains("Finished") && app.time_until_next().is_none());
}

#[test]
fn the_bot_beats_a_player_who_does_nothing_and_both_fields_show() {
    let (mut app, mut has_shown_garbage) = (app("--rules league --versus strong"), false);
    while let Some(wait) = app.time_until_next() {
        app.pass(wait);
        has_shown_garbage |= app.mode.game().pending_garbage() > 0 && shown(&app).contains("█│");
    }
    assert!(
        has_shown_garbage
            && shown(&app).contains("the bot")
            && shown(&app).contains("The bot wins")
    );
}

fn play_for(app: &mut App, time: Duration) {
    (0..time.as_millis() / 20).for_each(|_| app.pass(Duration::from_millis(20)));
}

#[test]
fn a_match_is_recorded_with_the_bots_keys_and_can_be_watched() {
    for preset in ["classic", "guideline", "nes", "league", "tgm"] {
        let mut app = app(&format!("--rules {preset} --versus casual --mode dig"));
        play_for(&mut app, 5 * SECOND);
        press(&mut app, Command::Button(Action::MoveDown));
        play_for(&mut app, 15 * SECOND);
        let text = app.mode.recording().unwrap();
        let (bot, _) = app.mode.rival().unwrap();
        assert!(
            bot.blocks_locked() > 0 && !text.contains("place"),
            "{preset}: {text}"
        );

        let replay = Recording::parse(&text).unwrap();
        let result = replay.verify().unwrap();
        let mut watched = App::new(Mode::Watching(replay.play()), &options("").unwrap(), false);
        (0..5).for_each(|_| tap(&mut watched, Action::MoveRight));
        assert!(shown(&watched).contains(result.split(';').next().unwrap()));
        assert_eq!(watched.mode.game(), app.mode.game());
        assert_eq!(watched.mode.rival().unwrap().0, bot);
        tap(&mut watched, Action::MoveLeft);
        assert!(watched.mode.ending().is_none());

        press(&mut app, Command::Restart);
        assert_eq!(
            app.mode.recording().unwrap(),
            text,
            "a rematch that is not played keeps it"
        );
        play_for(&mut app, 3 * SECOND);
        press(&mut app, Command::Button(Action::MoveDown));
        play_for(&mut app, 4 * SECOND);
        assert_ne!(app.mode.recording().unwrap(), text);
    }
}

#[test]
fn rules_and_handling_come_in_words_or_from_a_file() {
    let setup = |arguments: [&str; 4]| {
        let parsed = Options::parse(lexopt::Parser::from_args(arguments));
        let setup = parsed.unwrap().unwrap().setup(true).unwrap();
        (setup.rules, setup.handling)
    };
    let expected = (
        (Rules::GUIDELINE.with_previews(3))
            .and_then(|rules| rules.with_clear_delay(Duration::from_millis(200)))
            .unwrap(),
        (Handling::MODERN.with_buffered_input(true))
            .with_das(SECOND / 10)
            .unwrap(),
    );
    let inline = [
        "--rules",
        "guideline previews=3",
        "--handling",
        "modern buffered_input=true das=100ms",
    ];
    assert_eq!(setup(inline), expected);

    let delay = |rules| setup(["--rules", rules, "--seed", "1"]).0.clear_delay();
    let texts = [
        "guideline",
        "previews = 1",
        "classic clear_delay=0ms",
        "league",
    ];
    assert_eq!(
        texts.map(delay),
        [200, 200, 0, 0].map(Duration::from_millis)
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{feff}# Mine\r\nguideline\r\npreviews=3\r\n").unwrap();
    assert_eq!(
        setup(["--rules", file.path().to_str().unwrap(), "--das", "100"]),
        expected
    );
}

#[test]
fn a_drawn_match_says_so() {
    let arguments = ["--rules", "guideline goal=time:1s", "--versus", "beginner"];
    let options = Options::parse(lexopt::Parser::from_args(arguments))
        .unwrap()
        .unwrap();
    let mut app = App::new(Mode::new(&options, true).unwrap(), &options, true);
    play_for(&mut app, 4 * SECOND);
    assert!(shown(&app).contains("A draw"), "{}", shown(&app));
}

#[test]
fn a_finished_game_says_so_and_sleeps() {
    let mut app = app("");
    app.pass(1000 * SECOND);
    assert!(shown(&app).contains("Game over") && app.time_until_next().is_none());
    assert!(app.draw((40, 10), true).text().contains("Window too small"));
    app.draw((0, 0), true);
}

/// Plays a letter for each key: the arrows as `<` and `>`, and `_` for a drop. `]` holds Right down.
fn type_in(app: &mut App, letters: &str) {
    for letter in letters.chars() {
        match letter {
            '<' => tap(app, Action::MoveLeft),
            '>' => tap(app, Action::MoveRight),
            'x' => tap(app, Action::Rotate),
            'z' => tap(app, Action::RotateBack),
            'c' => tap(app, Action::Hold),
            '_' => tap(app, Action::HardDrop),
            'u' => press(app, Command::Undo),
            'h' => press(app, Command::Hint),
            ']' => {
                press(app, Command::Button(Action::MoveRight));
                app.pass(SECOND / 2);
                app.take(Command::Button(Action::MoveRight), KeyEventKind::Release);
            }
            _ => panic!("{letter} is no key"),
        }
    }
}

#[test]
fn a_fault_is_a_block_with_more_presses_than_it_needs() {
    // The first block is an I. After each case, its faults with key releases and without.
    let options = options("--rules guideline --seed 217").unwrap();
    let cases = [
        ("_", [0, 0]),
        (">>_", [0, 0]),
        (">>>_", [1, 0]),
        ("><_", [1, 1]),
        ("xxx_", [1, 1]),
        ("x>_", [0, 0]),
        ("z>_", [1, 1]),
        ("c_", [0, 0]),
        ("<c_", [1, 1]),
        ("xz<>c_", [1, 1]),
        ("xz_xz_", [2, 2]),
    ];
    for (letters, expected) in cases {
        let faults = [true, false].map(|releases| {
            let mut app = App::new(Mode::new(&options, releases).unwrap(), &options, releases);
            type_in(&mut app, letters);
            app.stats.faults().unwrap()
        });
        assert_eq!(faults, expected, "{letters}");
    }
    let mut held = app("--rules guideline --seed 217");
    type_in(&mut held, "]_");
    assert_eq!(held.stats.faults(), Some(0));
}

#[test]
fn speed_and_attack_show_live_and_at_the_end_and_restart_from_zero() {
    let mut app = app("--rules guideline --fumen v115@KhA8FeC8CeH8AeE8JeFLJvhAAAA");
    type_in(&mut app, "_");
    app.pass(4 * SECOND);
    // A double sends one row.
    assert!(shown(&app).contains("Pieces/s   0.25") && shown(&app).contains("Attack/min 15.0"));
    type_in(&mut app, "><______________________");
    let rate = format!(
        "{:.2} pieces a second",
        f64::from(app.mode.game().blocks_locked()) / 4.0
    );
    for text in [&rate, "15.0 attack a minute", "1 finesse fault"] {
        assert!(shown(&app).contains(text), "{}", shown(&app));
    }
    press(&mut app, Command::Restart);
    assert!(shown(&app).contains("Attack/min  0.0") && shown(&app).contains("Faults        0"));
}

#[test]
fn practice_never_ends_and_undoes_each_block_back_to_the_first() {
    for preset in ["classic", "guideline", "nes", "league", "tgm"] {
        let mut app = app(&format!("--rules {preset} --mode practice --level 19"));
        let start = app.mode.game().clone();
        let mut has_topped_out = false;
        while app.mode.game().blocks_locked() < 30 || app.mode.game().block().is_none() {
            let had_stack = !app.mode.game().board().is_empty();
            app.pass(app.time_until_next().unwrap());
            if had_stack && app.mode.game().board().is_empty() {
                has_topped_out = shown(&app).contains("Topped out");
            }
            assert!(!app.mode.game().is_over());
        }
        assert!(has_topped_out, "{preset}");
        for locked in (0..30).rev().chain([0]) {
            type_in(&mut app, "u");
            assert_eq!(app.mode.game().blocks_locked(), locked, "{preset}");
        }
        assert_eq!(app.mode.game(), &start);
    }
}

#[test]
fn practice_shows_a_hint_that_stays_put_and_teaches_finesse() {
    let mut app = app("--rules guideline --mode practice --seed 217");
    let marks = |app: &App| {
        let text: Vec<char> = shown(app).chars().collect();
        Vec::from_iter((0..text.len()).filter(|&index| text[index] == '<'))
    };
    assert!(marks(&app).is_empty());
    type_in(&mut app, "h");
    let hint = marks(&app);
    type_in(&mut app, ">>>");
    assert!(hint.len() >= 4 && marks(&app) == hint);
    type_in(&mut app, "_");
    assert!(shown(&app).contains("→ held") && app.stats.faults() == Some(1));
    assert_ne!(marks(&app), hint);
    type_in(&mut app, "u");
    assert!(marks(&app) == hint && app.stats.faults() == Some(0));
}

#[test]
fn a_resting_block_shows_its_resets_and_its_spin() {
    let mut app = app("--rules guideline --fumen v115@KhA8FeC8CeH8AeE8JeFLJvhAAAA");
    assert!(shown(&app).contains("Resets left: 15") && !shown(&app).contains("T-spin"));
    type_in(&mut app, "xz");
    assert!(shown(&app).contains("Resets left: 13") && shown(&app).contains("T-spin"));
}

#[test]
fn a_held_key_that_repeats_as_presses_pauses_once() {
    let mut app = app("");
    let mut keys_down = KeysDown::default();
    let mut send = |app: &mut App, kind| {
        let key = KeyEvent::new_with_kind(KeyCode::Char('p'), KeyModifiers::NONE, kind);
        let marked = keys_down.mark(Event::Key(key)).as_key_event().unwrap();
        app.take(Command::Pause, marked.kind);
        shown(app).contains("Paused")
    };
    assert!((0..4).all(|_| send(&mut app, KeyEventKind::Press)));
    assert!(send(&mut app, KeyEventKind::Release) && !send(&mut app, KeyEventKind::Press));
}

#[test]
fn keys_can_be_rebound_and_control_always_gives_a_way_out() {
    let keys = options("--key back=y --key left=Q --key hold=ц")
        .unwrap()
        .keys;
    let (plain, control) = (KeyModifiers::NONE, KeyModifiers::CONTROL);
    let cases = [
        ('y', plain, Some(Command::Button(Action::RotateBack))),
        ('q', plain, Some(Command::Button(Action::MoveLeft))),
        ('Ц', plain, Some(Command::Button(Action::Hold))),
        ('c', control, Some(Command::Quit)),
        ('\u{441}', control, Some(Command::Quit)),
        ('z', control, Some(Command::Suspend)),
        ('r', control, None),
    ];
    for (letter, modifiers, command) in cases {
        assert_eq!(
            keys.command(KeyEvent::new(KeyCode::Char(letter), modifiers)),
            command
        );
    }
    assert_eq!(keys.name(Command::Quit), "F10");
}

#[test]
fn bad_options_are_named() {
    let cases = [
        ("--level x", "--level"),
        ("--seed -1", "--seed"),
        ("--rules modern", "modern"),
        ("--level 0", "start at 1"),
        ("--replay f --bot", "no other option"),
        ("--fast", "--fast"),
        ("--das 5000", "at most 4 seconds"),
        ("--key jump=j", "\"jump\" is not one of"),
        ("--key left=shift", "neither one character"),
        ("--mode practice --record f", "no undo"),
        ("--fumen v115@!", "--fumen: "),
        ("--fumen v115@vhAAgH --record f", "an empty field"),
        (
            "--handling modern --rules nowhere.txt",
            "--rules: nowhere.txt: ",
        ),
        ("--handling das=soon", "--handling: "),
    ];
    for (arguments, message) in cases {
        let error = options(arguments).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
#[ignore = "needs a terminal: .ci/terminal runs it and looks at what is left"]
#[should_panic = "on purpose"]
fn panics_with_the_terminal_open() {
    let _terminal = Terminal::open().unwrap();
    panic!("on purpose");
}
