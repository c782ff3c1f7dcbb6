//! No event is lost: what a host knows of a game from its events alone is the truth.

use blockfall::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::call::Call;
use super::screen::Screen;

#[derive(Debug, Default, PartialEq)]
struct Story {
    ending: Option<GameOver>,
    level: u32,
    lines: u32,
    blocks: u32,
    /// At most: no event tells of rows that are cancelled.
    pending_garbage: u64,
}

/// `call` is the one that was made on this game, if one was.
pub fn check(
    before: &Tetris,
    call: Option<&Call>,
    events: &[Event],
    after: &Tetris,
) -> TestCaseResult {
    let (mut story, truth) = (Story::of(before), Story::of(after));
    let mut screen = Screen::of(before);
    // What the host itself has done, it knows.
    match call {
        // It has no twin with events.
        Some(Call::LoadFumen(_)) => return Ok(()),
        Some(Call::Revive) if !events.is_empty() || !after.is_over() => story.ending = None,
        Some(Call::SetLevel(level)) => story.level = *level,
        Some(Call::SetHeld(kind)) => screen.hear(Event::HoldSet(*kind)),
        _ => {}
    }
    for &event in events {
        screen.hear(event);
        story.hear(event, before.rules())?;
    }
    story.pending_garbage = story.pending_garbage.min(truth.pending_garbage);
    prop_assert_eq!(screen, Screen::truth(after), "after {:?}", events);
    prop_assert_eq!(story, truth, "the events do not tell all: {:?}", events);
    Ok(())
}

impl Story {
    fn of(game: &Tetris) -> Self {
        Self {
            ending: game.game_over(),
            level: game.level(),
            lines: game.lines(),
            blocks: game.blocks_locked(),
            pending_garbage: game.pending_garbage(),
        }
    }

    fn hear(&mut self, event: Event, rules: &Rules) -> TestCaseResult {
        let is_edit = matches!(event, Event::Edited(_) | Event::Erased(_) | Event::Reset);
        prop_assert!(
            self.ending.is_none() || is_edit,
            "{event:?} came after the end"
        );
        match event {
            Event::Reset => {
                *self = Self::default();
                self.level = rules.start_level();
            }
            Event::LevelUp(level) => self.level = level,
            Event::GarbageQueued { rows, .. } => self.pending_garbage += u64::from(rows),
            Event::Locked(lock) => {
                self.lines = self.lines.saturating_add(lock.lines());
                self.blocks = self.blocks.saturating_add(1);
            }
            Event::GameOver(cause) => self.ending = Some(cause),
            _ => {}
        }
        Ok(())
    }
}
