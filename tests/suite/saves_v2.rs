//! Files in format 2, which every later release must open. They are never regenerated.

use blockfall::input::*;
use blockfall::rules::*;
use blockfall::save::*;
use blockfall::*;

use crate::support::*;

static OWN_KICKS: RotationSystem = RotationSystem::NES.with_kicks(BlockType::T, &KickTable::SRS);
static OWN_SCORING: ScoreTable = ScoreTable::NES.with_combo(5);
static OWN_ATTACK: AttackTable = AttackTable::GUIDELINE.with_combo(&[1, 2]);

fn own_rules() -> Rules {
    Rules::NES
        .with_rotation(&OWN_KICKS)
        .with_scoring(&OWN_SCORING)
        .with_attack(&OWN_ATTACK)
        .with_gravity(leak(GravityCurve::new(2, &[ms(300), ms(20)]).unwrap()))
}

fn travelling() -> Session {
    let mut play = Session::new(game(Rules::TETRA_LEAGUE, ""), Handling::RESPONSIVE);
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
    let mut play = Session::new(game(own_rules(), ""), Handling::NES);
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

type File = (SavedGame, InputDriver, Rules, Handling);

#[test]
fn version_2_files_open_and_have_their_checksums() {
    let states = [
        ("travelling", travelling(), 0x354A_4AE8_72A7_21BE),
        ("countdown", countdown(), 0x07DF_DE0A_1A7C_550F),
        (
            "tgm",
            frames(Rules::TGM, Handling::TGM, Action::MoveDown, 130),
            0x1FC6_0CD8_21CA_7CFA,
        ),
        (
            "nes",
            frames(Rules::NES_EXACT, Handling::NES_EXACT, Action::MoveLeft, 130),
            0x6AC0_709D_9264_BB34,
        ),
        ("clearing", clearing(), 0x6F53_E2DE_2540_B34C),
        ("over", over(), 0x13EA_9CAD_C78A_A34F),
    ];
    for (name, expected, checksum) in states {
        let path = format!("{}/tests/data/saves/v2/{name}", env!("CARGO_MANIFEST_DIR"));
        let read = |extension| std::fs::read(format!("{path}.{extension}")).unwrap();
        let files: [File; 2] = [
            serde_json::from_slice(&read("json")).unwrap(),
            postcard::from_bytes(&read("postcard")).unwrap(),
        ];
        for (saved, driver, rules, handling) in files {
            let game = saved.restore(&own_rules()).unwrap();
            assert_eq!(game.checksum(), checksum, "{name}");
            assert_eq!(game.elapsed(), expected.game.elapsed(), "{name}");
            assert_eq!(Session { game, driver }, expected, "{name}");
            assert_eq!(
                (rules, handling),
                (Rules::TETRA_LEAGUE, Handling::RESPONSIVE)
            );
        }
    }
}
