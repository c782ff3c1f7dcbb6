//! The attacking bot, and the protocol's coordinates.

mod keys;
mod ranking;

use std::cell::RefCell;
use std::collections::HashSet;

use blockfall::BlockType::{I, J, O, S, T, Z};
use blockfall::bot::{Opponent, Strength};
use blockfall::rules::*;
use blockfall::search::lookahead::*;
use blockfall::tbp::{Location, Orientation};
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

fn opponent(budget: u32) -> Opponent<Vec<Slot>> {
    Opponent::new(vec![Slot::EMPTY; Slot::needed_for(budget)], budget)
}

fn scripted(stack: &str, kinds: &[BlockType]) -> Tetris {
    let mut game = game(Rules::GUIDELINE, stack);
    game.script_blocks(kinds, AfterScript::End).unwrap();
    game
}

fn play(game: &mut Tetris, budget: u32, blocks: usize) -> Vec<Lock> {
    let mut bot = opponent(budget);
    (0..blocks).map_while(|_| bot.play_block(game)).collect()
}

#[test]
fn it_spins_through_hold_and_takes_a_perfect_clear() {
    let spins = play(&mut scripted(DOUBLE_SLOT, &[S, T, O]), 2000, 3);
    assert!(
        spins
            .iter()
            .any(|lock| (lock.spin(), lock.lines()) == (Spin::Full, 2))
    );
    let clears = play(
        &mut scripted("......####/......####", &[J, Z, J, O]),
        4000,
        4,
    );
    assert!(clears.iter().any(Lock::is_perfect_clear));
}

#[test]
fn it_prices_clears_by_the_games_own_table() {
    static FOR_SINGLES: AttackTable =
        AttackTable::GUIDELINE.with_clears(Spin::None, [0, 9, 0, 0, 0]);
    let singles = |rules| {
        play(&mut game(rules, ""), 300, 40)
            .iter()
            .filter(|lock| (lock.lines(), lock.spin()) == (1, Spin::None))
            .count()
    };
    assert!(
        singles(Rules::GUIDELINE) <= 4 && singles(Rules::GUIDELINE.with_attack(&FOR_SINGLES)) >= 10
    );
}

#[test]
fn it_clears_at_once_when_garbage_would_top_it_out() {
    let lines_of_first = |pending| {
        let mut game = scripted(
            &format!("{}{}", rows("########..", 2), rows("#########.", 6)),
            &[O, Z, I],
        );
        game.set_rules(Rules::GUIDELINE.with_hold(false).with_garbage_cap(20))
            .unwrap();
        game.queue_garbage(pending, 0).unwrap();
        play(&mut game, 1000, 1)[0].lines()
    };
    assert_eq!(lines_of_first(12), 2);
}

#[test]
fn it_takes_an_evaluation_of_ones_own() {
    struct Leftmost;
    impl Evaluate for Leftmost {
        fn reward(&self, step: &Step) -> i32 {
            -step.block().col
        }
        fn value(&self, _: &Step) -> i32 {
            0
        }
    }
    let mut game = scripted("", &[O, O, O]);
    let mut bot = Opponent::with_evaluation([Slot::EMPTY; 8], 200, Leftmost);
    while bot.play_block(&mut game).is_some() {}
    assert_eq!(stack(&game) + "/", rows("##........", 6));
}

#[test]
fn it_keeps_to_its_budget_and_starts_again_when_the_game_changes() {
    let (mut game, mut bot) = (game(Rules::GUIDELINE, ""), opponent(3000));
    assert_eq!(bot.think(&game, 1000), None);
    game.move_down();
    assert!(
        bot.think(&game, 100).is_none() && bot.positions() > 1000,
        "a fall is no change"
    );
    game.queue_garbage(1, 0).unwrap();
    assert!(bot.think(&game, 100).is_none() && bot.positions() < 300);
    assert!(bot.think(&game, u32::MAX).is_some() && bot.positions() < 3200);
}

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn its_choice_is_legal_and_the_same_however_it_is_sliced(mut game in testing::games(), slots in 0..12usize, slice in 1..200u32) {
        let [mut whole, mut sliced] = [(); 2].map(|()| Opponent::new(vec![Slot::EMPTY; slots], 400));
        let choice = whole.think(&game, u32::MAX);
        prop_assert_eq!((0..500).find_map(|_| sliced.think(&game, slice)), choice);
        prop_assert!(choice.is_some() || game.block().is_none() || game.rules().has_true_20g());
        if let Some(choice) = choice {
            game.place(choice.placement(), choice.spin())?;
        }
    }

    #[test]
    fn a_location_is_a_cell_of_its_block_and_converts_back(block in testing::blocks(Size::GUIDELINE)) {
        let location = Location::of(block, Size::GUIDELINE);
        prop_assert_eq!(location.block(Size::GUIDELINE), block);
        prop_assert!(cells_of(&Board::with_size(Size::GUIDELINE), block).contains(&(location.x, location.y)));
    }
}

#[test]
fn a_location_is_the_cell_that_the_protocol_names() {
    use Orientation::*;
    // The centre's place from the bottom left corner of the cells.
    let centres = [
        (I, [(1, 0), (0, 2), (2, 0), (0, 1)]),
        (O, [(0, 0), (0, 1), (1, 1), (1, 0)]),
    ];
    let boxed = [J, BlockType::L, S, T, Z].map(|kind| (kind, [(1, 0), (0, 1), (1, 1), (1, 1)]));
    for (kind, centres) in centres.into_iter().chain(boxed) {
        for ((orientation, state), (x, y)) in [(North, SPAWN), (East, R), (South, TWO), (West, L)]
            .into_iter()
            .zip(centres)
        {
            assert_eq!(
                Location::of(
                    block_at(Size::GUIDELINE, kind, state, 0, 0),
                    Size::GUIDELINE
                ),
                Location {
                    kind,
                    orientation,
                    x,
                    y
                }
            );
        }
    }
}

#[test]
#[ignore = "takes seconds with --release"]
fn each_strength_attacks_more_than_the_one_before_and_survives() {
    let attack = |strength: &Strength| {
        let locks = play(&mut game(Rules::GUIDELINE, ""), strength.budget(), 2000);
        assert!(locks.len() == 2000 || *strength == Strength::Beginner);
        locks.iter().map(Lock::attack).sum::<u32>()
    };
    let attacks: Vec<_> = Strength::ALL.iter().map(attack).collect();
    assert!(attacks.is_sorted() && attacks[3] > 1600, "{attacks:?}");
}

#[test]
fn a_position_that_two_lines_reach_is_searched_once() {
    #[derive(Default)]
    struct Log(RefCell<[Vec<Board>; 3]>);
    impl Evaluate for &Log {
        fn reward(&self, _: &Step) -> i32 {
            0
        }
        fn value(&self, step: &Step) -> i32 {
            self.0.borrow_mut()[2 - step.coming().len()].push(*step.position().board());
            0
        }
    }
    let (mut game, log) = (scripted("", &[O, O, O]), Log::default());
    let bagless = Rules::GUIDELINE.with_randomizer(Randomizer::Uniform);
    game.set_rules(bagless.with_hold(false)).unwrap();
    Opponent::with_evaluation(vec![Slot::EMPTY; 400], 100_000, &log).think(&game, u32::MAX);
    let [_, second, third] = log.0.into_inner();
    let distinct: HashSet<_> = second.iter().collect();
    let children = |board: &&Board| search::perft_with_spins(board, &[O], game.rules());
    assert_eq!((second.len(), distinct.len()), (81, 53));
    assert_eq!(
        third.len() as u64,
        distinct.iter().map(children).sum::<u64>()
    );
}

/// Notes the longest queue that a search goes through.
#[derive(Default)]
struct LongestQueue(RefCell<String>);

impl Evaluate for &LongestQueue {
    fn reward(&self, _: &Step) -> i32 {
        0
    }
    fn value(&self, step: &Step) -> i32 {
        if step.coming().len() > self.0.borrow().len() {
            let letters = step.coming().iter().map(|block| block.kind.letter());
            self.0.replace(letters.collect());
        }
        0
    }
}

#[test]
fn past_the_previews_it_guesses_the_rest_of_the_bag_and_then_a_new_one() {
    let rules = Rules::GUIDELINE.with_hold(false);
    let empty = position::Position::new(Board::with_size(rules.size()));
    let known = Situation::new(empty, rules.spawn(T), rules).with_previews([rules.spawn(I)]);
    let queue = |situation, budget| {
        let longest = LongestQueue::default();
        let mut search = Lookahead::with_evaluation([Slot::EMPTY; 40], &longest);
        search.start(situation, budget);
        search.think(u32::MAX);
        assert!(search.line().count() <= 2, "a guess is no part of a line");
        longest.0.take()
    };
    assert_eq!(queue(known.clone(), 8000), "I");
    assert_eq!(queue(known.clone().with_bag([O, S]), 1000), "I");
    assert_eq!(queue(known.clone().with_bag([O, S]), 8000), "ISOTI");
    assert_eq!(queue(known.with_bag([]), 100_000), "ITILJSZO");
}

#[test]
fn it_knows_the_bag_but_nothing_that_a_player_cannot_see() {
    let queue = |game: &Tetris| {
        let longest = LongestQueue::default();
        Opponent::with_evaluation([Slot::EMPTY; 8], 4000, &longest).think(game, u32::MAX);
        longest.0.take()
    };
    let rules = Rules::GUIDELINE.with_hold(false).with_previews(1).unwrap();
    let mut seen = std::collections::HashMap::new();
    for seed in 0..100 {
        let game = Tetris::with_rules_and_seed(rules, seed);
        let in_sight = [game.block(), game.previews().next()].map(|block| block.unwrap().kind);
        let guessed = queue(&game);
        assert!(guessed.len() == 3 && !guessed[1..].contains(in_sight.map(BlockType::letter)));
        assert_eq!(*seen.entry(in_sight).or_insert(guessed.clone()), guessed);
    }
    let mut scripted = Tetris::with_rules_and_seed(rules, 0);
    scripted
        .script_blocks(&[O, S, Z, J], AfterScript::End)
        .unwrap();
    assert_eq!(queue(&scripted), "S");
}

#[test]
fn more_memory_than_a_budget_needs_changes_nothing() {
    for budget in [300, 5000, 20_000] {
        let mut game = game(Rules::GUIDELINE, "");
        let mut ample = Opponent::new(vec![Slot::EMPTY; 4 * Slot::needed_for(budget)], budget);
        for _ in 0..6 {
            let choice = ample.think(&game, u32::MAX).unwrap();
            assert_eq!(opponent(budget).think(&game, u32::MAX), Some(choice));
            game.place(choice.placement(), choice.spin()).unwrap();
        }
    }
}

#[test]
fn it_does_not_hold_twice() {
    let mut game = scripted(&rows("#########.", 4), &[I, O, O]);
    game.apply(Action::Hold);
    assert_eq!(play(&mut game, 500, 1)[0].block().kind, O);
}

#[test]
fn with_nothing_held_it_leaves_room_for_the_block_that_really_comes_next() {
    let heights = proptest::collection::vec(17..=21usize, 10);
    let mut tight = 0;
    for heights in samples(heights, 400) {
        // One hole in each row keeps it from clearing.
        let cell = |x: usize, y| {
            if y < heights[x] && x != y % 10 {
                '#'
            } else {
                '.'
            }
        };
        let row = |y| (0..10).map(|x| cell(x, y)).collect::<String>() + "\n";
        let picture: String = (0..21).rev().map(row).collect();
        let mut start = scripted("", &[J, S, Z, O]);
        if start.load_stack(&picture).is_err() || start.is_over() {
            continue;
        }
        let placements =
            search::Placements::new(start.board(), start.block().unwrap(), start.rules());
        let survives = |&(block, spin): &(Block, Spin)| {
            let mut game = start.clone();
            game.place(block, spin).is_ok() && !game.is_over()
        };
        let survivors = placements.with_spins().filter(survives).count();
        tight += u32::from(survivors > 0 && survivors < placements.count());
        for budget in [1, 300] {
            let mut game = start.clone();
            opponent(budget).play_block(&mut game);
            assert!(survivors == 0 || !game.is_over(), "{start:?}");
        }
    }
    assert!(tight > 20);
}

#[test]
fn with_no_previews_it_fills_the_hold_slot_unless_its_block_clears() {
    let blind = |kinds: &[BlockType]| {
        let mut game = scripted(&rows("#########.", 4), kinds);
        game.set_rules(Rules::GUIDELINE.with_previews(0).unwrap())
            .unwrap();
        game
    };
    let mut game = blind(&[S, I, O]);
    assert_eq!(
        opponent(100).with_pace(FRAME).next_action(&game),
        Some(Action::Hold)
    );
    assert_eq!(
        (play(&mut game, 100, 1)[0].lines(), game.held()),
        (4, Some(S))
    );
    let mut game = blind(&[I, S, O]);
    assert_eq!((play(&mut game, 100, 1)[0].lines(), game.held()), (4, None));
}

#[test]
fn it_waits_out_the_delays_before_a_block() {
    let counted_in = Rules::TGM.with_countdown(ms(3000)).unwrap();
    for rules in [Rules::NES, counted_in] {
        let mut game = game(rules, "");
        assert_eq!(play(&mut game, 100, 25).len(), 25);
        assert!(game.lines() > 0);
        game.raise_garbage(40, 0).unwrap();
        assert!(play(&mut game, 100, 1).is_empty());
    }
}

fn wins_tgm(level: u32, seed: u64) -> bool {
    let mut game = Tetris::with_rules_and_seed(Rules::TGM.with_start_level(level), seed);
    play(&mut game, Strength::Strong.budget(), usize::MAX);
    game.is_won()
}

#[test]
fn it_plays_the_end_of_tgm() {
    assert!(wins_tgm(900, 0));
}

#[test]
#[ignore = "takes seconds with --release"]
fn it_wins_tgm() {
    assert!((0..10).all(|seed| wins_tgm(0, seed)));
}
