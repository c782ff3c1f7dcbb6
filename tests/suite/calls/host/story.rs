//! No event is lost: what a host knows of a game from its events alone is the truth.

use blockfall::input::Input;
use blockfall::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::call::Call;

#[derive(Debug, Default, PartialEq)]
struct Story {
    ending: Option<GameOver>,
    falling: Option<BlockType>,
    held: Option<BlockType>,
    level: u32,
    lines: u32,
    blocks: u32,
    cells: i64,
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
    // What the host itself has done, it knows.
    match call {
        // It has no twin with events.
        Some(Call::LoadFumen(_)) => return Ok(()),
        Some(Call::Restart | Call::Input(Input::Restart)) => {
            story = Story::default();
            story.level = after.rules().start_level();
        }
        Some(Call::Revive) if !events.is_empty() || !after.is_over() => story.ending = None,
        Some(Call::SetLevel(level)) => story.level = *level,
        Some(Call::SetHeld(kind)) => story.held = *kind,
        Some(Call::SetBlock(block) | Call::MoveBlock(block)) => story.falling = Some(block.kind),
        _ => {}
    }
    for &event in events {
        story.hear(event, before.width().into())?;
    }
    let is_an_edit = |call: &Call| {
        matches!(
            call,
            Call::Input(Input::Edit(_)) | Call::Edit(_) | Call::Merge(_) | Call::LoadStack(_)
        )
    };
    if call.is_some_and(is_an_edit) {
        story.cells = truth.cells;
    }
    story.pending_garbage = story.pending_garbage.min(truth.pending_garbage);
    // When a script of blocks ends, the held one comes out by itself.
    story.held = truth.held.and(story.held);
    prop_assert_eq!(story, truth, "the events do not tell all: {:?}", events);
    Ok(())
}

impl Story {
    fn of(game: &Tetris) -> Self {
        let rows = game.board().rows_from_floor();
        Self {
            ending: game.game_over(),
            falling: game.block().map(|block| block.kind),
            held: game.held(),
            level: game.level(),
            lines: game.lines(),
            blocks: game.blocks_locked(),
            cells: rows.map(|row| i64::from(row.count_ones())).sum(),
            pending_garbage: game.pending_garbage(),
        }
    }

    fn hear(&mut self, event: Event, width: i64) -> TestCaseResult {
        let is_edit = matches!(event, Event::Edited(_) | Event::Erased(_));
        prop_assert!(
            self.ending.is_none() || is_edit,
            "{event:?} came after the end"
        );
        match event {
            Event::Entered(block) => self.falling = Some(block.kind),
            Event::Held(kind) => self.held = Some(kind),
            Event::LevelUp(level) => self.level = level,
            Event::Erased(rows) => self.cells -= width * i64::from(rows.count()),
            Event::GarbageRose { rows, .. } => self.cells += (width - 1) * i64::from(rows),
            Event::GarbageQueued { rows, .. } => self.pending_garbage += u64::from(rows),
            Event::Locked(lock) => {
                prop_assert_eq!(
                    self.falling.take(),
                    Some(lock.block().kind),
                    "a lock with no entry"
                );
                self.cells += 4;
                self.lines = self.lines.saturating_add(lock.lines());
                self.blocks = self.blocks.saturating_add(1);
            }
            Event::GameOver(cause) => {
                self.ending = Some(cause);
                self.falling = None;
            }
            _ => {}
        }
        Ok(())
    }
}
