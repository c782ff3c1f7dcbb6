//! A game's state as plain data, and the one check that such data is a game.

use super::{AfterScript, Engine, GarbageQueue, InitialMoves, Queue, Stage, Tally, Tetris};
use crate::board::Tiles;
use crate::fall::{Fall, LiveBlock};
use crate::position::Position;
use crate::rules::nanos::Time;
use crate::stored::fields::{NamedFields, named_fields};
use crate::{BlockType, Board, GameOver, Progress, Rules, Turn};

/// All of a game but its RNG. Saves, equality and the check of invariants go through it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot {
    pub rules: Rules,
    pub state: State,
    pub tally: Tally,
    /// Blank unless a block is falling.
    pub falling: LiveBlock,
    pub tiles: Tiles,
    /// Only its blocks count: what else it knows is in `state`.
    pub queue: Queue,
    pub garbage: GarbageQueue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StageName {
    Falling,
    Clearing,
    Entering,
    Over,
    Countdown,
}

named_fields! {
    /// The single values of a game. Those that its stage has no use for are blank.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct State {
        pub stage: StageName = StageName::Falling,
        pub delay_elapsed: Time = Time::ZERO,
        pub delay_total: Time = Time::ZERO,
        /// The one that follows the clear delay.
        pub entry_delay: Time = Time::ZERO,
        pub game_over: Option<GameOver> = None,
        pub unplaced: Option<BlockType> = None,
        pub clock: u64 = 0,
        pub gravity_clock: Time = Time::ZERO,
        pub after_queue: AfterScript = AfterScript::Deal,
        /// One bit for each type that is left.
        pub bag: u8 = 0,
        pub last_dealt: Option<BlockType> = None,
        pub history: u16 = 0,
        pub held: Option<BlockType> = None,
        pub hold_is_spent: bool = false,
        pub early_turn: Option<Turn> = None,
        pub early_hold: bool = false,
        pub clears_in_a_row: u16 = 0,
        pub back_to_back: u16 = 0,
    }
}

/// # Rollback and tests
///
/// A game is a plain value, so `clone` is all that undo, rollback or a trial needs.
impl<R> Tetris<R> {
    /// The board, hold, combo and chain, for a search. Rows that are clearing are already gone.
    pub fn position(&self) -> Position {
        self.engine.position_after_clear()
    }

    /// The RNG that will deal the blocks after those in the queue.
    pub const fn rng(&self) -> &R {
        &self.rng
    }

    /// Replaces the RNG, and returns the old one.
    pub fn set_rng(&mut self, rng: R) -> R {
        core::mem::replace(&mut self.rng, rng)
    }

    /// The same game on another RNG, of any type. Give a search a clone with one of its own, and it
    /// can't see the true future.
    #[must_use]
    pub fn with_rng<S>(self, rng: S) -> Tetris<S> {
        let engine = self.engine;
        Tetris { engine, rng }
    }

    /// Checks that the game is in a state that play can reach. Every game passes, unless the engine
    /// has a fault: call it in your own tests. A save is checked in the same way as it loads.
    ///
    /// # Errors
    /// With the part of the state that is wrong.
    pub fn check_invariants(&self) -> Result<(), InvariantError> {
        self.engine.check_invariants()
    }
}

#[cfg(feature = "serde")]
impl<R> Tetris<R> {
    pub(crate) fn snapshot(&self) -> Snapshot {
        self.engine.snapshot()
    }

    pub(crate) fn from_snapshot(snapshot: &Snapshot, rng: R) -> Result<Self, InvariantError> {
        Engine::from_snapshot(snapshot).map(|engine| Self { engine, rng })
    }
}

impl Engine {
    /// With the rows that are clearing already gone.
    #[inline]
    pub(super) fn position_after_clear(&self) -> Position {
        let mut position = self.position;
        if let Stage::Clearing { .. } = self.stage {
            position.erase_lines();
        }
        position
    }

    fn check_invariants(&self) -> Result<(), InvariantError> {
        let rebuilt = Self::from_snapshot(&self.snapshot())?;
        require(rebuilt.position == self.position, "board")?;
        require(rebuilt.fall() == self.fall(), "touch-down record")
    }

    #[inline]
    pub const fn falling_or_blank(&self) -> &LiveBlock {
        match self.fall() {
            Some(fall) => fall.falling(),
            None => &LiveBlock::BLANK,
        }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot {
            rules: self.rules,
            state: self.state(),
            tally: self.tally,
            falling: *self.falling_or_blank(),
            tiles: self.tiles,
            queue: self.queue.blocks_alone(),
            garbage: self.garbage.clone(),
        }
    }

    #[inline]
    pub fn state(&self) -> State {
        // Every field is named, so that the compiler notices one that a snapshot would lack.
        let Self {
            rules: _,
            tiles: _,
            tally: _,
            garbage: _,
            position,
            stage,
            queue,
            hold_is_spent,
            initial_moves,
            clock,
            fall,
        } = self;
        State {
            clock: *clock,
            gravity_clock: Time(fall.beat()),
            after_queue: queue.when_empty,
            bag: (queue.dealer.bag()).fold(0, |bits, kind| bits | 1 << kind as u8),
            last_dealt: queue.dealer.last,
            history: queue.dealer.history,
            held: position.held(),
            hold_is_spent: *hold_is_spent,
            early_turn: initial_moves.turn,
            early_hold: initial_moves.hold,
            clears_in_a_row: position.clears_in_a_row,
            back_to_back: position.back_to_back(),
            ..State::of_stage(*stage)
        }
    }

    fn from_snapshot(snapshot: &Snapshot) -> Result<Self, InvariantError> {
        let (rules, state, tiles) = (snapshot.rules, snapshot.state, snapshot.tiles);
        let (tally, garbage) = (snapshot.tally, &snapshot.garbage);
        let (width, height) = (rules.size.width(), rules.size.total_rows());
        let stack = tiles.stack();
        let are_rows_possible = stack.iter().all(|row| row.is_possible(width));
        require(stack.len() <= height.into() && are_rows_possible, "stack")?;
        for attack in garbage.iter() {
            let is_possible = attack.hole < width && attack.travel <= Time::LONGEST.0;
            require(is_possible, "garbage")?;
        }
        require(rules.hold || !state.hold_is_spent, "hold")?;
        require(state.gravity_clock <= Time::LONGEST, "timer")?;

        let mut position = Position::new(Board::with_size(rules.size))
            .with_held(state.held)
            .with_back_to_back(state.back_to_back);
        position.clears_in_a_row = state.clears_in_a_row;
        position.set_stack(&tiles);
        let game = Self {
            stage: snapshot.stage(position.board())?,
            queue: snapshot.queue()?,
            hold_is_spent: state.hold_is_spent,
            initial_moves: InitialMoves {
                turn: state.early_turn,
                hold: state.early_hold,
            },
            clock: state.clock,
            fall: Fall::resume(snapshot.falling, state.gravity_clock.0, position.board()),
            rules,
            position,
            tiles,
            tally,
            garbage: garbage.clone(),
        };
        // Whatever building the game has tidied away, such as a block in a delay, is an error.
        let has_same_block = *game.falling_or_blank() == snapshot.falling;
        require(game.state() == state && has_same_block, "mix of values")?;
        Ok(game)
    }
}

impl State {
    #[inline]
    fn of_stage(stage: Stage) -> Self {
        let delayed = |stage, delay: Progress| Self {
            stage,
            delay_elapsed: Time(delay.length() - delay.left()),
            delay_total: Time(delay.length()),
            ..Self::BLANK
        };
        match stage {
            Stage::Falling => Self::BLANK,
            Stage::Countdown(delay) => delayed(StageName::Countdown, delay),
            Stage::Entering(delay) => delayed(StageName::Entering, delay),
            Stage::Clearing { delay, entry_delay } => Self {
                entry_delay: Time(entry_delay),
                ..delayed(StageName::Clearing, delay)
            },
            Stage::Over { cause, unplaced } => Self {
                stage: StageName::Over,
                game_over: Some(cause),
                unplaced,
                ..Self::BLANK
            },
        }
    }
}

impl Snapshot {
    /// From at most 32 codes: four times the type, plus the state.
    #[cfg(feature = "serde")]
    pub fn queue_of(codes: impl Iterator<Item = u8>) -> Option<Queue> {
        let mut queue = Queue::new(AfterScript::Deal);
        for code in codes {
            let kind = *BlockType::ALL.get(usize::from(code / 4))?;
            queue.push((kind, crate::BlockState::from_bits(code.into())));
        }
        Some(queue)
    }

    #[cfg(feature = "serde")]
    pub fn garbage_of(attacks: impl Iterator<Item = (u32, u8, u32)>) -> Option<GarbageQueue> {
        let pending = |(rows, hole, travel)| super::PendingAttack { rows, hole, travel };
        let garbage: GarbageQueue = attacks.map(pending).collect();
        (garbage.iter().all(|attack| attack.rows > 0)).then_some(garbage)
    }

    fn stage(&self, board: &Board) -> Result<Stage, InvariantError> {
        let state = &self.state;
        let (delay_elapsed, delay_total) = (state.delay_elapsed, state.delay_total);
        // A timer can stand at its end: something else that was due in the same instant came first.
        require(delay_elapsed <= delay_total, "timer")?;
        let delay = Progress::new(delay_elapsed.0, delay_total.0);
        Ok(match self.state.stage {
            StageName::Falling => self.check_falling(board).map(|()| Stage::Falling)?,
            StageName::Countdown => Stage::Countdown(delay),
            StageName::Entering => Stage::Entering(delay),
            StageName::Clearing => Stage::Clearing {
                delay,
                entry_delay: state.entry_delay.0,
            },
            StageName::Over => Stage::Over {
                cause: state.game_over.ok_or(InvariantError("ending"))?,
                unplaced: state.unplaced,
            },
        })
    }

    fn check_falling(&self, board: &Board) -> Result<(), InvariantError> {
        let falling = self.falling;
        let block = falling.block;
        require(!board.hit_test(block), "falling block")?;
        let rows = block.bottom_row()..board.total_rows().into();
        require(rows.contains(&falling.lowest_row.into()), "lowest row")?;
        let knows_of_landing = falling.has_touched || !board.supports(block);
        require(knows_of_landing, "touch-down record")?;
        let longest_rest = self.rules.nanos_at_rest().unwrap_or(0);
        require(falling.rested <= longest_rest, "timer")?;
        let will_score = self.rules.scoring.scores_soft_drop_at_lock();
        require(falling.soft_drop_rows == 0 || will_score, "soft drop")
    }

    fn queue(&self) -> Result<Queue, InvariantError> {
        let Self { rules, state, .. } = self;
        let mut queue = self.queue.clone();
        queue.when_empty = state.after_queue;
        (queue.dealer).set_bag(|kind| state.bag >> kind as u8 & 1 == 1);
        queue.dealer.last = state.last_dealt;
        queue.dealer.history = state.history;
        let fills_previews = queue.iter().len() >= rules.previews.into();
        let is_scripted = state.after_queue != AfterScript::Deal;
        require(fills_previews || is_scripted, "queue")?;
        let are_as_dealt = queue
            .iter()
            .all(|(kind, state)| state == rules.rotation.of(kind).spawn_state);
        require(are_as_dealt || rules.random_spawn_state, "queue")?;
        Ok(queue)
    }
}

/// A state that no game can be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InvariantError(pub(crate) &'static str);

error! { InvariantError:
    Self(part) => "the game has an impossible {part}";
}

const fn require(is_possible: bool, part: &'static str) -> Result<(), InvariantError> {
    if is_possible {
        Ok(())
    } else {
        Err(InvariantError(part))
    }
}
