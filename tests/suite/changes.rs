//! Changes in mid-game: rules, blocks, cells and placements.

use blockfall::BlockType::{I, J, O, S, T, Z};
use blockfall::rand_core::SeedableRng;
use blockfall::rules::*;
use blockfall::*;

use crate::support::*;

fn turned_into_the_slot() -> Tetris {
    let mut game = game(Rules::GUIDELINE, DOUBLE_SLOT);
    put(&mut game, T, R, 2, 0);
    assert!(game.rotate());
    game
}

#[test]
fn new_rules_keep_the_game() {
    let mut game = game(Rules::GUIDELINE, "");
    clear_lines(&mut game, 4);
    game.hold();
    game.queue_garbage(3, 1).unwrap();
    let before = game.clone();
    let slow = Rules::GUIDELINE.with_gravity(&GravityCurve::ZERO_GRAVITY);
    assert_eq!(game.set_rules(slow), Ok(Rules::GUIDELINE));
    assert_eq!(game.time_until_next(), None);
    assert_eq!(
        game.set_rules(Rules::CLASSIC),
        Err(SettingError::SizeChanged)
    );
    assert_eq!((game.set_rules(Rules::GUIDELINE), game), (Ok(slow), before));
}

#[test]
fn timers_keep_what_they_have_run_and_delays_their_length() {
    let mut game = game(Rules::GUIDELINE.with_clear_delay(ms(300)).unwrap(), "");
    clear_lines(&mut game, 1);
    game.set_rules(Rules::GUIDELINE).unwrap();
    assert_eq!(game.time_until_next(), Some(ms(300)));
    game.update(ms(300 + 700));
    game.set_level(2);
    assert_eq!(game.time_until_next(), Some(ms(93)));
    while game.move_down() {}
    game.update(ms(400));
    game.set_rules(
        Rules::GUIDELINE
            .with_lock_delay(ms(100), LockReset::Step)
            .unwrap(),
    )
    .unwrap();
    assert_eq!(
        (
            game.check_invariants(),
            locks(&events_in(&mut game, ms(0))).len()
        ),
        (Ok(()), 1)
    );
}

#[test]
fn a_level_that_is_set_goes_on_rising() {
    let mut game = game(Rules::GUIDELINE, "");
    game.set_level(7);
    let points = [4, 4, 2].map(|lines| (clear_lines(&mut game, lines).points(), game.level()));
    assert_eq!((points[0], points[1].1, points[2].1), ((5600, 7), 7, 8));
}

#[test]
fn the_bag_combo_and_chain_are_read_and_set() {
    let mut game = game(Rules::GUIDELINE, "");
    assert_eq!(game.bag().len(), 1);
    game.set_bag(&[T, Z, T]);
    assert!(game.bag().eq([Z, T]));
    game.set_combo(Some(3));
    game.set_back_to_back(2);
    let lock = clear_lines(&mut game, 4);
    assert_eq!(
        (lock.combo(), lock.is_back_to_back(), game.back_to_back()),
        (4, true, 3)
    );
    assert!([Z, T].contains(&game.previews().last().unwrap().kind));
}

#[test]
fn another_rng_hides_the_future_and_nothing_else() {
    let game = game(Rules::GUIDELINE, "");
    let future = |mut game: Tetris<_>| [(); 9].map(|()| (game.hard_drop(), game.previews().last()));
    let mut guess = game.clone().with_rng(()).with_rng(Pcg32::seed_from_u64(9));
    assert!(guess.previews().eq(game.previews()) && future(guess.clone()) != future(game.clone()));
    guess.set_rng(game.rng().clone());
    assert_eq!(guess, game);
}

#[test]
fn a_feed_of_blocks_has_no_end_and_the_game_waits_for_it() {
    let mut game = game(Rules::GUIDELINE.with_size(size(4, 20, 4)), "");
    game.script_blocks(&[I], AfterScript::Wait).unwrap();
    for _ in 0..100 {
        assert!(game.hard_drop());
        assert_eq!(
            (game.block(), game.time_until_next(), game.is_over()),
            (None, None, false)
        );
        game.push_blocks(&[I]).unwrap();
        assert_eq!(names(&events_in(&mut game, ms(0))), "Entered");
    }
    game.push_blocks(&[J; 30]).unwrap();
    assert_eq!(
        (game.push_blocks(&[S; 3]), game.queued_blocks()),
        (Err(ScriptError::NoRoom(2)), 30)
    );
}

#[test]
fn moving_the_block_gives_no_free_hold() {
    let mut game = game(Rules::GUIDELINE, "#.........");
    game.hold();
    let square = block_at(Size::GUIDELINE, O, SPAWN, 1, 0);
    assert_eq!(
        game.move_block(square.moved(0, -1)),
        Err(BlockError::Overlaps)
    );
    assert_eq!(
        (game.move_block(square), game.block(), game.can_hold()),
        (Ok(()), Some(square), false)
    );
    game.check_invariants().unwrap();
}

#[test]
fn edits_change_cells_and_rows_and_say_so() {
    let mut game = game(Rules::GUIDELINE.with_size(size(4, 5, 2)), "T.../JJ..");
    let edits = [
        (
            Edit::SetCell {
                x: 3,
                y: 4,
                cell: Cell::Locked(O),
            },
            "T.../JJ.O/",
        ),
        (
            Edit::InsertRow {
                y: 3,
                cells: 0b0110,
            },
            "T.../.##./JJ.O/",
        ),
        (Edit::RemoveRow { y: 4 }, "T.../.##./"),
        (Edit::RaiseRow { cells: 0b1001 }, "T.../.##./#..#/"),
        (
            Edit::SetCell {
                x: 0,
                y: 2,
                cell: Cell::Empty,
            },
            ".##./#..#/",
        ),
    ];
    for (edit, expected) in edits {
        let mut events = Vec::new();
        game.edit_with(edit, |event| events.push(event)).unwrap();
        assert_eq!(
            (
                game.stack().to_string().replace('\n', "/").as_str(),
                &events[..]
            ),
            (expected, &[Event::Edited(edit)][..])
        );
    }
    game.edit(Edit::SetCell {
        x: 3,
        y: -2,
        cell: Cell::Garbage,
    })
    .unwrap();
    let before = game.clone();
    let refused = [
        (
            Edit::SetCell {
                x: 4,
                y: 0,
                cell: Cell::Garbage,
            },
            EditError::Outside,
        ),
        (Edit::RemoveRow { y: 5 }, EditError::Outside),
        (Edit::RemoveRow { y: -3 }, EditError::Outside),
        (Edit::RemoveRow { y: i32::MIN }, EditError::Outside),
        (Edit::RaiseRow { cells: 16 }, EditError::Outside),
        (Edit::InsertRow { y: 4, cells: 1 }, EditError::NoRoom),
    ];
    for (edit, error) in refused {
        assert_eq!((game.edit(edit), &game), (Err(error), &before));
    }
    assert_eq!(
        (game.edit(Edit::RaiseRow { cells: 1 }), game.game_over()),
        (Ok(()), Some(GameOver::GarbageOut))
    );
}

#[test]
fn a_far_off_edit_leaves_a_spin_but_a_merge_does_not() {
    let (mut edited, mut merged) = (turned_into_the_slot(), turned_into_the_slot());
    edited
        .edit(Edit::SetCell {
            x: 9,
            y: 5,
            cell: Cell::Garbage,
        })
        .unwrap();
    merged
        .merge(block_at(Size::GUIDELINE, O, SPAWN, 8, 9))
        .unwrap();
    assert_eq!(
        [hard_drop(&mut edited).spin(), hard_drop(&mut merged).spin()],
        [Spin::Full, Spin::None]
    );
}

#[test]
fn place_holds_first_and_refuses_what_cannot_be_reached() {
    let mut game = game(Rules::GUIDELINE, DOUBLE_SLOT);
    game.script_blocks(&[O, T, I], AfterScript::Deal).unwrap();
    let (slot, before) = (block_at(Size::GUIDELINE, T, TWO, 1, 0), game.clone());
    let refused = [
        (slot, Spin::None, PlaceError::Unreachable),
        (slot.moved(-5, 0), Spin::None, PlaceError::Unreachable),
        (
            slot.moved(i32::MAX, i32::MIN),
            Spin::Full,
            PlaceError::Unreachable,
        ),
        (
            block_at(Size::GUIDELINE, I, SPAWN, 5, 2),
            Spin::None,
            PlaceError::WrongType,
        ),
    ];
    for (block, spin, error) in refused {
        assert_eq!((game.place(block, spin), &game), (Err(error), &before));
    }
    let mut events = Vec::new();
    let lock = game
        .place_with(slot, Spin::Full, |event| events.push(event))
        .unwrap();
    assert_eq!(
        (lock.lines(), lock.spin(), lock.points(), game.held()),
        (2, Spin::Full, 1200, Some(O))
    );
    assert_eq!(names(&events), "Held Entered Locked Erased Entered");
    assert_eq!(
        turned_into_the_slot()
            .place(slot, Spin::Full)
            .map(|lock| lock.attack()),
        Ok(4)
    );
    game.end();
    assert_eq!(game.place(slot, Spin::None), Err(PlaceError::NoBlock));
}

#[test]
fn place_cannot_cross_a_wall_at_true_20g() {
    let rules = Rules::GUIDELINE.with_start_level(20);
    for (is_true, expected) in [(false, Ok(())), (true, Err(PlaceError::Unreachable))] {
        let mut game = game(rules.with_true_20g(is_true), &rows(".......#..", 6));
        game.script_blocks(&[O], AfterScript::Deal).unwrap();
        assert_eq!(
            game.place(block_at(Size::GUIDELINE, O, SPAWN, 8, 0), Spin::None)
                .map(drop),
            expected
        );
    }
}

#[test]
fn a_clutch_clear_saves_the_game_and_a_lock_that_clears_nothing_does_not() {
    let tower = format!("#........./###....###/{}", rows("#########.", 20));
    for (has_clutch, kind, ending) in [
        (true, I, None),
        (false, I, Some(GameOver::LockOut)),
        (true, O, Some(GameOver::LockOut)),
    ] {
        let mut game = game(Rules::GUIDELINE.with_clutch(has_clutch), "");
        game.script_blocks(&[kind], AfterScript::Deal).unwrap();
        load(&mut game, &tower);
        game.hard_drop();
        assert_eq!(game.game_over(), ending);
    }
}

#[test]
fn a_soft_drop_locks_where_the_rules_say_so() {
    let mut game = game(Rules::GUIDELINE.with_lock_on_soft_drop(true), "");
    while game.move_down() {}
    assert_eq!(game.blocks_locked(), 1);
}

#[test]
fn at_true_20g_place_takes_just_what_the_block_or_the_held_one_can_reach() {
    let rules = Rules::GUIDELINE.with_start_level(20).with_true_20g(true);
    let mut game = game(rules, &format!("{}{DOUBLE_SLOT}", rows(".......X..", 4)));
    game.script_blocks(&[J, T], AfterScript::Deal).unwrap();
    let mut held = game.clone();
    held.apply(Action::Hold);
    for (kind, in_hand) in [(J, &game), (T, &held)] {
        let reachable: Vec<_> = in_hand.reachable(ms(0)).unwrap().with_spins().collect();
        let placements = search::Placements::new(game.board(), rules.spawn(kind), &rules);
        assert!((1..placements.with_spins().count()).contains(&reachable.len()));
        for block in placements.iter() {
            for spin in [Spin::None, Spin::Mini, Spin::Full] {
                let is_it = |pair: &(Block, Spin)| pair.0.same_cells(block) && pair.1 == spin;
                assert_eq!(
                    game.clone().place(block, spin).is_ok(),
                    reachable.iter().any(is_it),
                    "{block:?} {spin:?}"
                );
            }
        }
    }
}

#[test]
fn a_block_in_its_slot_can_be_placed_with_the_spin_that_it_earned() {
    let mut game = turned_into_the_slot();
    let block = game.block().unwrap();
    assert_eq!(game.place(block, Spin::Mini), Err(PlaceError::Unreachable));
    assert_eq!(game.place(block, Spin::Full).unwrap().lines(), 2);
}

#[test]
fn rules_without_hold_forget_that_it_was_spent() {
    let mut game = game(Rules::GUIDELINE, "");
    game.apply(Action::Hold);
    let with_hold = game.set_rules(Rules::GUIDELINE.with_hold(false)).unwrap();
    game.set_rules(with_hold).unwrap();
    assert!(game.apply(Action::Hold));
}

#[test]
fn an_edit_that_leaves_the_block_no_room_ends_the_game() {
    let cell = Edit::SetCell {
        x: 4,
        y: 0,
        cell: Cell::Garbage,
    };
    let row = Edit::RaiseRow { cells: 0b1_0000 };
    for (edit, cause) in [(cell, GameOver::BlockOut), (row, GameOver::GarbageOut)] {
        let mut game = game(
            Rules::GUIDELINE.with_size(size(10, 20, 0)),
            &rows("....X.....", 18),
        );
        put(&mut game, O, SPAWN, 4, 18);
        let mut events = Vec::new();
        game.edit_with(edit, |event| events.push(event)).unwrap();
        assert_eq!(events, [Event::Edited(edit), Event::GameOver(cause)]);
    }
}
