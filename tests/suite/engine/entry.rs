//! Hold, turns and shifts around a block's entry, and the settings for the drop and hold buttons.

use blockfall::input::{Handling, Input, Session};
use blockfall::rules::{EntryDelay, FRAME};
use blockfall::*;

use crate::support::*;

fn scripted(rules: Rules, handling: Handling, kinds: &[BlockType]) -> Session {
    let mut game = game(rules, "");
    game.script_blocks(kinds, AfterScript::Deal).unwrap();
    Session::new(game, handling)
}

fn with_entry_delay() -> Rules {
    (Rules::GUIDELINE.with_entry_delay(EntryDelay::Fixed(ms(100)))).unwrap()
}

#[test]
fn in_a_frame_hold_comes_first() {
    let start = scripted(
        Rules::GUIDELINE,
        Handling::RESPONSIVE,
        &[BlockType::T, BlockType::L],
    );
    let mut turned = start.clone();
    turned.frame([Action::Rotate, Action::Hold]);
    let block = turned.game.block().unwrap();
    assert_eq!((block.kind, block.state), (BlockType::L, R));

    let mut dropped = start;
    dropped.frame([Action::HardDrop, Action::Hold]);
    assert_eq!(dropped.game.held(), Some(BlockType::T));
    assert!(dropped.game.stack().to_string().contains("LLL"));
}

#[test]
fn hold_at_entry_can_save_a_game() {
    for handling in [Handling::RESPONSIVE, Handling::TGM] {
        let rules = Rules::TGM.with_hold(true);
        let mut session = scripted(rules, handling, &[BlockType::T, BlockType::I]);
        while session.game.blocks_locked() == 0 {
            session.frame([Action::MoveDown]);
        }
        session.game.set_held(Some(BlockType::O));
        let cell = Edit::SetCell {
            x: 3,
            y: 0,
            cell: Cell::Garbage,
        };
        session.game.edit(cell).unwrap();
        let mut unaided = session.clone();
        for _ in 0..32 {
            session.frame([Action::Rotate, Action::Hold]);
            unaided.frame([]);
        }
        assert_eq!(
            session.game.block().map(|block| block.kind),
            Some(BlockType::O)
        );
        assert_eq!(unaided.game.game_over(), Some(GameOver::BlockOut));
    }
}

#[test]
fn a_restart_drops_buffered_presses() {
    for button in [Action::MoveLeft, Action::Rotate, Action::Hold] {
        let mut session = Session::new(game(with_entry_delay(), ""), Handling::RESPONSIVE);
        session.apply(Input::Tap(Action::HardDrop));
        let mut untouched = session.clone();
        session.apply(Input::Press(button));
        session.apply(Input::Release(button));
        for session in [&mut session, &mut untouched] {
            session.apply(Input::Restart);
            session.update(FRAME);
        }
        assert_eq!(session.game, untouched.game);
    }
}

#[test]
fn a_button_that_is_kept_down_acts_at_entry() {
    let kinds = [BlockType::T, BlockType::L, BlockType::J, BlockType::S];
    for rules in [Rules::GUIDELINE, with_entry_delay()] {
        let entered = |is_on, button| {
            let mut session = scripted(rules, Handling::MODERN.with_held_at_entry(is_on), &kinds);
            session.apply(Input::Press(button));
            session.apply(Input::Tap(Action::HardDrop));
            session.update(ms(100));
            session.game.block().map(|block| (block.kind, block.state))
        };
        assert_eq!(entered(false, Action::Rotate), Some((BlockType::L, SPAWN)));
        assert_eq!(entered(true, Action::Rotate), Some((BlockType::L, R)));
        assert_eq!(entered(false, Action::Hold), Some((BlockType::J, SPAWN)));
        assert_eq!(entered(true, Action::Hold), Some((BlockType::T, SPAWN)));
    }
}

#[test]
fn a_sonic_drop_lands_without_locking() {
    let mut game = game(Rules::GUIDELINE.with_sonic_drop(true), "");
    let ghost = game.ghost();
    let rows = ghost.unwrap().row - game.block().unwrap().row;
    assert!(game.apply(Action::HardDrop));
    assert_eq!((game.block(), game.blocks_locked()), (ghost, 0));
    assert_eq!(game.score(), rows as u64);
    assert!(game.move_left());
    game.update(ms(500));
    assert_eq!(game.blocks_locked(), 1);
}

#[test]
fn unlimited_hold_swaps_again_and_again() {
    let mut game = game(Rules::GUIDELINE.with_unlimited_hold(true), "");
    let first = game.block();
    assert!(game.hold() && game.can_hold() && game.hold());
    assert_eq!(game.block(), first);
    game.set_rules(Rules::GUIDELINE).unwrap();
    game.hold();
    assert!(!game.hold());
}
