use std::time::Duration;

use blockfall::replay::Replay;
use blockfall::{Action, Rules};
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::app::App;
use crate::files::{self, Destination};
use crate::keys::Command;
use crate::options::Options;
use crate::table::Table;
use crate::terminal::Terminal;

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
    App::new(Table::new(&options, true).unwrap(), &options)
}

fn shown(app: &App) -> String {
    app.draw((80, 24), false).text()
}

fn press(app: &mut App, command: Command) {
    app.take(command, KeyEventKind::Press, true);
}

fn tap(app: &mut App, action: Action) {
    app.take(Command::Button(action), KeyEventKind::Press, false);
}

#[test]
fn a_recording_replays_to_the_same_game_and_can_be_sought_in() {
    for preset in ["classic", "guideline", "nes", "league", "tgm"] {
        let mut app = app(&format!("--rules {preset} --mode dig --bot"));
        app.pass(SECOND);
        press(&mut app, Command::Restart);
        app.pass(11 * SECOND);
        assert!(
            app.table.game().blocks_locked() > 2 && shown(&app).contains(preset),
            "{preset}"
        );
        let text = app.table.recording().unwrap();
        let replay = Replay::parse(&text).unwrap();
        let mut watched = App::new(Table::Watching(replay.play()), &options("").unwrap());
        (0..3).for_each(|_| tap(&mut watched, Action::MoveRight));
        assert!(shown(&watched).contains("End of replay"));
        tap(&mut watched, Action::MoveLeft);
        assert!(watched.table.game().blocks_locked() < app.table.game().blocks_locked());
        while watched.time_until_next().is_some() {
            watched.pass(SECOND / 7);
        }
        assert_eq!(watched.table.game(), app.table.game());
    }
}

#[test]
fn nes_is_exact_only_where_releases_are_reported_and_has_no_ghost() {
    let rules = [true, false].map(|reports_releases| {
        options("--rules nes")
            .unwrap()
            .setup(reports_releases)
            .unwrap()
            .rules
    });
    assert_eq!(rules, [Rules::NES_EXACT, Rules::NES]);
    assert_eq!(
        ["nes", "tgm"].map(|rules| shown(&app(&format!("--rules {rules}"))).contains('░')),
        [false, true]
    );
}

#[test]
fn recording_replaces_a_file_only_once_it_has_succeeded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    std::fs::write(&path, "precious").unwrap();
    let destination = Destination::check(&path).unwrap();
    assert_eq!(files::read(&path).unwrap(), "precious");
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
    assert_eq!(app.table.game().board().stack_height(), 3);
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
    assert!(!app.table.game().clone().move_right());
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
        has_shown_garbage |= app.table.game().pending_garbage() > 0 && shown(&app).contains("█│");
    }
    assert!(
        has_shown_garbage && shown(&app).contains("the bot") && shown(&app).contains("Game over")
    );
}

#[test]
fn a_finished_game_says_so_and_sleeps() {
    let mut app = app("");
    app.pass(1000 * SECOND);
    assert!(shown(&app).contains("Game over") && app.time_until_next().is_none());
    assert!(app.draw((40, 10), true).text().contains("Window too small"));
    app.draw((0, 0), true);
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
        ("--fumen v115@!", "--fumen: "),
        ("--versus casual --record f", "neither --versus"),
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
