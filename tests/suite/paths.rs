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

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn under_any_rules_what_it_finds_can_be_played(game in any_games(), frames in prop::sample::select(&[0, 1, 6][..])) {
        let (pace, mut game) = (FRAME * frames, game);
        game.set_rules(game.rules().without_goal().with_gravity_growth(Growth::NONE))?;
        let Some(reachable) = game.reachable(pace) else { return Ok(()) };
        for (target, spin) in reachable.with_spins().step_by(9) {
            let lock = if pace.is_zero() {
                let mut played = game.clone();
                let mut events: Vec<_> = reachable.path(target, spin).unwrap().flat_map(|action| events_of(&mut played, action)).collect();
                prop_assert!(locks(&events).len() <= 1);
                events.extend(events_in(&mut played, ms(4000)));
                locks(&events)[0]
            } else {
                follow(game.clone(), pace, pace, target, spin)
            };
            prop_assert_eq!((lock.block().container_cells(), lock.spin()), (target.container_cells(), spin));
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
