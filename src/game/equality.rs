use super::Tetris;
use crate::rules::{Goal, Growth, Levels};

/// Games are equal if they are in the same state. [`elapsed`](Tetris::elapsed) is part of that only
/// under rules that go by the clock: a goal of time, growth, or the levels of an original game.
impl<R: PartialEq> PartialEq for Tetris<R> {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            rules,
            position,
            tiles,
            stage,
            queue,
            hold_is_spent,
            early,
            clock,
            gravity_clock,
            tally,
            garbage,
            rng,
        } = self;
        let goes_by_the_clock = matches!(rules.goal, Some(Goal::Time(_)))
            || [rules.gravity_growth, rules.attack_growth] != [Growth::NONE; 2]
            || rules.levels != Levels::Lines;
        (rules, position, tiles, stage, queue)
            == (
                &other.rules,
                &other.position,
                &other.tiles,
                &other.stage,
                &other.queue,
            )
            && (hold_is_spent, early, gravity_clock)
                == (&other.hold_is_spent, &other.early, &other.gravity_clock)
            && (tally, garbage, rng) == (&other.tally, &other.garbage, &other.rng)
            && (*clock == other.clock || !goes_by_the_clock)
    }
}

impl<R: Eq> Eq for Tetris<R> {}
