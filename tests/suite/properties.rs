//! What holds under any settings and any input.

use blockfall::input::{Input, Session};
use blockfall::rules::*;
use blockfall::testing::{Scripts, Step};
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(config(32))]

    #[test]
    fn long_games_pass_every_check(script in Scripts::under_any_rules()) {
        testing::check_all(&script)?;
    }

    #[test]
    fn so_do_matches(script in Scripts::under_any_rules().matches()) {
        testing::check_match(&script)?;
    }
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn short_crowded_games_pass_every_check(script in testing::scripts()) {
        testing::check_all(&script)?;
    }

    #[test]
    fn a_stack_comes_back_the_same_from_its_picture(mut game in testing::games()) {
        // At true 20G the block would fall through the stack while that is taken away.
        game.set_rules(game.rules().with_true_20g(false))?;
        let mut copy = game.clone();
        copy.load_stack("")?;
        copy.load_stack(&game.stack().to_string())?;
        prop_assert!(copy.cells().eq(game.cells()));
        prop_assert_eq!(copy.position(), game.position());
        prop_assert_eq!(*game.board(), game.board().to_string().parse()?);
    }

    #[test]
    fn the_host_can_sleep_exactly_as_long_as_it_is_told(mut game in testing::games()) {
        if let Some(early) = game.time_until_next().and_then(|due| due.checked_sub(NANO)) {
            prop_assert_eq!(events_in(&mut game, early), []);
            prop_assert_eq!(game.time_until_next(), Some(NANO));
            let phase = std::mem::discriminant(&game.phase());
            prop_assert!(!events_in(&mut game, NANO).is_empty() || phase != std::mem::discriminant(&game.phase()));
        }
    }

    #[test]
    fn a_game_that_is_over_says_so_last_and_then_stands_still(mut script in testing::scripts()) {
        let is_silent_or_later = |step: &Step| matches!(step, Step::Revive | Step::SetLevel(_) | Step::SetRule(..) | Step::Input(Input::Edit(_)));
        script.steps.retain(|step| !is_silent_or_later(step));
        let mut last = script.start().game.game_over().map(Event::GameOver);
        let mut game = script.game_with(|event| last = Some(event));
        prop_assert_eq!(game.game_over().map(Event::GameOver), last.filter(|event| matches!(event, Event::GameOver(_))));
        let before = game.checksum();
        game.update(ms(50));
        prop_assert_eq!(game.checksum() == before, script.game().is_over());
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_bag_keeps_its_guarantees_under_any_other_settings(rules in testing::any_rules(), seed: u64) {
        let rules = rules.with_randomizer(Randomizer::SevenBag).with_lock_out(LockOut::Never).without_goal();
        let mut game = Tetris::with_rules_and_seed(rules.with_size(size(10, 20, 4)).with_hard_drop(true).with_sonic_drop(false), seed);
        let mut kinds = Vec::new();
        while kinds.len() < 28 {
            // Under the fastest gravity a block can lock as it enters.
            let record = |event| if let Event::Locked(lock) = event { kinds.push(lock.block().kind) };
            match game.block() {
                Some(_) => _ = game.apply_with(Action::HardDrop, record),
                None => game.update_with(game.time_until_next().unwrap(), record),
            }
            load(&mut game, "");
            game.revive();
        }
        kinds.truncate(28);
        for kind in BlockType::ALL {
            prop_assert!(kinds.chunks(7).all(|bag| bag.contains(&kind)));
            prop_assert!(kinds.windows(13).all(|run| run.contains(&kind)));
        }
    }

    /// The player looks a move ahead for whatever keeps the block highest and unlocked.
    #[test]
    fn no_block_stalls_for_ever_unless_resets_are_infinite(rules in testing::any_rules(), board in testing::boards_of(size(6, 8, 4), 5), moves in prop::collection::vec(0..6usize, 41)) {
        let rules = rules.with_size(size(6, 8, 4)).with_gravity(&GravityCurve::GUIDELINE).with_start_level(5).with_endless_lock_delay(false);
        let is_infinite = matches!(rules.lock_delay(), Some((_, LockReset::Infinite)));
        let mut game = game(if is_infinite { rules.with_lock_delay(ms(500), LockReset::Extended(3))? } else { rules }, &board.to_string());
        let (mut moves, mut rounds) = (moves.into_iter().cycle(), 0);
        while game.blocks_locked() == 0 && !game.is_over() {
            let tries = [(); 4].map(|()| {
                let mut tried = game.clone();
                tried.apply(Action::ALL[moves.next().unwrap()]);
                tried
            });
            game = tries.into_iter().max_by_key(|tried| tried.block().map(|block| (tried.blocks_locked() == 0, -block.row))).unwrap();
            game.update(ms(200));
            rounds += 1;
            prop_assert!(rounds < 3000);
        }
    }

    /// Each of the other side's inputs arrives `lag` steps late. What is shown guesses that there was
    /// none, and is rebuilt from the last confirmed step whenever one arrives.
    #[test]
    fn rolling_back_for_late_inputs_ends_as_the_straight_run(script in testing::scripts(), lag in 1..6usize) {
        let run = |session: &mut Session, step: Step| step.run(session, &mut |_| {});
        let guess = |step: Step| if matches!(step, Step::Input(_)) { Step::Wait(0) } else { step };
        let steps = [&script.steps[..], &vec![Step::Wait(1); lag]].concat();
        let (mut shown, mut history) = (script.start(), Vec::new());
        for now in 0..steps.len() {
            history.push(shown.clone());
            run(&mut shown, guess(steps[now]));
            if let Some(late) = now.checked_sub(lag).filter(|&late| guess(steps[late]) != steps[late]) {
                shown.clone_from(&history[late]);
                for index in late..=now {
                    history[index] = shown.clone();
                    run(&mut shown, if index == late { steps[index] } else { guess(steps[index]) });
                }
            }
        }
        let mut straight = script.start();
        steps.iter().for_each(|&step| run(&mut straight, step));
        prop_assert_eq!((shown.game.checksum(), &shown), (straight.game.checksum(), &straight));
    }
}
