//! Version 1 of a game.

use core::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::board::PictureV1;
use super::enums::AfterScript;
use super::rules::RulesV1;
use super::stage::{StageV1, timer};
use crate::board::Board;
use crate::game::{Snapshot, State, Tally};
use crate::piece::{BlockState, BlockType};
use crate::rules::Rules;
use crate::save::LoadError::{self, Impossible};
use crate::stored::fields::NamedFields;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct WithRng<State> {
    pub game: GameV1,
    pub rng: State,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct GameV1 {
    rules: RulesV1,
    stack: PictureV1,
    stage: StageV1,
    gravity_clock: Duration,
    queue: ArrayVec<(BlockType, BlockState), 32>,
    after_queue: AfterScript,
    bag: ArrayVec<BlockType, 7>,
    last_dealt: Option<BlockType>,
    held: Option<BlockType>,
    hold_is_spent: bool,
    score: u64,
    lines: u32,
    blocks: u32,
    clears_in_a_row: u32,
    last_clear_was_difficult: bool,
    /// The rows and the hole of each attack.
    garbage: ArrayVec<(u32, u8), 8>,
}

impl GameV1 {
    /// Version 1 has no clock, so that starts at zero. Of a back-to-back chain it knows one clear.
    #[inline(never)] // Its picture must not stay on a small stack while the game is built.
    pub fn snapshot(&self, own_tables: &Rules) -> Result<Snapshot, LoadError> {
        let rules = self.rules.load(own_tables)?;
        let (stage, falling) = self.stage.load(&rules)?;
        let queue = self
            .queue
            .iter()
            .map(|&(kind, state)| 4 * kind as u8 + state as u8);
        let garbage = self.garbage.iter().map(|&(rows, hole)| (rows, hole, 0));
        Ok(Snapshot {
            state: State {
                gravity_clock: timer(self.gravity_clock)?,
                after_queue: self.after_queue.into(),
                bag: self
                    .bag
                    .iter()
                    .fold(0, |bits, &kind| bits | 1 << kind as u8),
                last_dealt: self.last_dealt,
                held: self.held,
                hold_is_spent: self.hold_is_spent,
                clears_in_a_row: self
                    .clears_in_a_row
                    .try_into()
                    .or(Err(Impossible("combo")))?,
                back_to_back: self.last_clear_was_difficult.into(),
                ..stage
            },
            tally: Tally {
                score: self.score,
                lines: self.lines,
                level: rules.level_at(self.lines),
                blocks: self.blocks,
                ..Tally::BLANK
            },
            falling,
            tiles: Board::with_size(rules.size())
                .parse_stack(&self.stack.text())
                .or(Err(Impossible("stack")))?,
            queue: Snapshot::queue_of(queue).ok_or(Impossible("queue"))?,
            garbage: Snapshot::garbage_of(garbage).ok_or(Impossible("garbage"))?,
            rules,
        })
    }
}
