//! Matches: fairness, checksums, inboxes and replays.

mod checksums;
mod fairness;
mod inbox;
mod replays;
mod terms;

use std::time::Duration;

use blockfall::input::{Handling, Input, Session};
use blockfall::replay::{MatchSetup, Setup};
use blockfall::rules::AttackTable;
use blockfall::versus::{Match, Side};
use blockfall::*;
use proptest::prelude::*;

use crate::support::*;

const DROP: [Action; 1] = [Action::HardDrop];
const NOTHING: [Action; 0] = [];

static GENEROUS: AttackTable = AttackTable::GUIDELINE.with_clears(Spin::None, [0, 2, 3, 4, 5]);

fn duel(rules: Rules, handling: Handling) -> Match {
    Match::new([(); 2].map(|()| Session::new(game(rules, ""), handling)), 1)
}

/// The falling block rests where it clears two rows, which sends one.
fn set_up_double(game: &mut Tetris) {
    load(game, "#........./########../########..");
    put(game, BlockType::O, SPAWN, 8, 0);
}

#[derive(Clone, Debug)]
enum Step {
    Frames(u8, [Vec<Action>; 2]),
    Together(Vec<(Side, Input)>),
    Wait(Duration),
}

impl Step {
    fn play(&self, versus: &mut Match, events: &mut Vec<(Side, Event)>) {
        let mut hear = |side, event| events.push((side, event));
        match self {
            Self::Frames(count, buttons) => {
                (0..*count).for_each(|_| versus.frame_with(buttons.clone(), &mut hear))
            }
            Self::Together(inputs) => _ = versus.apply_together_with(inputs.clone(), hear),
            Self::Wait(time) => versus.update_with(*time, hear),
        }
    }
}

/// Narrow boards, on which chance clears rows, and every row that is cleared attacks.
fn setups() -> impl Strategy<Value = MatchSetup> {
    let player = (testing::any_rules(), testing::any_handlings(), 0..3u64).prop_map(
        |(rules, handling, seed)| {
            let rules = (rules.with_size(size(4, 30, 4)).with_attack(&GENEROUS))
                .with_opener_locks(0)
                .without_goal();
            Setup::new(rules, handling, seed)
        },
    );
    let messiness = prop::sample::select(&[0, 40, 100][..]);
    (player.clone(), player, any::<(bool, u64)>(), messiness).prop_map(
        |(left, right, (is_mirrored, seed), messiness)| {
            let right = if is_mirrored { left } else { right };
            MatchSetup::new([left, right], seed).with_messiness(messiness)
        },
    )
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let buttons = || prop::sample::subsequence(Action::ALL, 0..=3);
    let sides = prop::sample::select(&Side::BOTH[..]);
    let inputs = (sides, testing::inputs(size(4, 30, 4)));
    let both_drop = Side::BOTH.map(|side| (side, Input::Tap(Action::HardDrop)));
    let step = prop_oneof![
        4 => (1..20u8, [buttons(), buttons()]).prop_map(|(count, down)| Step::Frames(count, down)),
        2 => (1..20u8, buttons()).prop_map(|(count, down)| Step::Frames(count, [down.clone(), down])),
        2 => prop::collection::vec(inputs, 0..4).prop_map(Step::Together),
        1 => Just(Step::Together(both_drop.into())),
        2 => (0..900_000_000u64).prop_map(|nanos| Step::Wait(Duration::from_nanos(nanos))),
    ];
    prop::collection::vec(step, 20..80)
}
