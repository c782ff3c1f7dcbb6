//! Files in format 2, which every later release must open. They are never regenerated.

use blockfall::input::*;
use blockfall::rules::*;
use blockfall::save::*;
use blockfall::versus::*;
use blockfall::*;

use crate::support::*;

static OWN_KICKS: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KickTable::SRS);
static OWN_SCORING: ScoreTable = ScoreTable::NES.with_combo(5);
static OWN_ATTACK: AttackTable = AttackTable::GUIDELINE.with_combo(&[1, 2]);

fn own_rules() -> Rules {
    approximate_nes()
        .with_rotation(&OWN_KICKS)
        .with_scoring(&OWN_SCORING)
        .with_attack(&OWN_ATTACK)
        .with_gravity(leak(GravityCurve::new(2, &[ms(300), ms(20)]).unwrap()))
}

/// The preset as it was when the files were made.
fn league_of_0_2() -> Rules {
    "tetra_league soft_drop_base=0s steady_auto_repeat=false"
        .parse()
        .unwrap()
}

fn travelling() -> Session {
    let mut play = Session::new(game(league_of_0_2(), ""), Handling::RESPONSIVE);
    clear_lines(&mut play.game, 4);
    clear_lines(&mut play.game, 4);
    play.game.hold();
    (0..12).for_each(|index| play.game.queue_garbage(1, index % 10).unwrap());
    play.apply(Input::Press(Action::MoveLeft));
    play.update(ms(120));
    play
}

fn countdown() -> Session {
    let rules = Rules::GUIDELINE
        .with_goal(Goal::Time(ms(120_000)))
        .with_countdown(ms(3000))
        .unwrap();
    let mut play = Session::new(Tetris::with_rules_and_seed(rules, 2), Handling::RESPONSIVE);
    for button in [Action::Rotate, Action::Hold, Action::MoveRight] {
        play.apply(Input::Press(button));
    }
    play.update(ms(1000));
    play
}

fn frames(rules: Rules, handling: Handling, held: Action, count: usize) -> Session {
    let mut play = Session::new(Tetris::with_rules_and_seed(rules, 3), handling);
    for _ in 0..count {
        play.driver.frame(&mut play.game, [held]);
    }
    play
}

fn clearing() -> Session {
    let mut play = Session::new(game(own_rules(), ""), CONTINUOUS_NES);
    clear_lines(&mut play.game, 2);
    play.update(ms(100));
    play
}

fn over() -> Session {
    let mut play = Session::new(Tetris::from_seed(4), Handling::MODERN);
    play.game.add_points(u64::MAX - 1);
    play.update(ms(1_000_000));
    play
}

/// What the JSON file and the postcard file hold.
fn read<T: serde::de::DeserializeOwned>(name: &str) -> [T; 2] {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/saves/v2");
    let bytes = |extension| std::fs::read(format!("{folder}/{name}.{extension}")).unwrap();
    [
        serde_json::from_slice(&bytes("json")).unwrap(),
        postcard::from_bytes(&bytes("postcard")).unwrap(),
    ]
}

type File = (SavedGame, InputDriver, Rules, Handling);

#[test]
fn version_2_files_open_and_have_their_checksums() {
    let states = [
        ("travelling", travelling()),
        ("countdown", countdown()),
        (
            "tgm",
            frames(Rules::TGM, Handling::TGM, Action::MoveDown, 130),
        ),
        (
            "nes",
            frames(Rules::NES, Handling::NES, Action::MoveLeft, 130),
        ),
        ("clearing", clearing()),
        ("over", over()),
    ];
    for (name, expected) in states {
        for (saved, driver, rules, handling) in read::<File>(name) {
            let game = saved.restore(&own_rules()).unwrap();
            assert_eq!(game.checksum(), expected.game.checksum(), "{name}");
            assert_eq!(game.elapsed(), expected.game.elapsed(), "{name}");
            assert_eq!(Session { game, driver }, expected, "{name}");
            assert_eq!((rules, handling), (league_of_0_2(), Handling::RESPONSIVE));
        }
    }
}

#[test]
fn a_match_with_rows_on_their_way_opens() {
    let mut full = Session::new(game(Rules::GUIDELINE, ""), Handling::MODERN);
    (0..8).for_each(|hole| full.game.queue_garbage(1, hole).unwrap());
    let mut versus = Match::new([full.clone(), full], 5).with_messiness(30);
    let sender = &mut versus.player_mut(Side::Left).game;
    *sender = game(Rules::GUIDELINE, &rows("#########.", 5));
    put(sender, BlockType::I, R, 9, 8);
    versus.apply(Side::Left, Input::Tap(Action::HardDrop));
    assert_eq!(versus.backlog(Side::Right), 4);
    for mut loaded in read::<Match>("match") {
        assert_eq!(loaded.backlog(Side::Right), 4);
        // The game learns of the backlog, so that it can cancel it, as the match goes on.
        loaded.update(ms(0));
        assert_eq!(loaded, versus);
    }
}

#[test]
fn inputs_and_small_settings_open() {
    let inputs = [
        Input::Press(Action::Hold),
        Input::Release(Action::MoveLeft),
        Input::Tap(Action::RotateHalf),
        Input::Place(Block::new(BlockType::T, R, 30, 2), Spin::Mini),
        Input::Garbage { rows: 3, hole: 9 },
        Input::Edit(Edit::SetCell {
            x: 1,
            y: -2,
            cell: Cell::Garbage,
        }),
        Input::Edit(Edit::RemoveRow { y: 19 }),
        Input::Edit(Edit::InsertRow { y: 18, cells: 5 }),
        Input::Edit(Edit::RaiseRow { cells: 6 }),
        Input::Restart,
    ];
    let goals = [
        Goal::Lines(1),
        Goal::Time(ms(2)),
        Goal::Score(3),
        Goal::Level(4),
        Goal::Blocks(5),
        Goal::GarbageLines(6),
    ];
    let values = (
        inputs,
        goals,
        Side::Right,
        bot::Strength::Expert,
        Rules::TETRA_LEAGUE.attack_growth(),
        Frames::Tgm,
        Levels::Tgm,
    );
    assert_eq!([values; 2], read("values"));
}

#[test]
fn a_board_on_its_own_is_saved_cell_for_cell() {
    let board = *game(Rules::GUIDELINE, "#.......#./.##.#....#").board();
    let text = serde_json::to_string(&board).unwrap();
    assert_eq!(serde_json::from_str::<Board>(&text).unwrap(), board);
}
