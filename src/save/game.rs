//! Version 1 of [`Tetris`].

use core::fmt;
use core::time::Duration;

use arrayvec::ArrayVec;
use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::board::PictureV1;
use super::error::require;
use super::rules::RulesV1;
use super::sealed::{open, seal};
use super::stage::StageV1;
use super::{LoadError, SaveRng};
use crate::board::Tile;
use crate::game::{AfterScript, GarbageQueue, Queue, Stack, Tally, Tetris};
use crate::piece::{BlockState, BlockType};
use crate::rules::nanos::{checked_nanos, duration};
use crate::rules::{Dealer, Randomizer, Rules};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WithRng<State> {
    game: GameV1,
    rng: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameV1 {
    rules: RulesV1,
    stack: PictureV1,
    stage: StageV1,
    gravity_clock: Duration,
    queue: ArrayVec<(BlockType, BlockState), { Queue::CAPACITY }>,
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
    garbage: ArrayVec<(u32, u8), { GarbageQueue::CAPACITY }>,
}

impl GameV1 {
    fn of<R>(game: &Tetris<R>) -> Self {
        let letter_at = |row, col| match game.stack.tile(row, col) {
            Some(Tile::Of(kind)) => kind.letter(),
            Some(Tile::Garbage) => '#',
            None => '.',
        };
        Self {
            rules: RulesV1::of(&game.rules),
            stack: PictureV1::draw(game.board(), game.board().stack_top(), letter_at),
            stage: StageV1::of(game.stage),
            gravity_clock: duration(game.gravity_clock),
            queue: game.queue.iter().collect(),
            after_queue: game.queue.when_empty,
            bag: game.queue.dealer.bag().collect(),
            last_dealt: game.queue.dealer.last,
            held: game.held,
            hold_is_spent: game.hold_is_spent,
            score: game.tally.score,
            lines: game.tally.lines,
            blocks: game.tally.blocks,
            clears_in_a_row: game.tally.clears_in_a_row.into(),
            last_clear_was_difficult: game.tally.last_clear_was_difficult,
            garbage: game.garbage.iter().collect(),
        }
    }

    fn load<R>(&self, rng: R, own: &Rules) -> Result<Tetris<R>, LoadError> {
        let rules = self.rules.load(own)?;
        let mut stack = Stack::new(rules.size());
        stack.load(
            &stack
                .board()
                .parse_stack(&self.stack.text())
                .or(Err(LoadError::Impossible("stack")))?,
        );
        require(rules.has_hold() || !self.hold_is_spent, "hold")?;
        let game = Tetris {
            rng,
            stage: self.stage.load(stack.board(), &rules)?,
            stack,
            gravity_clock: checked_nanos(self.gravity_clock)
                .or(Err(LoadError::Impossible("timer")))?,
            queue: self.load_queue(&rules)?,
            held: self.held,
            hold_is_spent: self.hold_is_spent,
            tally: self.load_tally(&rules)?,
            garbage: self.load_garbage(&rules)?,
            rules,
        };
        // Whatever loading would tidy away, such as a type that is in the bag twice, is an error.
        require(Self::of(&game) == *self, "spelling of a value")?;
        Ok(game)
    }

    fn load_queue(&self, rules: &Rules) -> Result<Queue, LoadError> {
        let fills_previews = self.queue.len() >= rules.previews().into();
        require(
            fills_previews || self.after_queue == AfterScript::End,
            "queue",
        )?;
        require(
            self.bag.is_empty() || rules.randomizer() == Randomizer::SevenBag,
            "bag",
        )?;
        let mut queue = Queue::new(self.after_queue);
        queue.dealer = Dealer::with_bag(&self.bag, self.last_dealt);
        for &(kind, state) in &self.queue {
            require(
                rules.has_random_spawn_state() || state == rules.spawn(kind).state,
                "queue",
            )?;
            queue.push((kind, state));
        }
        Ok(queue)
    }

    fn load_tally(&self, rules: &Rules) -> Result<Tally, LoadError> {
        let Self {
            score,
            lines,
            blocks,
            clears_in_a_row,
            last_clear_was_difficult,
            ..
        } = *self;
        require(clears_in_a_row <= lines.min(blocks), "combo")?;
        let clears_in_a_row = clears_in_a_row
            .try_into()
            .or(Err(LoadError::Impossible("combo")))?;
        let level = rules.level_at(lines);
        Ok(Tally {
            score,
            lines,
            level,
            blocks,
            clears_in_a_row,
            last_clear_was_difficult,
        })
    }

    fn load_garbage(&self, rules: &Rules) -> Result<GarbageQueue, LoadError> {
        let mut garbage = GarbageQueue::EMPTY;
        for &(rows, hole) in &self.garbage {
            require(
                hole < rules.size().width() && garbage.push(rows, hole).is_ok(),
                "garbage",
            )?;
        }
        Ok(garbage)
    }
}

impl<R: SaveRng> Serialize for Tetris<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        seal(
            &WithRng {
                game: GameV1::of(self),
                rng: self.rng.save(),
            },
            serializer,
        )
    }
}

/// Fails if the game uses a table that is not built in: load those as a [`SavedGame`].
impl<'de, R: SaveRng> Deserialize<'de> for Tetris<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved| {
            SavedGame(saved).restore(&Rules::CLASSIC)
        })
    }
}

/// A saved [`Tetris`] that has been read, and still needs your own tables to become a game.
///
/// ```
/// use blockfall::save::SavedGame;
/// use blockfall::{Rules, Tetris, rules::ScoreTable};
///
/// static MINE: ScoreTable = ScoreTable::GUIDELINE.with_combo(75);
/// let rules = Rules::GUIDELINE.with_scoring(&MINE);
/// let game = Tetris::with_rules_and_seed(rules, 1);
///
/// let json = serde_json::to_string(&game)?;
/// let saved: SavedGame = serde_json::from_str(&json)?;
/// assert_eq!(saved.restore(&rules)?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SavedGame<R: SaveRng = Pcg32>(WithRng<R::State>);

impl<R: SaveRng> SavedGame<R> {
    /// The game. Only tables that are not built in are taken from `own_tables`; every other setting
    /// is the save's.
    ///
    /// # Errors
    /// If such a table differs from the one that the game was saved with, or the state is impossible.
    pub fn restore(self, own_tables: &Rules) -> Result<Tetris<R>, LoadError> {
        let WithRng { game, rng } = self.0;
        game.load(
            R::load(rng).ok_or(LoadError::Impossible("RNG"))?,
            own_tables,
        )
    }
}

impl<'de, R: SaveRng> Deserialize<'de> for SavedGame<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved| Ok(Self(saved)))
    }
}

impl<R: SaveRng> fmt::Debug for SavedGame<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SavedGame")
            .field(&self.0.game)
            .finish_non_exhaustive()
    }
}
