use blockfall::bot::Bot;
use blockfall::*;

use crate::support::*;

fn pending(game: &Tetris) -> Vec<u32> {
    game.garbage_queue().map(|attack| attack.rows()).collect()
}

#[test]
fn queued_rows_rise_after_a_lock_that_clears_nothing_up_to_the_cap() {
    let mut game = game(Rules::GUIDELINE.with_garbage_cap(3), "");
    for (rows, hole) in [(2, 0), (0, 5), (4, 9)] {
        game.queue_garbage(rows, hole).unwrap();
    }
    clear_lines(&mut game, 1);
    assert_eq!((pending(&game), game.pending_garbage()), (vec![2, 4], 6));
    load(&mut game, "");
    put(&mut game, BlockType::I, SPAWN, 0, 0);
    let events = events_of(&mut game, Action::HardDrop);
    assert!(matches!(
        events[2..],
        [
            Event::GarbageRose {
                rows: 2,
                hole: 0,
                ..
            },
            Event::GarbageRose {
                rows: 1,
                hole: 9,
                ..
            },
            Event::Entered(_)
        ]
    ));
    assert_eq!(
        (stack(&game).as_str(), pending(&game)),
        ("####....../.#########/.#########/#########.", vec![3])
    );
    game.raise_pending_garbage();
    assert_eq!((game.board().stack_height(), pending(&game)), (7, vec![]));
}

#[test]
fn attacks_cancel_the_oldest_rows_and_send_the_rest() {
    let mut game = game(Rules::GUIDELINE, "");
    for rows in [1, 2, 3] {
        game.queue_garbage(rows, rows as u8).unwrap();
    }
    let lock = clear_lines(&mut game, 4);
    assert_eq!(
        (lock.attack(), lock.sent(), pending(&game)),
        (4, 0, vec![2])
    );
    assert_eq!((game.cancel_garbage(1), game.cancel_garbage(0)), (1, 0));
    let mut risen = game.clone();
    risen.raise_pending_garbage();
    assert!(stack(&risen).ends_with("/###.######"));
    assert_eq!(clear_lines(&mut game, 4).sent(), 4);
    assert_eq!(game.cancel_garbage(u32::MAX), 0);
}

#[test]
fn refusals_say_why_and_drop_nothing() {
    let mut game = game(Rules::GUIDELINE, "");
    (0..8).for_each(|_| game.queue_garbage(u32::MAX, 9).unwrap());
    let before = game.clone();
    let outside = GarbageError::HoleOutside {
        hole: 10,
        width: 10,
    };
    assert_eq!(
        (game.queue_garbage(1, 10), game.raise_garbage(1, 10)),
        (Err(outside), Err(outside))
    );
    assert_eq!(
        (game.queue_garbage(1, 0), game.queue_garbage(0, 0)),
        (Err(GarbageError::QueueFull), Ok(()))
    );
    assert_eq!(game, before);

    let mut events = Vec::new();
    game.raise_pending_garbage_with(|event| events.push(event));
    assert_eq!(
        (names(&events), game.game_over()),
        ("GarbageRose GameOver".into(), Some(GameOver::GarbageOut))
    );
    // The 39th row pushes the falling block, which is two high, out of the top.
    assert_eq!(game.pending_garbage(), 8 * u64::from(u32::MAX) - 39);
    assert_eq!(
        (game.queue_garbage(1, 0), game.raise_garbage(1, 0)),
        (Err(GarbageError::GameOver), Err(GarbageError::GameOver))
    );
    game.restart();
    assert_eq!(game.pending_garbage(), 0);
}

#[test]
fn rising_rows_lift_the_block_until_it_has_no_room() {
    let mut game = game(Rules::GUIDELINE, "");
    put(&mut game, BlockType::O, SPAWN, 0, 3);
    let before = game.clone();
    game.raise_garbage_with(0, 0, |event| panic!("{event:?}"))
        .unwrap();
    assert_eq!(game, before);
    assert_eq!((game.raise_garbage(2, 5), corner(&game)), (Ok(2), (0, 3)));
    assert_eq!(
        (game.raise_garbage(36, 5), corner(&game)),
        (Ok(36), (0, 38))
    );
    assert_eq!(
        (game.raise_garbage(1, 5), game.game_over()),
        (Ok(1), Some(GameOver::GarbageOut))
    );
}

#[test]
fn garbage_after_a_lock_can_end_the_game_before_the_next_block() {
    let mut game = game(Rules::NES, &rows("#.........", 20));
    game.queue_garbage(3, 0).unwrap();
    while game.move_down() {}
    assert_eq!(
        (game.game_over(), game.pending_garbage()),
        (Some(GameOver::GarbageOut), 1)
    );
}

#[test]
fn rows_that_are_clearing_ride_up_and_never_top_the_player_out() {
    for (rows, clearing) in [(17, 4), (18, 0)] {
        let mut game = game(Rules::NES, "");
        clear_lines(&mut game, 4);
        assert_eq!(game.raise_garbage(rows, 0), Ok(rows));
        assert!(matches!(game.phase(), Phase::Clearing(rows, _) if rows.count() == clearing));
    }
}

#[test]
fn a_match_accounts_for_every_row() {
    let rules = Rules::GUIDELINE
        .with_size(size(6, 20, 4))
        .with_garbage_cap(2);
    let mut games = [1, 2].map(|seed| Tetris::with_rules_and_seed(rules, seed));
    let mut holes = samples(0..6u8, 200).into_iter();
    let (mut received, mut cancelled, mut risen) = ([0; 2], [0; 2], [0; 2]);
    for me in [0, 1].into_iter().cycle().take(200) {
        let mut sent = 0;
        Bot::default().play_block_with(&mut games[me], |event| match event {
            Event::Locked(lock) => {
                (sent, cancelled[me]) = (lock.sent(), cancelled[me] + lock.attack() - lock.sent())
            }
            Event::GarbageRose { rows, .. } => risen[me] += rows,
            _ => {}
        });
        if games[me].is_over() {
            break;
        }
        games[1 - me]
            .queue_garbage(sent, holes.next().unwrap())
            .unwrap();
        received[1 - me] += sent;
    }
    for (me, game) in games.iter().enumerate() {
        assert_eq!(
            u64::from(received[me] - cancelled[me] - risen[me]),
            game.pending_garbage()
        );
        assert_eq!(
            filled_cells(game.board()),
            u64::from(4 * game.blocks_locked() + 5 * risen[me] - 6 * game.lines())
        );
    }
    assert!(
        risen.iter().all(|&rows| rows > 0) && cancelled.iter().sum::<u32>() > 0,
        "{risen:?} {cancelled:?}"
    );
}

#[test]
fn a_block_rides_on_the_rising_stack_and_never_passes_through_it() {
    let cave = "#########./####..###./####..###.";
    for (stack, kind, state, x, y) in [
        (cave, BlockType::O, SPAWN, 4, 3),
        ("#########.", BlockType::I, R, 0, 1),
    ] {
        for rows in 1..8 {
            let mut at_once = game(Rules::GUIDELINE, stack);
            put(&mut at_once, kind, state, x, y);
            let mut one_by_one = at_once.clone();
            assert_eq!(at_once.raise_garbage(rows, 0), Ok(rows));
            (0..rows).for_each(|_| _ = one_by_one.raise_garbage(1, 0));
            assert_eq!(
                (corner(&at_once), &at_once),
                ((x, y + rows as i32), &one_by_one)
            );
        }
    }
}

#[test]
fn a_lifted_block_that_falls_off_its_ledge_gets_a_new_lock_delay() {
    let rules = Rules::GUIDELINE
        .with_lock_delay(ms(500), rules::LockReset::Extended(0))
        .unwrap();
    let mut game = game(rules, "#.........");
    put(&mut game, BlockType::O, SPAWN, 0, 1);
    game.update(ms(400));
    game.raise_garbage(3, 9).unwrap();
    assert!(game.move_right() && game.move_down());
    assert_eq!(game.lock_progress().unwrap().elapsed(), ms(0));
}
