use blockfall::BlockType::{I, O, S, T, Z};
use blockfall::bot::Bot;
use blockfall::rules::*;
use blockfall::search::Weights;
use blockfall::*;

use crate::support::*;

const PRESETS: [Rules; 4] = [
    Rules::CLASSIC,
    Rules::GUIDELINE,
    Rules::NES,
    Rules::TETRA_LEAGUE,
];

fn scripted(stack: &str, kinds: &[BlockType]) -> Tetris {
    let mut game = game(Rules::GUIDELINE, stack);
    game.script_blocks(kinds, AfterScript::End).unwrap();
    game
}

#[test]
fn it_locks_each_block_where_it_hints_under_any_way_of_locking() {
    let lock_delay_only = Rules::GUIDELINE
        .with_hard_drop(false)
        .with_gravity(&GravityCurve::ZERO_GRAVITY);
    for rules in PRESETS.into_iter().chain([
        lock_delay_only,
        Rules::TGM,
        Rules::TGM.with_start_level(500),
    ]) {
        let (mut game, bot) = (
            game(rules, ""),
            Bot::new(Weights::DELLACHERIE).with_hold(true),
        );
        for count in 1..=15 {
            while game.block().is_none() {
                game.update(game.time_until_next().unwrap());
            }
            let (hint, mut events) = (bot.hint(&game).unwrap(), Vec::new());
            assert!(bot.play_block_with(&mut game, |event| events.push(event)));
            assert_eq!(game.blocks_locked(), count);
            assert!(hint.placement().same_cells(locks(&events)[0].block()));
            assert!(matches!(
                events.last(),
                Some(Event::Locked(_) | Event::LevelUp(_) | Event::Erased(_) | Event::Entered(_))
            ));
        }
        assert!(game.lines() >= 3);
        game.raise_garbage(40, 0).unwrap();
        assert!(!bot.play_block(&mut game) && bot.next_action(&game).is_none());
    }
}

#[test]
fn it_lets_no_time_pass_once_the_block_has_locked() {
    let mut game = game(Rules::NES, "");
    assert!(Bot::default().play_block(&mut game));
    assert!(matches!(game.phase(), Phase::Entering(delay) if delay.elapsed().is_zero()));
}

#[test]
fn it_locks_a_block_whose_spent_kicks_spoil_its_plan() {
    let rules = Rules::GUIDELINE
        .with_hard_drop(false)
        .with_gravity(&GravityCurve::ZERO_GRAVITY)
        .with_lock_delay(ms(500), LockReset::Step)
        .unwrap();
    let moves =
        proptest::sample::select(&[Action::Rotate, Action::RotateBack, Action::MoveDown][..]);
    let starts = (
        testing::boards_of(rules.size(), 5),
        kinds(),
        proptest::collection::vec(moves, 300),
    );
    let mut spoiled = 0;
    for (board, kind, moves) in samples(starts, 120) {
        let mut game = game(rules, &board.to_string());
        game.script_blocks(&[kind], AfterScript::Deal).unwrap();
        moves.into_iter().for_each(|action| _ = game.apply(action));
        let (plan, mut events) = (Bot::default().hint(&game).unwrap(), Vec::new());
        assert!(Bot::default().play_block_with(&mut game, |event| events.push(event)));
        spoiled += u32::from(!plan.placement().same_cells(locks(&events)[0].block()));
    }
    assert!(spoiled > 0);
}

#[test]
fn it_copes_with_gravity_between_its_moves() {
    for rules in PRESETS {
        let (mut game, bot) = (
            game(rules.with_size(size(6, 12, 2)).with_start_level(8), ""),
            Bot::default().with_hold(true),
        );
        for _ in 0..500 {
            if game.lines() < 4 {
                bot.next_action(&game).map(|action| game.apply(action));
                game.update(ms(70));
            }
        }
        assert!(game.lines() >= 4 && !game.is_over(), "{game:?}");
    }
}

#[test]
fn it_holds_for_a_better_block_only_when_asked() {
    let well = rows("#########.", 4);
    let holder = Bot::default().with_hold(true);
    let mut game = scripted(&well, &[S, I]);
    assert!(!Bot::default().hint(&game).unwrap().holds_first());
    assert!(holder.hint(&game).unwrap().holds_first());
    assert_eq!(
        (
            holder.hint(&game).unwrap().placement().kind,
            holder.next_action(&game)
        ),
        (I, Some(Action::Hold))
    );
    assert!(holder.play_block(&mut game) && game.lines() == 4);
    for kinds in [[I, S], [S, S]] {
        assert!(!holder.hint(&scripted(&well, &kinds)).unwrap().holds_first());
    }
}

#[test]
fn it_holds_however_few_previews_it_can_see() {
    let bot = Bot::default().with_hold(true).with_preview(true);
    for previews in [1, 2] {
        let mut game = game(
            Rules::GUIDELINE.with_previews(previews).unwrap(),
            &rows("#########.", 4),
        );
        game.script_blocks(&[S, I, O], AfterScript::End).unwrap();
        assert!(bot.hint(&game).unwrap().holds_first());
    }
}

#[test]
fn with_the_preview_it_leaves_room_for_the_next_block() {
    let lines = |bot: Bot| {
        let mut game = scripted("....######/....######", &[BlockType::J, BlockType::J]);
        while bot.play_block(&mut game) {}
        game.lines()
    };
    assert_eq!(lines(Bot::default().with_preview(true)), 2);
    let game = scripted("", &[T, Z]);
    let climber = Bot::new(Weights::ZERO.with_landing_height(-1).with_holes(-9));
    assert_ne!(climber.hint(&game), climber.with_preview(true).hint(&game));
}

#[test]
fn it_survives_before_it_scores() {
    let climber = Bot::new(Weights::ZERO.with_landing_height(1));
    let mut game = game(Rules::CLASSIC, &rows("#.........", 19));
    put(&mut game, O, SPAWN, 1, 20);
    assert!(climber.play_block(&mut game) && !game.is_over());

    let mut game = scripted(&rows("....#.....", 19), &[O, O]);
    assert!(climber.with_preview(true).play_block(&mut game) && !game.is_over());
}

#[test]
#[ignore = "takes a quarter of a minute with --release"]
fn it_lasts_ten_thousand_blocks_on_ten_seeds_under_each_preset() {
    for (rules, seed) in PRESETS
        .into_iter()
        .flat_map(|rules| (0..10).map(move |seed| (rules, seed)))
    {
        let mut game = Tetris::with_rules_and_seed(rules, seed);
        assert!(
            (0..10_000).all(|_| Bot::default().play_block(&mut game)) && !game.is_over(),
            "seed {seed}: {game:?}"
        );
    }
}

/// How many of ten seeds last this many blocks, with one call to the bot each `pace`.
fn survivors(bot: Bot, rules: Rules, pace: std::time::Duration, blocks: u32) -> usize {
    let lasts = |&seed: &u64| {
        let (mut game, mut calls) = (Tetris::with_rules_and_seed(rules, seed), 0);
        while !game.is_over() && game.blocks_locked() < blocks {
            bot.next_action(&game).map(|action| game.apply(action));
            game.update(pace);
            calls += 1;
            assert!(
                calls < 200 * (game.blocks_locked() + 1),
                "it loops: {game:?}"
            );
        }
        !game.is_over()
    };
    (0..10).filter(lasts).count()
}

#[test]
fn told_no_pace_it_allows_for_time_without_a_lock_delay_too() {
    let nes = |level| Rules::NES.with_start_level(level);
    assert!(survivors(Bot::default(), nes(19), ms(100), 60) >= 8);
    assert_eq!(survivors(Bot::default(), nes(29), NES_FRAME, 30), 10);
}

fn at_20g(reset: LockReset) -> Rules {
    Rules::GUIDELINE
        .with_start_level(20)
        .with_lock_delay(ms(500), reset)
        .unwrap()
}

#[test]
fn it_keeps_placing_blocks_under_infinite_resets() {
    assert_eq!(
        survivors(Bot::default(), at_20g(LockReset::Infinite), FRAME, 4),
        10
    );
}

#[test]
#[ignore = "takes a quarter of a minute with --release"]
fn at_a_players_pace_it_lasts_three_hundred_blocks_on_eight_seeds_of_ten() {
    let resets = [
        LockReset::Infinite,
        LockReset::Extended(15),
        LockReset::Counted(15),
        LockReset::Step,
    ];
    let fast = resets
        .into_iter()
        .flat_map(|reset| [(at_20g(reset), FRAME), (at_20g(reset), FRAME * 6)]);
    let others = [
        (Rules::NES.with_start_level(18), NES_FRAME * 6),
        (at_20g(LockReset::Step).with_true_20g(true), FRAME * 6),
    ];
    for (rules, pace) in fast.chain(others) {
        for bot in [Bot::default(), Bot::default().with_pace(pace)] {
            let count = survivors(bot, rules, pace, 300);
            println!(
                "{count} of 10: {:?} at {pace:?}, told {:?}",
                rules.lock_delay(),
                bot.pace()
            );
            assert!(count >= 8);
        }
    }
}

#[test]
#[ignore = "takes seconds with --release"]
fn it_wins_tgm() {
    let wins = (0..10).filter(|&seed| {
        let mut game = Tetris::with_rules_and_seed(Rules::TGM, seed);
        while Bot::default().with_preview(true).play_block(&mut game) {}
        game.is_won() && game.level() == 999
    });
    assert_eq!(wins.count(), 10);
}
