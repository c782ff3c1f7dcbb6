use blockfall::BlockType::{I, O, S, T};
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
