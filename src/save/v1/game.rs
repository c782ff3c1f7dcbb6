//! Version 1 of a game.

use core::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::board::PictureV1;
use super::rules::RulesV1;
use super::{AfterScript, GameOver};
use crate::fall::LiveBlock;
use crate::game::{Snapshot, StageName, State, Tally};
use crate::rules::LastMove;
use crate::rules::nanos::Time;
use crate::save::LoadError::{self, Impossible};
use crate::stored::fields::NamedFields;
use crate::{Block, BlockState, BlockType, Board, Rules};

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
        let queue = (self.queue.iter()).map(|&(kind, state)| 4 * kind as u8 + state as u8);
        let garbage = self.garbage.iter().map(|&(rows, hole)| (rows, hole, 0));
        let bag = (self.bag.iter()).fold(0, |bits, &kind| bits | 1 << kind as u8);
        let clears_in_a_row = u16::try_from(self.clears_in_a_row);
        Ok(Snapshot {
            state: State {
                gravity_clock: timer(self.gravity_clock)?,
                after_queue: self.after_queue.into(),
                bag,
                last_dealt: self.last_dealt,
                held: self.held,
                hold_is_spent: self.hold_is_spent,
                clears_in_a_row: clears_in_a_row.or(Err(Impossible("combo")))?,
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum StageV1 {
    Falling(FallingV1),
    Clearing {
        elapsed: Duration,
        entry_delay: Duration,
    },
    Entering {
        elapsed: Duration,
        entry_delay: Duration,
    },
    Over(GameOver),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FallingV1 {
    block: Block,
    rested: Duration,
    lowest_row: u8,
    has_touched: bool,
    moves: u16,
    lifts: u16,
    just_turned: bool,
    took_fifth_kick: bool,
    soft_drop_rows: u8,
}

impl StageV1 {
    /// The part of the state that the stage has.
    pub fn load(self, rules: &Rules) -> Result<(State, LiveBlock), LoadError> {
        let state = match self {
            Self::Falling(falling) => return Ok((State::BLANK, falling.load()?)),
            Self::Clearing {
                elapsed,
                entry_delay,
            } => State {
                stage: StageName::Clearing,
                delay_elapsed: timer(elapsed)?,
                delay_total: rules.clear_delay,
                entry_delay: timer(entry_delay)?,
                ..State::BLANK
            },
            Self::Entering {
                elapsed,
                entry_delay,
            } => State {
                stage: StageName::Entering,
                delay_elapsed: timer(elapsed)?,
                delay_total: timer(entry_delay)?,
                ..State::BLANK
            },
            Self::Over(cause) => State {
                stage: StageName::Over,
                game_over: Some(cause.into()),
                ..State::BLANK
            },
        };
        Ok((state, LiveBlock::BLANK))
    }
}

impl FallingV1 {
    fn load(self) -> Result<LiveBlock, LoadError> {
        Ok(LiveBlock {
            block: self.block,
            rested: timer(self.rested)?.0,
            lowest_row: self.lowest_row,
            has_touched: self.has_touched,
            moves: self.moves,
            lifts: self.lifts,
            last_move: match (self.just_turned, self.took_fifth_kick) {
                (false, _) => LastMove::Other,
                (true, false) => LastMove::Turn,
                (true, true) => LastMove::FifthKick,
            },
            soft_drop_rows: self.soft_drop_rows,
        })
    }
}

pub(super) fn timer(time: Duration) -> Result<Time, LoadError> {
    Time::new(time).or(Err(LoadError::Impossible("timer")))
}
