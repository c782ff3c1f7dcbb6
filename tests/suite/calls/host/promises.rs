//! What must hold for each call.

use std::time::Duration;

use blockfall::input::{Input, Session};
use blockfall::rules::FRAME;
use blockfall::versus::Side;
use blockfall::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::call::Call;
use super::choice::Choice;
use super::story;
use super::subjects::{Subject, Turn};

/// One call of `update` stops here, so longer waits don't add up.
pub const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// Makes the chosen calls. A failure lists those that led to it.
pub fn check(mut subject: impl Subject, choices: &[Choice]) -> TestCaseResult {
    let mut turns = Vec::new();
    for &choice in choices {
        for turn in Turn::all_of(choice, &subject, |chooser| chooser.calls()) {
            let result = check_turn(&mut subject, &turn);
            turns.push(turn);
            result.map_err(|error| after(&turns, &error))?;
        }
    }
    Ok(())
}

pub fn after(turns: &[Turn], error: &TestCaseError) -> TestCaseError {
    let lines: Vec<String> = turns.iter().map(|turn| format!("{turn:?}")).collect();
    TestCaseError::fail(format!("{error}\nafter:\n{}\n", lines.join("\n")))
}

fn check_turn<S: Subject>(subject: &mut S, turn: &Turn) -> TestCaseResult {
    let before = subject.clone();
    let mut events = Vec::new();
    let is_accepted = subject.play(turn, Some(&mut events));

    let mut unheard = before.clone();
    prop_assert_eq!(unheard.play(turn, None), is_accepted, "with no listener");
    same(&unheard, subject, "with no listener")?;

    let loaded = subject.reloaded().map_err(TestCaseError::fail)?;
    same(&loaded, subject, "after a save")?;

    // Of two inputs in one instant, one may have been accepted.
    let is_refused = !is_accepted && turn.other.is_none();
    if is_refused {
        check_refusal(&before, turn, &events, subject)?;
    }
    for (side, (old, new)) in Side::BOTH
        .into_iter()
        .zip(before.players().into_iter().zip(subject.players()))
    {
        new.game.check_invariants()?;
        check_nothing_floats(new)?;
        check_sleep(new)?;
        let own: Vec<Event> = (events.iter().filter(|(whose, _)| *whose == side))
            .map(|&(_, event)| event)
            .collect();
        let call = turn
            .call_of(side)
            .filter(|_| is_accepted || turn.other.is_some());
        let is_refused_restart = !is_accepted && call == Some(&Call::Input(Input::Restart));
        story::check(
            &old.game,
            call.filter(|_| !is_refused_restart),
            &own,
            &new.game,
        )?;
    }
    match turn.call {
        Call::Wait(time) if time < CENTURY => check_time_split(&before, time, &events, subject),
        Call::Update(time) if time < CENTURY => {
            let game = &before.players()[turn.side as usize].game;
            check_bare_time_split(game, time)
        }
        _ => Ok(()),
    }
}

/// Equal, with the same checksum too.
pub fn same<S: Subject>(left: &S, right: &S, when: &str) -> TestCaseResult {
    prop_assert_eq!((left, left.hash()), (right, right.hash()), "{}", when);
    Ok(())
}

fn check_refusal<S: Subject>(
    before: &S,
    turn: &Turn,
    events: &[(Side, Event)],
    after: &S,
) -> TestCaseResult {
    // A soft drop that is blocked can lock the block.
    let is_soft_drop = turn.call == Call::Apply(Action::MoveDown);
    if is_soft_drop && (events.iter()).any(|(_, event)| matches!(event, Event::Locked(_))) {
        return Ok(());
    }
    // A button goes down or up even if that does nothing to the block.
    if matches!(turn.call, Call::Input(Input::Press(_) | Input::Release(_))) {
        return Ok(());
    }
    let mut expected = before.clone();
    let is_untouched = events.is_empty() && *after == expected;
    if matches!(turn.call, Call::Input(_)) && !is_untouched {
        prop_assert_eq!(
            events,
            expected.play_what_is_due(turn),
            "a refusal sent events"
        );
    } else {
        prop_assert_eq!(events, [], "a refusal sent events");
    }
    same(after, &expected, "after a refusal")
}

/// Gravity only grows from what its curve says, so this is a case of true 20G whatever the clock shows.
fn check_nothing_floats(Session { game, .. }: &Session) -> TestCaseResult {
    let per_row = game.rules().time_per_row(game.level());
    let is_20g = game.rules().has_true_20g() && per_row.is_some_and(|time| time <= FRAME / 20);
    prop_assert!(
        !is_20g || game.block() == game.ghost(),
        "a block floats at true 20G"
    );
    Ok(())
}

/// Nothing happens before the host is told to wake.
fn check_sleep(session: &Session) -> TestCaseResult {
    let due = session.time_until_next().unwrap_or(CENTURY);
    if let Some(early) = due.checked_sub(Duration::from_nanos(1)) {
        let mut events = Vec::new();
        (session.clone()).update_with(early, |event| events.push(event));
        prop_assert_eq!(events, [], "nothing was due for {:?}", due);
    }
    Ok(())
}

/// At the start, just before what is `due`, on it, and anywhere.
fn cuts(whole: Duration, due: Option<Duration>) -> [Duration; 4] {
    let due = due.unwrap_or_default();
    let early = due.saturating_sub(Duration::from_nanos(1));
    [Duration::ZERO, early, due, whole / 3].map(|cut| cut.min(whole))
}

fn check_time_split<S: Subject>(
    before: &S,
    whole: Duration,
    events: &[(Side, Event)],
    after: &S,
) -> TestCaseResult {
    let mut timed = Vec::new();
    before.clone().wait(whole, &mut timed);
    let untimed: Vec<_> = timed
        .iter()
        .map(|&(side, _, event)| (side, event))
        .collect();
    prop_assert_eq!(untimed, events, "the timed events differ");
    for cut in cuts(whole, before.players()[0].time_until_next()) {
        let (mut split, mut split_events) = (before.clone(), Vec::new());
        split.wait(cut, &mut split_events);
        split.wait(whole - cut, &mut split_events);
        prop_assert_eq!(&split_events, &timed, "cut at {:?}", cut);
        same(&split, after, &format!("cut at {cut:?}"))?;
    }
    Ok(())
}

fn check_bare_time_split(game: &Tetris, whole: Duration) -> TestCaseResult {
    let waited = |parts: &[Duration]| {
        let (mut game, mut events) = (game.clone(), Vec::new());
        for &part in parts {
            game.update_timed(part, |time, event| events.push((time, event)));
        }
        (events, game.checksum(), game)
    };
    let at_once = waited(&[whole]);
    for cut in cuts(whole, game.time_until_next()) {
        prop_assert_eq!(&waited(&[cut, whole - cut]), &at_once, "cut at {:?}", cut);
    }
    Ok(())
}
