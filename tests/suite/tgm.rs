use blockfall::BlockType::{I, J, O, T};
use blockfall::input::*;
use blockfall::rules::*;
use blockfall::*;

use crate::nes::play;
use crate::support::*;

fn tgm(level: u32, stack: &str, kinds: &[BlockType]) -> Session {
    let mut game = game(Rules::TGM.with_start_level(level), stack);
    game.script_blocks(kinds, AfterScript::Deal).unwrap();
    Session::new(game, Handling::TGM)
}

#[test]
fn the_randomizer_repeats_as_rarely_as_the_arcades() {
    let rules = Rules::TGM
        .with_hard_drop(true)
        .with_entry_delay(EntryDelay::Fixed(ms(0)))
        .unwrap()
        .with_levels(Levels::Lines);
    let mut game = game(rules, "");
    let mut deal = || {
        let kind = hard_drop(&mut game).block().kind;
        game.load_stack("").unwrap();
        kind
    };
    let kinds: Vec<_> = (0..60_000).map(|_| deal()).collect();
    let percent = |age: usize| {
        kinds
            .windows(age + 1)
            .filter(|run| run[..age].contains(&run[age]))
            .count() as f64
            / 600.0
    };
    assert!(
        (percent(1) - 2.44).abs() < 0.2 && (percent(4) - 9.61).abs() < 0.4,
        "{} {}",
        percent(1),
        percent(4)
    );
    let firsts: std::collections::BTreeSet<_> = (0..40)
        .map(|seed| {
            Tetris::with_rules_and_seed(Rules::TGM, seed)
                .block()
                .unwrap()
                .kind
        })
        .collect();
    assert!(firsts.into_iter().eq([BlockType::L, J, I, T]));
}

#[test]
fn blocks_raise_the_level_up_to_a_stop_that_only_lines_pass() {
    for (start, levels) in [(0, [1, 2, 7]), (97, [98, 99, 104]), (997, [998, 998, 999])] {
        let mut game = tgm(start, "", &[O]).game;
        let found = [0, 0, 4].map(|lines| {
            clear_lines(&mut game, lines);
            game.update(FRAME * if lines > 0 { 71 } else { 30 });
            game.level()
        });
        assert_eq!((found, game.is_won()), (levels, start == 997));
    }
}

#[test]
fn gravity_follows_the_table() {
    for (level, per_256) in [
        (0, 4),
        (29, 4),
        (30, 6),
        (199, 144),
        (200, 4),
        (251, 256),
        (420, 1024),
        (499, 768),
        (500, 5120),
        (999, 5120),
    ] {
        assert_eq!(
            GravityCurve::TGM.time_per_row(level),
            Some(FRAME * 256 / per_256),
            "level {level}"
        );
    }
    let mut session = tgm(0, "", &[T]);
    assert_eq!(
        ["-63", "-1"].map(|runs| (play(&mut session, runs), corner(&session.game)).1),
        [(3, 18), (3, 17)]
    );
    assert!(GravityCurve::TGM.with_steps(&[1, 1]).is_err());
}

#[test]
fn a_block_locks_thirty_frames_after_landing_or_at_once_under_down() {
    assert_eq!(play(&mut tgm(500, "", &[O, O]), "-90"), [30, 90]);
    assert_eq!(play(&mut tgm(251, "", &[O]), "-50"), [48]);
    assert_eq!(play(&mut tgm(0, "", &[O, O]), "D64"), [18, 64]);
    assert_eq!(play(&mut tgm(0, "", &[O]), "DL40").len(), 0);
    let mut clearing = tgm(500, "####..####", &[O, O]);
    assert_eq!(play(&mut clearing, "D73"), [1, 73]);
}

#[test]
fn das_repeats_from_the_fifteenth_frame_and_charges_in_delays() {
    let mut session = tgm(0, "", &[O, O]);
    let x_after = |runs| {
        (
            play(&mut session, runs),
            session.game.block().map(|_| corner(&session.game).0),
        )
            .1
    };
    assert_eq!(
        ["L15", "L1", "LR1", "D18", "R29", "R1", "R1"].map(x_after),
        [Some(3), Some(2), Some(1), None, None, Some(4), Some(5)]
    );
}

#[test]
fn a_held_turn_is_an_irs_that_can_save_the_game() {
    for (runs, state) in [
        ("-30", None),
        ("A30", None),
        ("-29 B1 B5", Some(L)),
        ("AB30", Some(L)),
    ] {
        let mut session = tgm(0, "", &[O, T]);
        put(&mut session.game, O, SPAWN, 0, 0);
        play(&mut session, "D1");
        session
            .game
            .edit(Edit::SetCell {
                x: 3,
                y: 0,
                cell: Cell::Garbage,
            })
            .unwrap();
        play(&mut session, runs);
        let turned = state.map(|_| Rules::TGM.spawn(T).state.turned(Turn::CounterClockwise));
        assert_eq!(
            session.game.block().map(|block| block.state),
            turned,
            "{runs}"
        );
    }
}

#[test]
fn at_20g_a_turn_and_a_shift_on_one_frame_cross_a_gap() {
    for (runs, expected) in [("AR1", (6, 4)), ("A1 R1", (5, 0))] {
        let mut session = tgm(500, &rows("#####.####", 4), &[O]);
        load(
            &mut session.game,
            &format!("...#....../...#....../{}", rows("#####.####", 4)),
        );
        put(&mut session.game, I, Rules::TGM.spawn(I).state, 3, 6);
        play(&mut session, runs);
        assert_eq!(corner(&session.game), expected, "{runs}");
    }
}

#[test]
fn the_score_follows_the_formula() {
    let mut session = tgm(98, &format!("#........./{}", rows("#########.", 4)), &[O]);
    put(&mut session.game, I, R, 9, 10);
    play(&mut session, "D10");
    assert_eq!(
        (
            session.game.score(),
            session.game.level(),
            session.game.grade().unwrap().to_string()
        ),
        (1008, 102, "7".into())
    );

    let mut bravo = tgm(0, "###....###", &[I]).game;
    put(&mut bravo, I, SPAWN, 3, 0);
    bravo.move_down();
    assert_eq!(bravo.score(), 4);

    let mut combo = tgm(0, "", &[O]).game;
    assert_eq!(
        [2, 3, 1, 0, 1].map(|lines| clear_lines(&mut combo, lines).points()),
        [2 * 3, 2 * 3 * 7, 2 * 7, 0, 2]
    );
    assert_eq!(game(Rules::GUIDELINE, "").grade(), None);
}

#[test]
fn the_best_grade_takes_each_checkpoint_in_time() {
    let grade = |wait: u32, first_score: u64| {
        let mut game = game(Rules::TGM.with_gravity(&GravityCurve::ZERO_GRAVITY), "");
        game.update(FRAME * wait);
        for (level, points) in [(299, first_score), (499, 40_000), (998, 126_000)] {
            game.set_level(level);
            game.add_points(points);
            clear_lines(&mut game, 1);
        }
        game.grade().unwrap().to_string()
    };
    assert_eq!(
        [
            grade(15_300, 11_925),
            grade(15_301, 11_925),
            grade(15_300, 11_924)
        ],
        ["GM", "S9", "S9"]
    );
}

#[test]
fn every_hundred_levels_has_its_stop() {
    for (start, after) in [(198, 199), (199, 199), (899, 899)] {
        let mut session = tgm(start, "", &[O, O]);
        play(&mut session, "D50");
        assert_eq!(
            (session.game.blocks_locked() > 0, session.game.level()),
            (true, after)
        );
    }
}

#[test]
fn a_grade_begins_at_its_threshold() {
    for (score, name) in [(399, "9"), (400, "8"), (119_999, "S8"), (120_000, "S9")] {
        let mut game = game(Rules::TGM, "");
        game.add_points(score);
        assert_eq!(game.grade().unwrap().to_string(), name);
    }
}

#[test]
fn a_checkpoint_is_judged_only_by_the_clear_that_crosses_it() {
    for (first_level, name) in [(298, "S9"), (299, "GM"), (300, "S9")] {
        let mut game = game(Rules::TGM, "");
        game.add_points(126_000);
        for level in [first_level, 499, 998] {
            game.set_level(level);
            clear_lines(&mut game, 1);
        }
        assert_eq!(game.grade().unwrap().to_string(), name, "{first_level}");
    }
}

#[test]
fn a_slower_repeat_is_counted_in_frames() {
    let mut session = tgm(0, "", &[O]);
    session.driver = InputDriver::new(Handling::TGM.with_arr(FRAME * 3).unwrap());
    let x_after = |runs| (play(&mut session, runs), corner(&session.game)).1.0;
    assert_eq!(["L16", "L2", "L1"].map(x_after), [2, 2, 1]);
}

#[test]
fn an_entry_tells_of_its_level() {
    let mut game = tgm(0, "", &[O, O]).game;
    clear_lines(&mut game, 0);
    let events = events_in(&mut game, FRAME * 30);
    assert!(
        matches!(events[..], [Event::LevelUp(1), Event::Entered(_)]),
        "{events:?}"
    );
}
