//! Every public way to change a game, a session, a match or a recording, under any settings. The
//! fuzzers drive the same `host`.

pub mod host;

use blockfall::input::Session;
use blockfall::replay::{MatchSetup, Setup};
use blockfall::testing::{Script, Scripts};
use blockfall::versus::Match;
use proptest::prelude::*;

use crate::support::*;

/// The bytes that calls are chosen by. Shrinking takes whole choices away.
fn choices() -> impl Strategy<Value = Vec<host::Choice>> {
    prop::collection::vec(any::<host::Choice>().no_shrink(), 0..120)
}

fn openings() -> Scripts {
    Scripts::under_any_rules().with_length(0..=30)
}

fn in_mid_play(script: &Script) -> Session {
    let mut session = script.start();
    for step in &script.steps {
        step.run(&mut session, &mut |_| {});
    }
    session
}

fn setups() -> impl Strategy<Value = Setup> {
    (
        blockfall::testing::any_rules(),
        blockfall::testing::any_handlings(),
        0..100u64,
    )
        .prop_map(|(rules, handling, seed)| Setup::new(rules, handling, seed))
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_session_keeps_its_promises(choices in choices(), opening in openings()) {
        host::check(in_mid_play(&opening), &choices)?;
    }

    #[test]
    fn a_match_keeps_its_promises(choices in choices(), players in [setups(), setups()], messiness in 0..=100u8) {
        let versus = Match::new(players.map(|setup| setup.session()), 1);
        host::check(versus.with_messiness(messiness), &choices)?;
    }

    #[test]
    fn a_recording_verifies_and_seeks(choices in choices(), setup in setups()) {
        host::check_recording(setup, &choices)?;
    }

    #[test]
    fn a_mode_may_make_any_change(choices in choices(), setup in setups()) {
        host::check_mode(setup, &choices)?;
    }

    #[test]
    fn a_recording_of_a_match_verifies_and_seeks(choices in choices(), players in [setups(), setups()], messiness in 0..=100u8) {
        host::check_match_recording(MatchSetup::new(players, 1).with_messiness(messiness), &choices)?;
    }
}
