//! The search for reachable placements and the game step the same fall.

use std::time::Duration;

use blockfall::rules::Growth;
use blockfall::search::Next;
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

/// Plays the way to each `stride`th offer, and counts them.
fn follow_the_offers(start: &Tetris, pace: Duration, stride: usize) -> usize {
    let Some(reachable) = start.reachable(pace) else {
        return 0;
    };
    let offers = reachable.with_spins().step_by(stride);
    for (target, spin) in offers.clone() {
        let (mut game, mut events) = (start.clone(), Vec::new());
        for _ in 0..5000 {
            let next = game
                .reachable(pace)
                .and_then(|it| it.next_move(target, spin));
            if let Next::Press(action) = next.unwrap_or_else(|| panic!("{target:?} in {game:?}")) {
                game.apply_with(action, |event| events.push(event));
            }
            if locks(&events).is_empty() {
                game.update_with(pace, |event| events.push(event));
            }
            if !locks(&events).is_empty() {
                break;
            }
        }
        let lock = locks(&events)[0];
        assert!(
            lock.block().same_cells(target) && lock.spin() == spin,
            "{target:?} {spin:?} at {pace:?} gave {lock:?} from {start:?} under {:?}",
            start.rules()
        );
    }
    offers.count()
}

#[test]
fn league_s_offers_hold_as_its_gravity_grows() {
    let mut offers = 0;
    for seconds in [0, 119, 125, 135, 160] {
        let mut game = game(Rules::TETRA_LEAGUE.with_endless_lock_delay(true), "");
        game.update(Duration::from_secs(seconds));
        game.set_rules(Rules::TETRA_LEAGUE).unwrap();
        game.hard_drop();
        load(&mut game, DOUBLE_SLOT);
        offers += follow_the_offers(&game, ms(1000), 2);
    }
    assert!(offers > 20, "{offers}");
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn every_way_that_is_offered_locks_where_promised(
        mut game in testing::games(),
        growth in prop::sample::select(&[0, 3_500, 900_000][..]),
        (head_start, true_20g) in (0..100u8, any::<bool>()),
        pace in prop::sample::select(&[17, 50, 250, 1000][..]),
    ) {
        let rules = (game.rules().with_gravity_growth(Growth { after_seconds: 0, millionths_per_second: growth }))
            .with_gravity_head_start(head_start)
            .with_true_20g(true_20g)
            .without_goal();
        game.revive();
        game.set_rules(rules)?;
        follow_the_offers(&game, ms(pace), 1);
    }
}
