//! What holds under any settings and any input.

use std::time::Duration;

use blockfall::rules::*;
use blockfall::*;
use proptest::prelude::*;

use crate::support::ops::{Op, Session};
use crate::support::strategies::Dice;
use crate::support::*;

/// How the events change the number of filled cells.
fn cells_gained(events: &[Event], width: u8) -> i64 {
    let width = i64::from(width);
    let gain = |event: &Event| match *event {
        Event::Locked(_) => 4,
        Event::Erased(rows) => -width * i64::from(rows.count()),
        Event::GarbageRose { rows, .. } => (width - 1) * i64::from(rows),
        _ => 0,
    };
    events.iter().map(gain).sum()
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn nothing_overlaps_and_cells_are_conserved(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut session = Session::random(&mut dice);
        let at_start = filled_cells(session.game.board()) as i64;
        for _ in 0..80 {
            session.run(session.random_op(&mut dice));
            let Session { game, events, .. } = &session;
            prop_assert!(game.block().is_none_or(|block| !game.hit_test(block)));
            prop_assert_eq!(filled_cells(game.board()) as i64, at_start + cells_gained(events, game.width()));
            prop_assert_eq!(game.lines(), locks(events).iter().map(Lock::lines).sum::<u32>());
        }
        let Session { game, events, .. } = &session;
        prop_assert_eq!(*game.board(), game.board().to_string().parse().unwrap());
        prop_assert_eq!(game.blocks_locked() as usize, locks(events).len());
        prop_assert_eq!(game.game_over().map(Event::GameOver), events.last().copied().filter(|event| matches!(event, Event::GameOver(_))));
    }

    #[test]
    fn time_split_anyhow_gives_the_same_game_and_events(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut whole = Session::random(&mut dice);
        let mut split = whole.clone();
        for _ in 0..60 {
            let op = whole.random_op(&mut dice);
            let Op::Wait(time) = op else {
                whole.run(op);
                split = whole.clone();
                continue;
            };
            let due = split.input.time_until_next(&split.game).unwrap_or_default();
            let first = dice.pick(&[Duration::ZERO, NANO, time / 3, due, due.saturating_sub(NANO)]).min(time);
            let parts = [first, (time - first) / 2, time - first - (time - first) / 2];

            let (mut bare, mut bare_split) = (whole.game.clone(), whole.game.clone());
            prop_assert_eq!(events_in(&mut bare, time), parts.map(|part| events_in(&mut bare_split, part)).concat());
            prop_assert_eq!(bare, bare_split);

            whole.run(op);
            parts.into_iter().for_each(|part| split.run(Op::Wait(part)));
            prop_assert_eq!(&whole, &split);
        }
    }

    #[test]
    fn the_host_can_sleep_exactly_as_long_as_it_is_told(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut session = Session::random(&mut dice);
        for _ in 0..30 {
            session.run(session.random_op(&mut dice));
            let mut game = session.game.clone();
            if let Some(early) = game.time_until_next().and_then(|due| due.checked_sub(NANO)) {
                prop_assert_eq!(events_in(&mut game, early), []);
                prop_assert_eq!(game.time_until_next(), Some(NANO));
                let phase = std::mem::discriminant(&game.phase());
                prop_assert!(!events_in(&mut game, NANO).is_empty() || phase != std::mem::discriminant(&game.phase()));
            }
        }
    }

    #[test]
    fn the_bag_keeps_its_guarantees_under_any_other_settings(seed: u64) {
        let rules = Dice::new(seed).rules().with_randomizer(Randomizer::SevenBag).with_lock_out(LockOut::Never);
        let rules = rules.with_size(size(10, 20, 4)).with_hard_drop(true);
        let mut game = Tetris::with_rules_and_seed(rules, seed);
        let mut deal = || {
            let kind = hard_drop(&mut game).block().kind;
            load(&mut game, "");
            while game.block().is_none() {
                game.update(game.time_until_next().unwrap());
            }
            kind
        };
        let kinds: Vec<_> = (0..28).map(|_| deal()).collect();
        for kind in BlockType::ALL {
            prop_assert!(kinds.chunks(7).all(|bag| bag.contains(&kind)));
            prop_assert!(kinds.windows(13).all(|run| run.contains(&kind)));
        }
    }

    /// The player looks a move ahead for whatever keeps the block highest and unlocked.
    #[test]
    fn no_block_stalls_for_ever_under_an_extended_lock_delay(seed: u64) {
        let mut dice = Dice::new(seed);
        let rules = dice.rules().with_size(size(6, 8, 4)).with_gravity(&GravityCurve::GUIDELINE).with_start_level(5);
        let mut game = game(rules.with_lock_delay(ms(500), LockReset::Extended(3)).unwrap(), "");
        game.load_stack(&dice.board(rules.size(), 5, false).to_string()).unwrap();
        let mut rounds = 0;
        while game.blocks_locked() == 0 && !game.is_over() {
            let tries = [(); 4].map(|()| {
                let mut tried = game.clone();
                tried.apply(dice.pick(&Action::ALL[..6]));
                tried
            });
            game = tries.into_iter().max_by_key(|tried| tried.block().map(|block| (tried.blocks_locked() == 0, -block.row))).unwrap();
            game.update(ms(200));
            rounds += 1;
            prop_assert!(rounds < 3000);
        }
    }

    #[test]
    fn a_late_input_applied_after_a_rollback_matches_the_straight_run(seed: u64) {
        let mut dice = Dice::new(seed);
        let confirmed = Session::random(&mut dice);
        let late = Op::Press(Action::MoveLeft);
        let later: Vec<_> = (0..12).map(|_| confirmed.random_op(&mut dice)).collect();
        let run = |mut session: Session, ops: &[Op]| {
            ops.iter().for_each(|&op| session.run(op));
            session
        };
        let straight = run(Session::random(&mut Dice::new(seed)), &[&[late], &later[..]].concat());
        let _mispredicted = run(confirmed.clone(), &later);
        let corrected = run(run(confirmed, &[late]), &later);
        prop_assert_eq!(&corrected, &straight);
    }
}
