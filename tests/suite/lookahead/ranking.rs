//! The ranked candidates and their lines.

use super::*;

#[test]
fn the_candidates_of_one_block_are_its_best_placements_with_their_worth() {
    struct ByPlace;
    impl Evaluate for ByPlace {
        fn reward(&self, step: &Step) -> i32 {
            100 * step.block().col
        }
        fn value(&self, step: &Step) -> i32 {
            -step.block().row
        }
    }
    let game = scripted("", &[J]);
    let mut bot = Opponent::with_evaluation([], 1, ByPlace);
    assert_eq!((bot.candidates().count(), bot.line().count()), (0, 0));
    bot.think(&game, u32::MAX);
    let worth = |block: Block| 100 * block.col - block.row;
    let placements = search::Placements::new(game.board(), game.block().unwrap(), game.rules());
    let mut worths: Vec<_> = placements.iter().map(worth).collect();
    worths.sort_by_key(|&worth| -worth);
    assert!(
        bot.candidates()
            .map(|candidate| candidate.score())
            .eq(worths.into_iter().take(32))
    );
    assert!(
        bot.candidates()
            .all(|candidate| candidate.score() == worth(candidate.choice().placement()))
    );
}

#[test]
fn each_line_can_be_played_and_earns_its_score() {
    struct Lines;
    impl Evaluate for Lines {
        fn reward(&self, step: &Step) -> i32 {
            10 * step.clear().lines() as i32 + step.block().row
        }
        fn value(&self, _: &Step) -> i32 {
            0
        }
    }
    let queues = proptest::collection::vec(proptest::sample::select(&[T, O, S][..]), 7);
    let strategy = (queues, proptest::option::of(kinds()), any::<bool>());
    for (queue, held, has_hold) in samples(strategy, 12) {
        let mut start = scripted(DOUBLE_SLOT, &queue);
        start.set_held(held);
        start
            .set_rules(Rules::GUIDELINE.with_hold(has_hold))
            .unwrap();
        let mut bot = Opponent::with_evaluation([Slot::EMPTY; 30], 1000, Lines);
        let best = bot.think(&start, u32::MAX);
        let first = bot.candidates().next().unwrap();
        assert!(Some(first.choice()) == best && first.line().eq(bot.line()) && first.depth() > 1);
        assert!(
            bot.candidates()
                .is_sorted_by_key(|it| std::cmp::Reverse((it.depth(), it.score())))
        );
        let choices: HashSet<_> = bot.candidates().map(|it| it.choice()).collect();
        assert_eq!(choices.len(), bot.candidates().count());

        for candidate in bot.candidates() {
            let (mut game, mut score) = (start.clone(), 0);
            for choice in candidate.line() {
                assert_eq!(
                    choice.holds_first(),
                    game.block().unwrap().kind != choice.placement().kind
                );
                let lock = game.place(choice.placement(), choice.spin()).unwrap();
                score += 10 * lock.lines() as i32 + lock.block().row;
            }
            assert_eq!(
                (score, game.blocks_locked()),
                (candidate.score(), candidate.depth().into())
            );
        }
    }
}
