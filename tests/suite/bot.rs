use blockfall::BlockType::{I, O, S, T, Z};
use blockfall::bot::Bot;
use blockfall::rules::*;
use blockfall::search::Weights;
use blockfall::*;

use crate::support::strategies::Dice;
use crate::support::*;

const PRESETS: [Rules; 3] = [Rules::CLASSIC, Rules::GUIDELINE, Rules::NES];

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
    for rules in PRESETS.into_iter().chain([lock_delay_only]) {
        let (mut game, bot) = (
            game(rules, ""),
            Bot::new(Weights::DELLACHERIE).with_hold(true),
        );
        for count in 1..=15 {
            let (hint, mut events) = (bot.hint(&game), Vec::new());
            assert!(bot.play_block_with(&mut game, |event| events.push(event)));
            assert_eq!(game.blocks_locked(), count);
            assert!(hint.is_none_or(|hint| hint.placement().same_cells(locks(&events)[0].block())));
            assert!(matches!(
                events.last(),
                Some(Event::Locked(_) | Event::Erased(_) | Event::Entered(_))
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
    let (mut dice, mut spoiled) = (Dice::new(1), 0);
    for _ in 0..60 {
        let mut game = game(rules, &dice.board(rules.size(), 5, false).to_string());
        game.script_blocks(&[dice.pick(&BlockType::ALL)], AfterScript::Deal)
            .unwrap();
        for _ in 0..300 {
            game.apply(dice.pick(&[Action::Rotate, Action::RotateBack, Action::MoveDown]));
        }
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
