//! Changes in mid-game, to rules, blocks, cells and placements, and what follows them.

use blockfall::BlockType::{I, J, O, S, T, Z};
use blockfall::rand_core::SeedableRng;
use blockfall::rules::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn edits_act_as_on_a_board_and_never_bury_the_block(mut board in testing::boards(), blocks in blocks(80), calls in prop::collection::vec(0..6, 80)) {
        let mut game = game(Rules::GUIDELINE.with_size(size_of_board(&board)), &board.to_string());
        for (block, call) in blocks.into_iter().zip(calls) {
            let (block, before) = (near(&board, block), game.clone());
            prop_assert_eq!(game.hit_test(block), board.hit_test(block));
            match call {
                0 => prop_assert_eq!(game.erase_lines(), board.erase_lines()),
                1 | 2 => prop_assert_eq!(game.set_block(block).is_ok(), !before.is_over() && !board.hit_test(block)),
                _ => prop_assert_eq!(game.merge(block), board.merge(block)),
            }
            prop_assert_eq!((game.board(), game.score(), game.lines()), (&board, 0, 0));
            prop_assert!(game.block().is_none_or(|block| !game.hit_test(block)));
        }
    }
}

#[test]
fn the_block_is_lifted_out_of_an_edit_or_the_game_ends() {
    let mut game = game(
        Rules::CLASSIC,
        "#........./........../........../##########",
    );
    put(&mut game, O, SPAWN, 0, 1);
    game.erase_lines();
    assert_eq!(corner(&game), (0, 3));
    game.merge(game.block().unwrap()).unwrap();
    assert_eq!(corner(&game), (0, 5));
    load(&mut game, &rows("#.........", 22));
    assert_eq!(corner(&game), (0, 22));
    load(&mut game, &rows("#.........", 23));
    assert_eq!(game.game_over(), Some(GameOver::BlockOut));
    assert_eq!(
        game.set_block(block_at(Size::CLASSIC, O, SPAWN, 5, 5)),
        Err(BlockError::GameOver)
    );
}

#[test]
fn a_block_that_an_edit_comes_to_support_has_touched_down() {
    let rules = Rules::GUIDELINE.with_lock_delay(ms(500), rules::LockReset::Extended(0));
    let mut game = game(rules.unwrap(), "");
    put(&mut game, O, SPAWN, 4, 1);
    load(&mut game, "...####...");
    game.update(ms(200));
    assert!(game.move_left());
    assert_eq!(game.time_until_next(), Some(ms(300)), "it has no resets");
}

#[test]
fn an_edit_cancels_a_spin_but_erasing_nothing_does_not() {
    let mut game = game(Rules::GUIDELINE, "...#....../###...####/####.#####");
    put(&mut game, T, R, 4, 0);
    game.rotate();
    let before = game.clone();
    game.erase_lines();
    assert_eq!(game, before);
    game.merge(block_at(Size::GUIDELINE, O, SPAWN, 8, 5))
        .unwrap();
    assert_eq!(hard_drop(&mut game).spin(), Spin::None);
}

#[test]
fn set_block_starts_afresh_and_a_refusal_changes_nothing() {
    let mut game = game(Rules::GUIDELINE, "#.........");
    game.hold();
    game.update(ms(700));
    let before = game.clone();
    assert_eq!(
        game.set_block(block_at(Size::GUIDELINE, O, SPAWN, 0, 0)),
        Err(BlockError::Overlaps)
    );
    assert_eq!(
        game.set_block(block_at(Size::GUIDELINE, O, SPAWN, 9, 5)),
        Err(BlockError::Outside)
    );
    assert_eq!(game, before);
    put(&mut game, O, SPAWN, 0, 5);
    assert_eq!(
        (corner(&game), game.time_until_next(), game.can_hold()),
        ((0, 5), Some(ms(1000)), true)
    );
}

#[test]
fn setting_up_during_a_clear_erases_the_rows_first() {
    let mut game = game(Rules::NES, "");
    clear_lines(&mut game, 4);
    let mut scripted = game.clone();
    put(&mut game, O, SPAWN, 4, 0);
    scripted.script_blocks(&[O], AfterScript::Deal).unwrap();
    assert_eq!([stack(&game), stack(&scripted)], ["#........."; 2]);
}

#[test]
fn a_script_deals_its_blocks_then_the_held_one_and_ends() {
    let mut game = game(Rules::GUIDELINE, "");
    game.set_held(Some(S));
    assert_eq!(game.held(), Some(S));
    game.script_blocks(&[T, I, O], AfterScript::End).unwrap();
    assert_eq!(
        game.previews().map(|block| block.kind).collect::<Vec<_>>(),
        [I, O]
    );
    assert!(game.hold());
    let played: Vec<_> = (0..3).map(|_| hard_drop(&mut game).block().kind).collect();
    assert_eq!(
        (played, game.game_over()),
        (vec![I, O, T], Some(GameOver::OutOfBlocks))
    );
    assert_eq!(
        game.script_blocks(&[T], AfterScript::End),
        Err(ScriptError::GameOver)
    );
}

#[test]
fn the_last_block_of_a_script_can_be_held_only_for_another() {
    for (after, held, can_hold) in [
        (AfterScript::End, None, false),
        (AfterScript::End, Some(I), true),
        (AfterScript::Deal, None, true),
    ] {
        let mut game = game(Rules::GUIDELINE.with_previews(0).unwrap(), "");
        game.script_blocks(&[T], after).unwrap();
        game.set_held(held);
        assert_eq!(game.hold(), can_hold);
    }
}

#[test]
fn a_script_has_1_to_32_blocks_and_the_randomizer_can_follow_it() {
    let mut game = game(Rules::GUIDELINE, "");
    let before = game.clone();
    for len in [0, 33] {
        assert_eq!(
            game.script_blocks(&vec![O; len], AfterScript::Deal),
            Err(ScriptError::Length(len))
        );
    }
    assert_eq!(game, before);
    game.script_blocks(&[O; 32], AfterScript::Deal).unwrap();
    let mut kinds = Vec::new();
    for _ in 0..39 {
        kinds.push(hard_drop(&mut game).block().kind);
        load(&mut game, "");
    }
    kinds[32..].sort();
    assert_eq!(kinds, [&[O; 32][..], &BlockType::ALL].concat());
}

#[test]
fn games_that_differ_only_in_what_is_to_come_are_unequal() {
    let scripted = |kinds: &[BlockType], after| {
        let mut game = game(Rules::GUIDELINE.with_previews(0).unwrap(), "");
        game.script_blocks(kinds, after).unwrap();
        game
    };
    assert_ne!(
        scripted(&[T, I], AfterScript::End),
        scripted(&[T, O], AfterScript::End)
    );
    assert_ne!(
        scripted(&[T, I], AfterScript::End),
        scripted(&[T, I], AfterScript::Deal)
    );
}

#[test]
fn a_script_starts_with_hold_ready() {
    let mut game = game(Rules::GUIDELINE, "");
    game.apply(Action::Hold);
    game.script_blocks(&[T, O], AfterScript::End).unwrap();
    assert!(game.apply(Action::Hold));
}

#[test]
fn at_true_20g_a_block_that_is_set_lands() {
    let mut game = game(Rules::TGM.with_start_level(500), "");
    put(&mut game, O, SPAWN, 2, 10);
    assert_eq!(corner(&game), (2, 0));
}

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

const TRUE_20G: Rules = Rules::GUIDELINE.with_true_20g(true);

#[test]
fn at_true_20g_no_change_leaves_the_block_in_the_air() {
    let mut slow = game(TRUE_20G, "");
    assert_ne!(slow.block(), slow.ghost());
    slow.set_level(20);
    assert_eq!(slow.block(), slow.ghost());

    let mut plain = game(Rules::GUIDELINE.with_start_level(20), "");
    plain.set_rules(TRUE_20G.with_start_level(20)).unwrap();
    assert_eq!(plain.block(), plain.ghost());

    let changes: [fn(&mut Tetris); 7] = [
        |game| game.edit(Edit::RemoveRow { y: 19 }).unwrap(),
        |game| game.move_block(game.block().unwrap().moved(-5, 0)).unwrap(),
        |game| game.set_block(game.block().unwrap().moved(-5, 0)).unwrap(),
        |game| game.load_stack("").unwrap(),
        |game| assert_eq!(game.erase_lines().count(), 1),
        |game| {
            game.script_blocks(&[BlockType::T], AfterScript::Deal)
                .unwrap()
        },
        |game| assert!(game.hold()),
    ];
    for change in changes {
        let mut game = game(TRUE_20G.with_start_level(20), "##########");
        change(&mut game);
        assert_eq!(game.block(), game.ghost());
        let before = game.clone();
        assert!(!game.move_down());
        assert_eq!(game, before, "a refused move changes nothing");
    }
}

#[test]
fn a_goal_that_a_change_reaches_is_told_of() {
    type Change = fn(&mut Tetris, &mut dyn FnMut(Event));
    let changes: [(Goal, Change); 3] = [
        (Goal::Level(5), |game, hear| game.set_level_with(5, hear)),
        (Goal::Score(9), |game, hear| game.add_points_with(9, hear)),
        (Goal::Lines(9), |game, hear| {
            let rules = game.rules().with_goal(Goal::Lines(0));
            game.set_rules_with(rules, hear).unwrap();
        }),
    ];
    for (goal, change) in changes {
        let mut game = game(Rules::GUIDELINE.with_goal(goal), "");
        let mut events = Vec::new();
        change(&mut game, &mut |event| events.push(event));
        assert_eq!(events, [Event::GameOver(GameOver::GoalReached)]);
    }
}

#[test]
fn a_goal_of_garbage_lines_counts_from_when_it_is_set() {
    let dig = |lines| Rules::GUIDELINE.with_goal(Goal::GarbageLines(lines));
    let mut game = game(dig(3), "");
    clear_lines(&mut game, 2);
    game.set_rules(Rules::GUIDELINE).unwrap();
    game.set_rules(dig(2)).unwrap();
    clear_lines(&mut game, 1);
    assert!(!game.is_over());
    game.set_rules(dig(3)).unwrap();
    clear_lines(&mut game, 2);
    assert!(game.is_won(), "another number goes on with the count");
}
