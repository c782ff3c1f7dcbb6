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
    fn under_any_rules_what_it_finds_can_be_played(game in testing::games(), frames in prop::sample::select(&[0, 1, 6][..])) {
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
