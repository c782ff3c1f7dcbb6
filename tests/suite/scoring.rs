use blockfall::BlockType::{I, T};
use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

/// A stack, where a T starts (state, leftmost column, lowest row), and the turn that spins it in.
type Setup = (&'static str, BlockState, i32, i32, Action);

const SPIN: Setup = ("...#....../.##...####/.###.#####", R, 4, 0, Action::Rotate);
const SPIN_SINGLE: Setup = ("...#....../.##...####/####.#####", R, 4, 0, Action::Rotate);
const SPIN_DOUBLE: Setup = ("...#....../###...####/####.#####", R, 4, 0, Action::Rotate);
const SPIN_TRIPLE: Setup = (
    "##......../#........./#.########/#..#######/#.########",
    SPAWN,
    1,
    3,
    Action::Rotate,
);
const UPGRADED: Setup = (
    "##......../#........./#.########/#..#######/#..#######",
    SPAWN,
    1,
    3,
    Action::Rotate,
);
const MINI: Setup = (".########.", SPAWN, 0, 1, Action::Rotate);
pub const MINI_SINGLE: Setup = (".#########", SPAWN, 0, 1, Action::Rotate);
const MINI_DOUBLE: Setup = (
    "..#......./........../##......../##..######/##.#######",
    TWO,
    1,
    2,
    Action::RotateBack,
);

pub fn spin(game: &mut Tetris, (stack, state, x, y, turn): Setup) -> Lock {
    load(game, stack);
    put(game, T, state, x, y);
    assert!(game.apply(turn));
    hard_drop(game)
}

fn level_3() -> Tetris {
    game(Rules::GUIDELINE.with_start_level(3), "")
}

fn lock_nothing(game: &mut Tetris) -> Lock {
    load(game, "");
    put(game, T, SPAWN, 0, 0);
    hard_drop(game)
}

type Play = Box<dyn Fn(&mut Tetris) -> Lock>;

/// Each row of the tables: how to play it, then lines, spin, points and attack.
fn table() -> Vec<(Play, u32, Spin, u64, u32)> {
    let plain = |lines: usize| -> Play { Box::new(move |game| clear_lines(game, lines)) };
    let spun = |setup: Setup| -> Play { Box::new(move |game| spin(game, setup)) };
    vec![
        (Box::new(lock_nothing), 0, Spin::None, 0, 0),
        (plain(1), 1, Spin::None, 100, 0),
        (plain(2), 2, Spin::None, 300, 1),
        (plain(3), 3, Spin::None, 500, 2),
        (plain(4), 4, Spin::None, 800, 4),
        (spun(MINI), 0, Spin::Mini, 100, 0),
        (spun(MINI_SINGLE), 1, Spin::Mini, 200, 0),
        (spun(MINI_DOUBLE), 2, Spin::Mini, 400, 1),
        (spun(SPIN), 0, Spin::Full, 400, 0),
        (spun(SPIN_SINGLE), 1, Spin::Full, 800, 2),
        (spun(SPIN_DOUBLE), 2, Spin::Full, 1200, 4),
        (spun(UPGRADED), 2, Spin::Full, 1200, 4),
        (spun(SPIN_TRIPLE), 3, Spin::Full, 1600, 6),
    ]
}

#[test]
fn every_clear_scores_and_sends_as_the_tables_say() {
    for (play, lines, spin, points, attack) in table() {
        let mut game = level_3();
        let lock = play(&mut game);
        assert_eq!(
            (
                lock.lines(),
                lock.spin(),
                lock.points(),
                lock.attack(),
                lock.sent()
            ),
            (lines, spin, 3 * points, attack, attack)
        );
        assert_eq!(
            (
                game.score(),
                lock.is_back_to_back(),
                lock.is_perfect_clear()
            ),
            (3 * points, false, false)
        );
    }
}

#[test]
fn every_clear_counts_for_breaks_or_keeps_back_to_back() {
    for (play, lines, spin, points, attack) in table() {
        let mut game = level_3();
        clear_lines(&mut game, 4);
        lock_nothing(&mut game);
        let lock = play(&mut game);
        let counts = lines == 4 || lines > 0 && spin != Spin::None;
        let expected = if counts {
            (3 * points * 3 / 2, attack + 1)
        } else {
            (3 * points, attack)
        };
        assert_eq!(
            (lock.is_back_to_back(), (lock.points(), lock.attack())),
            (counts, expected)
        );
        assert_eq!(game.back_to_back() > 0, counts || lines == 0);
    }
}

#[test]
fn combos_add_points_and_rows_until_a_lock_clears_nothing() {
    let mut game = level_3();
    for (count, rows) in (0..).zip([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5]) {
        let lock = clear_lines(&mut game, 1);
        assert_eq!(
            (lock.combo(), lock.points(), lock.attack()),
            (count, 3 * (100 + 50 * u64::from(count)), rows)
        );
        assert_eq!(game.combo(), Some(count));
    }
    assert_eq!((lock_nothing(&mut game).attack(), game.combo()), (0, None));
    assert_eq!(clear_lines(&mut game, 1).combo(), 0);
}

#[test]
fn a_perfect_clear_adds_its_bonus_and_sends_ten() {
    let cases = [
        ("######....", I, SPAWN, 6, 100 + 800),
        ("########../########..", BlockType::O, SPAWN, 8, 300 + 1200),
        (
            "########../#########./#########.",
            BlockType::L,
            L,
            8,
            500 + 1800,
        ),
        (
            "#########./#########./#########./#########.",
            I,
            R,
            9,
            800 + 2000,
        ),
    ];
    for (is_chained, (stack, kind, state, x, points)) in [false, true]
        .into_iter()
        .flat_map(|chained| cases.map(|case| (chained, case)))
    {
        let mut game = level_3();
        if is_chained {
            clear_lines(&mut game, 4);
            lock_nothing(&mut game);
        }
        load(&mut game, stack);
        put(&mut game, kind, state, x, 0);
        let lock = hard_drop(&mut game);
        let points = if is_chained && lock.lines() == 4 {
            1200 + 3200
        } else {
            points
        };
        assert_eq!(
            (lock.is_perfect_clear(), lock.points(), lock.attack()),
            (true, 3 * points, 10)
        );
    }
    let chained_spin = Clear::new(2, Spin::Full)
        .with_back_to_back(true)
        .with_perfect_clear(true);
    assert_eq!(
        ScoreTable::GUIDELINE.points(chained_spin, 1, 1),
        1800 + 1200
    );
}

#[test]
fn a_spin_needs_a_t_a_turn_as_its_last_move_and_three_corners() {
    let corners = [
        "#.#/.../#..",
        "#.#/.../..#",
        "#../.../#.#",
        "..#/.../#.#",
        "#.#/.../#.#",
        "#.#/.../...",
        "#../.../..#",
    ];
    let (full, mini, none) = (Spin::Full, Spin::Mini, Spin::None);
    let expected = [
        (SPAWN, [full, full, mini, mini, full, none, none]),
        (TWO, [mini, mini, full, full, full, none, none]),
        (L, [full, mini, full, mini, full, none, none]),
        (R, [mini, full, mini, full, full, none, none]),
    ];
    for (state, spins) in expected {
        for (corners, expected) in corners.into_iter().zip(spins) {
            let stack: Vec<_> = corners
                .split('/')
                .chain([".#."])
                .map(|row| format!(".{row}......"))
                .collect();
            let mut game = game(Rules::GUIDELINE, &stack.join("/"));
            game.set_block(Block::new(T, state.turned(Turn::CounterClockwise), 36, 2))
                .unwrap();
            let mut unturned = game.clone();
            assert!(game.rotate());
            let stays = game.ghost() == game.block();
            assert_eq!(
                hard_drop(&mut game).spin(),
                if stays { expected } else { none },
                "{state:?} {corners}"
            );
            assert_eq!(hard_drop(&mut unturned).spin(), none);
        }
    }
    assert_eq!(
        spin(
            &mut game(Rules::GUIDELINE.with_spins(SpinRule::Off), ""),
            SPIN_DOUBLE
        )
        .spin(),
        none
    );

    let mut game = game(Rules::GUIDELINE, "#.#......./........../#.#.......");
    game.set_block(Block::new(BlockType::I, R, 36, 1)).unwrap();
    assert!(game.rotate() && game.rotate_back());
    assert_eq!(hard_drop(&mut game).spin(), none);
}

#[test]
fn a_shift_or_a_fall_after_the_turn_cancels_a_spin() {
    for last in [Action::MoveDown, Action::HardDrop] {
        let mut game = game(Rules::GUIDELINE, ".#########");
        put(&mut game, T, SPAWN, 0, 2);
        assert!(
            game.rotate()
                && game.move_left()
                && game.rotate_back()
                && game.rotate()
                && game.move_left()
        );
        let mut events = events_of(&mut game, last);
        events.extend(events_in(&mut game, ms(500)));
        assert_eq!(
            (locks(&events)[0].lines(), locks(&events)[0].spin()),
            (1, Spin::None)
        );
    }
}

#[test]
fn drops_score_by_the_row_whatever_the_level() {
    let mut game = level_3();
    assert!(game.move_down() && game.move_down());
    game.update(game.time_until_next().unwrap());
    assert_eq!(
        (hard_drop(&mut game).points(), game.score()),
        (0, 2 + 2 * 16)
    );
}

#[test]
fn the_first_level_up_follows_its_rule() {
    let lines_to_rise = |rules: Rules, start| {
        let mut game = game(
            rules
                .with_start_level(start)
                .with_lines_per_level(2)
                .unwrap(),
            "",
        );
        (1..32).find(|_| clear_lines(&mut game, 1).lines() == 1 && game.level() == start + 1)
    };
    assert_eq!(
        [1, 5].map(|start| lines_to_rise(Rules::CLASSIC, start)),
        [Some(2); 2]
    );
    assert_eq!(
        [0, 1, 5].map(|start| lines_to_rise(Rules::GUIDELINE, start)),
        [2, 2, 10].map(Some)
    );
    assert_eq!(
        [0, 1, 8, 9, 15, 16, 19]
            .map(|start| lines_to_rise(Rules::NES.with_levels(rules::Levels::Lines), start)),
        [2, 4, 18, 20, 20, 22, 28].map(Some)
    );
    assert_eq!(
        lines_to_rise(Rules::CLASSIC.with_first_level_up(FirstLevelUp::Never), 1),
        None
    );
}

#[test]
fn score_and_attack_tables_of_ones_own_are_used() {
    let scoring = ScoreTable::NES
        .with_clears(Spin::None, [1, 2, 3, 4, 1000])
        .with_back_to_back_percent(25)
        .with_combo(7)
        .with_perfect_clear([10, 20, 30, 40], 50)
        .with_drops(3, 5)
        .with_only_last_soft_drop(false)
        .with_multiplier(LevelMultiplier::One);
    let attack = AttackTable::GUIDELINE
        .with_clears(Spin::None, [1, 0, 0, 0, 9])
        .with_back_to_back(20)
        .with_combo(&[100, 200])
        .with_perfect_clear(None);
    let mut game = game(
        Rules::GUIDELINE
            .with_start_level(9)
            .with_scoring(leak(scoring))
            .with_attack(leak(attack)),
        "",
    );
    game.move_down();
    assert_eq!(game.score(), 3);
    assert_eq!(
        (hard_drop(&mut game).attack(), game.score()),
        (1, 3 + 5 * 18 + 1)
    );
    let played = [(); 2]
        .map(|()| clear_lines(&mut game, 4))
        .map(|lock| (lock.points(), lock.attack()));
    assert_eq!(played, [(1000, 109), (1257, 229)]);
    let perfect = Clear::new(9, Spin::None).with_perfect_clear(true);
    assert_eq!(
        (
            scoring.points(perfect, 5, 5),
            attack.with_combo(&[]).rows(perfect)
        ),
        (1040, 9)
    );
}

#[test]
fn counters_saturate() {
    let mut game = game(
        Rules::GUIDELINE
            .with_start_level(u32::MAX)
            .with_first_level_up(FirstLevelUp::AfterOneGoal),
        "",
    );
    let points: u64 = (0..3).map(|_| clear_lines(&mut game, 4).points()).sum();
    assert_eq!(
        (game.level(), game.score(), points),
        (u32::MAX, points, (800 + 1250 + 1300) * u64::from(u32::MAX))
    );
}

#[test]
fn a_clear_takes_only_the_bonuses_that_it_can_earn() {
    for (lines, spin, can_chain) in [
        (0, Spin::None, false),
        (0, Spin::Full, false),
        (3, Spin::None, false),
        (1, Spin::Mini, true),
        (4, Spin::None, true),
    ] {
        let plain = Clear::new(lines, spin);
        let clear = plain
            .with_combo(3)
            .with_back_to_back(true)
            .with_perfect_clear(true);
        assert_eq!((clear.lines(), clear.spin()), (lines, spin));
        assert_eq!(
            (clear.combo(), clear.is_perfect_clear()),
            if lines > 0 { (3, true) } else { (0, false) }
        );
        assert_eq!(clear.is_back_to_back(), can_chain);
        assert_eq!(
            clear
                .with_combo(0)
                .with_back_to_back(false)
                .with_perfect_clear(false),
            plain
        );
    }
}
