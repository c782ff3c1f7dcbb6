//! What follows a change from outside.

use blockfall::rules::Goal;
use blockfall::*;

use crate::support::*;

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
