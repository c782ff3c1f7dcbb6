//! Paths from a game's real state, time, and finesse.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use blockfall::Action::*;
use blockfall::BlockType::T;
use blockfall::rules::*;
use blockfall::search::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

#[path = "../../benches/support/brute_force.rs"]
mod brute_force;
use brute_force::{Locks, brute_force};

fn with_block(rules: Rules, stack: &str, kind: BlockType) -> Tetris {
    let mut game = game(rules, stack);
    game.script_blocks(&[kind], AfterScript::Deal).unwrap();
    game
}

fn in_time(game: &Tetris, pace: Duration) -> Locks {
    let pairs = game.reachable(pace).unwrap().with_spins();
    pairs
        .map(|(block, spin)| (block.container_cells(), spin))
        .collect()
}

/// Asks for the next move at each pace, until the block locks.
fn follow(mut game: Tetris, pace: Duration, waits: Duration, target: Block, spin: Spin) -> Lock {
    for _ in 0..2000 {
        let mut events = match game
            .reachable(pace)
            .unwrap()
            .next_move(target, spin)
            .unwrap()
        {
            Next::Press(action) => events_of(&mut game, action),
            Next::Wait => Vec::new(),
        };
        events.extend(events_in(&mut game, waits));
        if let Some(&lock) = locks(&events).first() {
            return lock;
        }
    }
    panic!("it never locks: {game:?}");
}

#[test]
fn a_path_falls_last() {
    let (rules, board) = (Rules::NES, Board::with_size(Size::NES));
    let mut count = 0;
    for kind in BlockType::ALL {
        let placements = Placements::new(&board, rules.spawn(kind), &rules);
        for path in placements
            .iter()
            .map(|block| placements.path(block).unwrap())
        {
            assert!(
                path.clone()
                    .skip_while(|&action| action != MoveDown)
                    .all(|action| action == MoveDown),
                "{path:?}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 162);
}

#[test]
fn searching_again_after_each_move_keeps_the_spin() {
    let game = with_block(Rules::GUIDELINE, DOUBLE_SLOT, T);
    for pace in [Duration::ZERO, ms(16)] {
        let lock = follow(
            game.clone(),
            pace,
            ms(16),
            block_at(Size::GUIDELINE, T, TWO, 1, 0),
            Spin::Full,
        );
        assert_eq!((lock.spin(), lock.lines()), (Spin::Full, 2));
    }
}

#[test]
fn with_no_resets_each_path_locks_once_where_it_promised() {
    let rules = Rules::GUIDELINE
        .with_lock_delay(ms(500), LockReset::Extended(0))
        .unwrap();
    let game = with_block(
        rules,
        ".....XX.../.....XX.../.X....X.../XX....XX../X......X..",
        T,
    );
    let placements = Placements::new(game.board(), game.block().unwrap(), &rules);
    for placement in placements.iter() {
        let mut played = game.clone();
        let events: Vec<_> = placements
            .path(placement)
            .unwrap()
            .flat_map(|action| events_of(&mut played, action))
            .collect();
        assert!(
            matches!(locks(&events)[..], [lock] if lock.block().same_cells(placement)),
            "{placement:?}"
        );
        assert!(matches!(events.last(), Some(Event::Entered(_))));
    }
}

#[test]
fn finesse_is_the_fewest_presses() {
    let (rules, board) = (Rules::GUIDELINE, Board::with_size(Size::GUIDELINE));
    let pressed = |block: Block, key: Key| {
        let mut game = game(rules, "");
        game.set_block(block).unwrap();
        while game.apply(key.action()) && matches!(key, Key::Hold(_)) {}
        game.block().unwrap()
    };
    let keys = [
        Key::Hold(MoveLeft),
        Key::Hold(MoveRight),
        Key::Tap(MoveLeft),
        Key::Tap(MoveRight),
        Key::Tap(Rotate),
        Key::Tap(RotateBack),
    ];
    let mut shorter = 0;
    for start in BlockType::ALL.map(|kind| rules.spawn(kind)) {
        let (mut fewest, mut open) = (BTreeMap::new(), VecDeque::from([(start, 1)]));
        while let Some((block, presses)) = open.pop_front().filter(|next| next.1 < 6) {
            fewest
                .entry(board.landing(block).unwrap().container_cells())
                .or_insert(presses);
            open.extend(keys.map(|key| (pressed(block, key), presses + 1)));
        }
        let placements = Placements::new(&board, start, &rules);
        for placement in placements.iter() {
            let finesse: Vec<_> = placements.finesse(placement).unwrap().collect();
            assert_eq!(finesse.len(), fewest[&placement.container_cells()]);
            let end = finesse[..finesse.len() - 1]
                .iter()
                .fold(start, |block, &key| pressed(block, key));
            assert!(board.landing(end).unwrap().same_cells(placement));
            shorter += usize::from(finesse.len() < placements.path(placement).unwrap().len());
        }
    }
    assert_eq!(shorter, 68);
}

/// The cases that players meet, where the search must miss nothing.
#[test]
fn at_20g_and_at_nes_speeds_it_finds_just_what_brute_force_does() {
    let at_20g = |reset| {
        Rules::GUIDELINE
            .with_start_level(20)
            .with_lock_delay(ms(300), reset)
            .unwrap()
    };
    let cases = [
        (at_20g(LockReset::Extended(5)), ms(100)),
        (at_20g(LockReset::Infinite), ms(100)),
        (at_20g(LockReset::Step), ms(100)),
        (at_20g(LockReset::Counted(6)).with_true_20g(true), ms(0)),
        (Rules::TGM.with_start_level(500), FRAME * 6),
        (Rules::NES.with_start_level(29), NES_FRAME * 6),
        (Rules::NES.with_start_level(18), NES_FRAME * 6),
    ];
    for (rules, pace) in cases {
        for (board, kind) in samples(
            (testing::boards_of(rules.size(), 8), kinds()),
            3 * config(1).cases as usize,
        ) {
            let game = with_block(rules, &board.to_string(), kind);
            assert_eq!(
                in_time(&game, pace),
                brute_force(&game, pace),
                "{game:?} under {:?}",
                rules.lock_delay()
            );
        }
    }
}

/// The lock that `path` makes, with the lock delay to finish it where no press can.
fn play_path(mut game: Tetris, path: Path) -> ([(i32, i32); 4], Spin) {
    let mut events: Vec<_> = path
        .flat_map(|action| events_of(&mut game, action))
        .collect();
    assert!(locks(&events).len() <= 1);
    events.extend(events_in(&mut game, ms(4000)));
    let lock = locks(&events)[0];
    (lock.block().container_cells(), lock.spin())
}

/// What it finds with no time passing, after playing each of them.
fn played_at_leisure(game: &Tetris) -> Locks {
    let reachable = game.reachable(Duration::ZERO).unwrap();
    for (block, spin) in reachable.with_spins() {
        let played = play_path(game.clone(), reachable.path(block, spin).unwrap());
        assert_eq!(played, (block.container_cells(), spin), "{game:?}");
    }
    in_time(game, Duration::ZERO)
}

#[test]
fn with_no_time_passing_it_offers_a_lock_at_the_end_of_a_long_way() {
    let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 45);
    load(
        &mut game,
        "....#....#/..#......./........../#.#..##.../..........",
    );
    let target = Block::new(BlockType::L, BlockState::Left, 37, 1);
    assert!(played_at_leisure(&game).contains(&(target.container_cells(), Spin::None)));
    assert!(
        game.reachable(Duration::ZERO)
            .unwrap()
            .can_lock_as(target, Spin::None)
    );
}

#[test]
fn with_no_time_passing_it_misses_nothing_that_brute_force_finds() {
    let small = Rules::TETRA_LEAGUE.with_size(size(6, 7, 2));
    let with_reset = |reset| small.with_lock_delay(ms(500), reset).unwrap();
    let resets = [
        LockReset::Extended(2),
        LockReset::Counted(4),
        LockReset::Step,
    ];
    let all_rules = resets.map(with_reset).into_iter().chain([
        with_reset(LockReset::Extended(0)).with_hard_drop(false),
        Rules::TGM.with_size(small.size()),
    ]);
    let at_20g = |rules: Rules| {
        rules
            .with_gravity(&GravityCurve::TGM)
            .with_start_level(500)
            .with_true_20g(true)
    };
    let moves = prop::collection::vec(prop::sample::select(&Action::ALL[..6]), 0..6);
    let starts = (testing::boards_of(small.size(), 5), kinds(), moves);
    let mut count = 0;
    for (rules, boards) in all_rules.flat_map(|rules| [(rules, 10), (at_20g(rules), 40)]) {
        for (board, kind, moves) in samples(&starts, config(boards).cases as usize) {
            let mut game = with_block(rules, &board.to_string(), kind);
            moves.into_iter().for_each(|action| _ = game.apply(action));
            if game.block().is_some() {
                let (found, all) = (played_at_leisure(&game), brute_force(&game, Duration::ZERO));
                assert!(found.is_superset(&all), "{game:?} under {rules:?}");
                count += all.len();
            }
        }
    }
    assert!(count > 1500, "{count}");
}

#[test]
fn on_tall_stacks_it_offers_each_placement_that_has_a_path() {
    for rules in [
        Rules::GUIDELINE,
        Rules::TETRA_LEAGUE.with_size(size(14, 36, 4)),
    ] {
        let stacks = testing::boards_of(rules.size(), rules.size().visible_rows() - 4);
        for (board, kind) in samples((stacks, kinds()), config(60).cases as usize) {
            let game = with_block(rules, &board.to_string(), kind);
            let found = in_time(&game, Duration::ZERO);
            let placements = Placements::new(game.board(), game.block().unwrap(), &rules);
            for (block, spin) in placements.with_spins() {
                let is_found = found.contains(&(block.container_cells(), spin));
                assert!(
                    is_found || placements.path_with_spin(block, spin).is_none(),
                    "{game:?}"
                );
            }
        }
    }
}

#[test]
fn a_route_can_be_of_any_length() {
    let rules = Rules::GUIDELINE
        .with_size(size(14, 38, 2))
        .with_gravity(&GravityCurve::ZERO_GRAVITY);
    let open = rows("..............", 2);
    let zigzag = format!("..############/{open}############../{open}").repeat(5);
    let game = with_block(rules, zigzag.trim_end_matches('/'), BlockType::O);
    let target = block_at(rules.size(), BlockType::O, SPAWN, 0, 0);
    let path = game
        .reachable(Duration::ZERO)
        .unwrap()
        .path(target, Spin::None);
    assert!(path.unwrap().len() > 150);
    assert!(
        follow(game, FRAME, FRAME, target, Spin::None)
            .block()
            .same_cells(target)
    );
}

#[test]
fn it_offers_nothing_under_rules_that_never_lock() {
    let rules = Rules::GUIDELINE
        .with_hard_drop(false)
        .with_endless_lock_delay(true);
    let game = with_block(rules, "", T);
    let ghost = game.ghost().unwrap();
    for pace in [Duration::ZERO, ms(1000)] {
        let reachable = game.reachable(pace).unwrap();
        assert_eq!(
            (
                reachable.with_spins().count(),
                brute_force(&game, pace).len()
            ),
            (0, 0)
        );
        assert!(!reachable.can_lock_as(ghost, Spin::None));
        assert!(reachable.next_move(ghost, Spin::None).is_none());
        assert!(reachable.path(ghost, Spin::None).is_none());
        assert!(reachable.finesse(ghost, Spin::None).is_none());
    }
}

#[test]
fn at_the_slowest_paces_it_offers_just_what_can_be_played() {
    for pace in [ms(4400), ms(5000), ms(9000), ms(3_600_000)] {
        for (rules, kind) in [Rules::GUIDELINE, Rules::NES]
            .into_iter()
            .zip([T, BlockType::J])
        {
            let game = with_block(rules, DOUBLE_SLOT, kind);
            assert_eq!(in_time(&game, pace), brute_force(&game, pace));
            for (target, spin) in game.reachable(pace).unwrap().with_spins() {
                let lock = follow(game.clone(), pace, pace, target, spin);
                assert!(lock.block().same_cells(target) && lock.spin() == spin);
            }
        }
    }
    let game = with_block(Rules::GUIDELINE, "", T);
    assert_eq!(in_time(&game, Duration::MAX), in_time(&game, ms(3_600_000)));
}

/// Holds `placements` against `place`, for every block that rests on the board, and plays the paths.
/// Returns how many it offers, and how many of those have no path.
fn check_placements(game: &Tetris) -> (usize, usize) {
    let Some(placements) = game.placements() else {
        assert!(game.block().is_none());
        return (0, 0);
    };
    let cells = |(block, spin): (Block, Spin)| (block.container_cells(), spin);
    let (board, mut taken) = (game.board(), Locks::new());
    for (kind, state) in BlockType::ALL
        .into_iter()
        .flat_map(|kind| BlockState::ALL.map(|state| (kind, state)))
    {
        let spots =
            (-1..40).flat_map(|row| (0..15).map(move |col| Block::new(kind, state, row, col)));
        for block in
            spots.filter(|&block| !board.hit_test(block) && board.hit_test(block.moved(1, 0)))
        {
            let spins = [Spin::None, Spin::Mini, Spin::Full].into_iter();
            let is_taken = |&spin: &Spin| game.clone().place(block, spin).is_ok();
            taken.extend(spins.filter(is_taken).map(|spin| cells((block, spin))));
        }
    }
    assert_eq!(
        placements.with_spins().map(cells).collect::<Locks>(),
        taken,
        "{game:?}"
    );
    assert_eq!(placements.with_spins().count(), taken.len());
    let mut pathless = 0;
    for (block, spin) in placements.with_spins() {
        match placements.path_with_spin(block, spin) {
            Some(path) => assert_eq!(play_path(game.clone(), path), cells((block, spin))),
            None => pathless += 1,
        }
    }
    (taken.len(), pathless)
}

#[test]
fn at_true_20g_each_placement_of_a_game_is_taken_and_has_a_path() {
    let mut game = game(Rules::TGM.with_hold(true), "");
    game.set_level(500);
    for _ in 0..12 {
        while game.block().is_none() {
            game.update(FRAME);
        }
        assert!(matches!(check_placements(&game), (5.., 0)), "{game:?}");
        bot::Bot::default().play_block(&mut game);
    }
}

#[test]
fn a_games_placements_have_the_spin_that_is_earned_and_the_held_block() {
    let mut game = with_block(Rules::GUIDELINE, DOUBLE_SLOT, T);
    game.set_held(Some(BlockType::O));
    let slot = block_at(Size::GUIDELINE, T, TWO, 1, 0);
    let path = game
        .placements()
        .unwrap()
        .path_with_spin(slot, Spin::Full)
        .unwrap();
    path.filter(|&action| action != HardDrop)
        .for_each(|action| _ = game.apply(action));
    check_placements(&game);
    let offers: Vec<_> = game.placements().unwrap().with_spins().collect();
    assert!(offers.contains(&(slot, Spin::Full)));
    assert_eq!(
        offers
            .iter()
            .filter(|offer| offer.0.kind == BlockType::O)
            .count(),
        9
    );
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn under_any_rules_a_games_placements_are_what_place_takes(
        mut game in testing::games(),
        moves in prop::collection::vec(prop::sample::select(&Action::ALL[..6]), 0..80),
    ) {
        game.revive();
        game.set_rules(game.rules().without_goal())?;
        check_placements(&game);
        moves.into_iter().for_each(|action| _ = game.apply(action));
        check_placements(&game);
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn under_any_rules_what_it_finds_can_be_played(game in testing::games(), frames in prop::sample::select(&[0, 1, 6][..])) {
        let (pace, mut game) = (FRAME * frames, game);
        game.set_rules(game.rules().without_goal().with_gravity_growth(Growth::NONE))?;
        let Some(reachable) = game.reachable(pace) else { return Ok(()) };
        for (target, spin) in reachable.with_spins().step_by(9) {
            let lock = if pace.is_zero() {
                play_path(game.clone(), reachable.path(target, spin).unwrap())
            } else {
                let lock = follow(game.clone(), pace, pace, target, spin);
                (lock.block().container_cells(), lock.spin())
            };
            prop_assert_eq!(lock, (target.container_cells(), spin));
        }
    }
}

/// Here gravity's beat matters, so the search may miss a lock, but it must invent none.
#[test]
fn at_middling_speeds_each_lock_that_it_finds_is_played_to_the_end() {
    let at_level = |level, reset| {
        let rules = Rules::GUIDELINE.with_start_level(level);
        rules.with_lock_delay(ms(150), reset).unwrap()
    };
    let cases = [
        (at_level(10, LockReset::Step), ms(50)),
        (at_level(13, LockReset::Extended(2)), ms(70)),
        (Rules::NES.with_start_level(13), NES_FRAME * 7),
    ];
    for (rules, pace) in cases {
        let strategy = (testing::boards_of(rules.size(), 14), kinds());
        for (board, kind) in samples(strategy, 2 * config(1).cases as usize) {
            let game = with_block(rules, &board.to_string(), kind);
            for (target, spin) in game.reachable(pace).unwrap().with_spins() {
                let lock = follow(game.clone(), pace, pace, target, spin);
                assert!(
                    lock.block().same_cells(target) && lock.spin() == spin,
                    "{game:?}"
                );
            }
        }
    }
}

#[test]
fn a_lock_that_is_listed_has_a_first_move_on_a_crowded_board_too() {
    let stack =
        "....#...../##......#./#.......#./.##......./..##.....#/........../.#....#.../#..#......";
    let game = with_block(Rules::NES.with_start_level(13), stack, BlockType::L);
    let (target, pace) = (
        Block::new(BlockType::L, BlockState::Right, 19, 9),
        NES_FRAME * 7,
    );
    assert!(
        game.reachable(pace)
            .unwrap()
            .can_lock_as(target, Spin::None)
    );
    assert!(
        follow(game, pace, pace, target, Spin::None)
            .block()
            .same_cells(target)
    );
}

/// `None` if the key does nothing, and else the lock, if it makes one.
fn press(game: &mut Tetris, key: Key) -> Option<Option<Lock>> {
    let mut events = events_of(game, key.action());
    let mut more = events.clone();
    while matches!(key, Key::Hold(_)) && !more.is_empty() && locks(&events).is_empty() {
        if key.action() == MoveDown && game.block() == game.ghost() {
            break;
        }
        more = events_of(game, key.action());
        events.extend(&more);
    }
    (!events.is_empty()).then(|| locks(&events).first().copied())
}

fn play_keys(mut game: Tetris, keys: Finesse) -> ([(i32, i32); 4], Spin) {
    let locks: Vec<_> = keys.map(|key| press(&mut game, key).unwrap()).collect();
    let [earlier @ .., Some(lock)] = &locks[..] else {
        panic!("no lock: {game:?}");
    };
    assert!(earlier.iter().all(Option::is_none));
    (lock.block().container_cells(), lock.spin())
}

#[test]
fn at_true_20g_finesse_is_the_fewest_presses_that_work() {
    let guideline = Rules::GUIDELINE.with_start_level(20).with_true_20g(true);
    let tgm = Rules::TGM.with_start_level(500);
    let mut count = 0;
    for (rules, locking) in [(guideline, HardDrop), (tgm, MoveDown)] {
        let taps = [MoveLeft, MoveRight, Rotate, RotateBack, locking].map(Key::Tap);
        let keys = [&taps[..], &[Key::Hold(MoveLeft), Key::Hold(MoveRight)]].concat();
        for (board, kind) in samples((testing::boards_of(rules.size(), 6), kinds()), 10) {
            let start = with_block(rules, &board.to_string(), kind);
            // Every run of up to four keys, played in the game.
            let (mut fewest, mut open) = (BTreeMap::new(), VecDeque::from([(start.clone(), 1)]));
            while let Some((game, presses)) = open.pop_front() {
                for &key in &keys {
                    let mut game = game.clone();
                    match press(&mut game, key) {
                        Some(Some(lock)) => {
                            fewest
                                .entry((lock.block().container_cells(), lock.spin()))
                                .or_insert((presses, lock));
                        }
                        Some(None) if presses < 4 => open.push_back((game, presses + 1)),
                        _ => {}
                    }
                }
            }
            let reachable = start.reachable(Duration::ZERO).unwrap();
            for (&wanted, &(presses, lock)) in &fewest {
                let finesse = reachable.finesse(lock.block(), lock.spin()).unwrap();
                assert_eq!(
                    (finesse.len(), play_keys(start.clone(), finesse)),
                    (presses, wanted)
                );
                count += 1;
            }

            let entry = rules.enter(&board, rules.spawn(kind)).unwrap();
            let placements = Placements::new(&board, entry, &rules);
            for placement in placements.iter() {
                let cells = placement.container_cells();
                let (finesse, path) = (placements.finesse(placement), placements.path(placement));
                assert!(finesse.is_some() || fewest.keys().all(|lock| lock.0 != cells));
                assert!(finesse.is_none_or(|keys| play_keys(start.clone(), keys).0 == cells));
                if let Some(path) = path {
                    let mut game = start.clone();
                    let events: Vec<_> = path
                        .flat_map(|action| events_of(&mut game, action))
                        .collect();
                    assert!(locks(&events)[0].block().same_cells(placement));
                }
            }
        }
    }
    assert!(count > 150, "{count}");
}

#[test]
fn finesse_can_be_asked_for_a_spin_and_keeps_one_that_is_earned() {
    let mut game = with_block(Rules::GUIDELINE, DOUBLE_SLOT, T);
    let slot = block_at(Size::GUIDELINE, T, TWO, 1, 0);
    let finesse = |game: &Tetris, spin| game.reachable(Duration::ZERO).unwrap().finesse(slot, spin);
    assert!(finesse(&game, Spin::None).is_none());
    let keys = finesse(&game, Spin::Full).unwrap();
    assert_eq!(
        play_keys(game.clone(), keys.clone()),
        (slot.container_cells(), Spin::Full)
    );
    assert!(keys.len() <= 6, "{keys:?}");
    for key in keys.clone().take(keys.len() - 1) {
        press(&mut game, key);
    }
    assert!(finesse(&game, Spin::Full).unwrap().eq([Key::Tap(HardDrop)]));
}

#[test]
fn from_a_game_finesse_keeps_within_the_resets() {
    let rules = Rules::GUIDELINE.with_lock_delay(ms(500), LockReset::Counted(3));
    for (board, kind) in samples((testing::boards_of(Size::GUIDELINE, 6), kinds()), 4) {
        let game = with_block(rules.unwrap(), &board.to_string(), kind);
        let reachable = game.reachable(Duration::ZERO).unwrap();
        let mut count = 0;
        for (block, spin) in reachable.with_spins() {
            if let Some(keys) = reachable.finesse(block, spin) {
                assert_eq!(
                    play_keys(game.clone(), keys),
                    (block.container_cells(), spin)
                );
                count += 1;
            }
        }
        assert!(count >= 9);
    }
}

#[test]
fn a_path_takes_the_sonic_drop() {
    let rules = Rules::GUIDELINE
        .with_sonic_drop(true)
        .with_lock_on_soft_drop(true);
    let game = with_block(rules, "", T);
    let path = game
        .reachable(Duration::ZERO)
        .unwrap()
        .path(game.ghost().unwrap(), Spin::None);
    assert!(path.unwrap().eq([HardDrop, MoveDown]));
}
