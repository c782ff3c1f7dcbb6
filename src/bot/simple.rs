use core::time::Duration;

use rand_core::Rng;

use super::{CAUTIOUS_PACE, drop_action, is_stuck, press_of, wait};
use crate::game::Engine;
use crate::position::Position;
use crate::rules::nanos::FRAME_NANOS;
use crate::search::lookahead::Choice;
use crate::search::{Evaluator, Path, PlacementIter, Placements, Weights};
use crate::{Action, Block, Board, Event, Rules, Spin, Tetris};

/// Plays any game through its public moves, by a linear evaluator.
///
/// It plays to survive, not for points. It remembers nothing between calls, and plans again from
/// wherever the block is, so gravity or a player can move the block between its moves.
///
/// ```
/// use blockfall::{Rules, Tetris, bot::Bot};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::NES, 3);
/// let bot = Bot::default();
/// for _ in 0..50 {
///     bot.play_block(&mut game);
/// }
/// assert!(game.lines() >= 15);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bot {
    weights: Weights,
    hold: bool,
    preview: bool,
    pace: Duration,
}

/// How good a placement is. Surviving comes before any score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    blocks_survived: u8,
    score: i64,
}

type Rated = (Rating, Block);

impl Bot {
    /// A bot that looks only at the falling block.
    pub const fn new(weights: Weights) -> Self {
        Self {
            weights,
            hold: false,
            preview: false,
            pace: Duration::ZERO,
        }
    }

    plain_settings! {
        /// Sets the evaluator.
        weights: Weights = with_weights, weights;
        /// Sets whether the bot holds when that gives it a better block. It must be able to see
        /// that block, in the hold slot or as a preview.
        hold: bool = with_hold, uses_hold;
        /// Sets whether the bot also places the first preview before it chooses, which is about 30
        /// times the work.
        preview: bool = with_preview, uses_preview;
        /// Sets the time between the host's calls to [`next_action`](Self::next_action). The bot then
        /// chooses among the placements that it can [reach in time](Tetris::reachable).
        pace: Duration = with_pace, pace;
    }

    /// What the bot would do; `None` if no block is falling. Draw it with
    /// [`Size::visible_cells`](crate::Size::visible_cells), or pass it to [`Tetris::place`].
    #[must_use]
    pub fn hint<R>(&self, game: &Tetris<R>) -> Option<Choice> {
        let choice = self.choose(game, self.pace)?;
        let spin = game.engine().best_spin(choice.placement());
        Some(Choice::new(choice.placement(), spin, choice.holds_first()))
    }

    /// The bot's next move, for a host that paces it and lets time pass in between; `None` if it
    /// can only wait.
    ///
    /// With no [pace](Self::with_pace) set, it allows for ten moves a second once a row takes two
    /// frames or less, and for more where no game could be played with so few.
    #[must_use]
    pub fn next_action<R>(&self, game: &Tetris<R>) -> Option<Action> {
        if is_stuck(game) {
            return drop_action(game);
        }
        let told = Some(self.pace).filter(|pace| !pace.is_zero());
        let pace = told.unwrap_or_else(|| assumed_pace(game));
        let choice = self.choose(game, pace)?;
        if choice.holds_first() {
            return Some(Action::Hold);
        }
        let next = game.reachable(pace)?.next_move_to(choice.placement(), None);
        // With no way there, it has too few resets or kicks left.
        next.map_or(Some(Action::MoveDown), press_of)
    }

    /// Plays one block to its lock with no time pressure: the only time that passes is that of
    /// delays, which the bot waits out. Returns `false` if the game is over before it can.
    pub fn play_block<R: Rng>(&self, game: &mut Tetris<R>) -> bool {
        self.play_block_with(game, |_| {})
    }

    /// [`play_block`](Self::play_block), with each [`Event`] passed to `on_event`.
    pub fn play_block_with<R: Rng>(
        &self,
        game: &mut Tetris<R>,
        mut on_event: impl FnMut(Event),
    ) -> bool {
        while game.block().is_none() && wait(game, &mut on_event) {}
        let Some(choice) = self.choose(game, Duration::ZERO) else {
            return false;
        };

        let has_locked = core::cell::Cell::new(false);
        let mut emit = |event| {
            has_locked.set(has_locked.get() || matches!(event, Event::Locked(_)));
            on_event(event);
        };
        if choice.holds_first() {
            game.apply_with(Action::Hold, &mut emit);
        }
        play_path(game, choice.placement(), &mut emit);
        // Under some rules only the lock delay can lock the block.
        while !has_locked.get()
            && (game.apply_with(Action::MoveDown, &mut emit)
                || has_locked.get()
                || wait(game, &mut emit))
        {}
        has_locked.get()
    }

    /// Spins mean nothing to the bot, so the choice has none.
    fn choose<R>(&self, game: &Tetris<R>, pace: Duration) -> Option<Choice> {
        let (rules, block, mut previews) = (game.rules(), game.block()?, game.previews());
        let (game, next) = (game.engine(), previews.clone().next());
        // The best placement of the falling block, or of the one that hold would bring in.
        let best = |swapped: Option<Block>, next| match pace.is_zero() && !game.lands_at_once() {
            true => self.best_at_leisure(game, swapped.unwrap_or(block), next),
            false => self.best_in_time(game, swapped, next, pace),
        };
        let (rating, placement) = best(None, next)?;
        if let Some(start) = game.block_after_hold().filter(|_| self.hold) {
            if game.position.held().is_none() {
                previews.next();
            }
            // Both choices must be judged equally deep. Past the previews, the held block is next.
            let next = next.map(|_| previews.next().unwrap_or_else(|| rules.spawn(block.kind)));
            if let Some((_, placement)) = best(Some(start), next).filter(|other| other.0 > rating) {
                return Some(Choice::new(placement, Spin::None, true));
            }
        }
        Some(Choice::new(placement, Spin::None, false))
    }

    /// The two searches are kept apart, so that a microcontroller's stack holds only one's memory.
    #[inline(never)]
    fn best_at_leisure(&self, game: &Engine, start: Block, next: Option<Block>) -> Option<Rated> {
        let (position, rules) = (&game.position, game.rules());
        let blocks = &mut placements(position.board(), start, rules);
        self.best_of(position, blocks, rules, next, |after, start| {
            self.best_rating(after, &mut placements(after.board(), start, rules), rules)
        })
    }

    #[inline(never)]
    fn best_in_time(
        &self,
        game: &Engine,
        swapped: Option<Block>,
        next: Option<Block>,
        pace: Duration,
    ) -> Option<Rated> {
        let (position, rules) = (&game.position, game.rules());
        let reachable = match swapped {
            Some(block) => game.reachable_after_entry(game.board(), block, pace),
            None => game.reachable(pace)?,
        };
        let blocks = &mut reachable.with_spins().map(|(block, _)| block);
        self.best_of(position, blocks, rules, next, |after, start| {
            let board = after.board();
            if !game.lands_at_once() {
                return self.best_rating(after, &mut placements(board, start, rules), rules);
            }
            // At true 20G the next block can't cross a wall that this one builds.
            let reachable = game.reachable_after_entry(board, start, Duration::ZERO);
            let blocks = &mut reachable.with_spins().map(|(block, _)| block);
            self.best_rating(after, blocks, rules)
        })
    }

    #[inline]
    fn best_rating(
        &self,
        position: &Position,
        blocks: &mut impl Iterator<Item = Block>,
        rules: &Rules,
    ) -> Option<Rating> {
        Some(self.best_of(position, blocks, rules, None, no_preview)?.0)
    }

    /// The best of `blocks`. If the bot uses the preview, `then` judges `next` after each.
    #[inline]
    fn best_of(
        &self,
        position: &Position,
        blocks: &mut impl Iterator<Item = Block>,
        rules: &Rules,
        next: Option<Block>,
        then: impl Fn(&Position, Block) -> Option<Rating>,
    ) -> Option<Rated> {
        let evaluator = Evaluator::new(position.board(), self.weights);
        let (mut after, mut best) = (*position, None);
        for block in blocks {
            let outcome = position.lock_into(block, Spin::None, rules, &mut after);
            let survives = !outcome.ok()?.locks_out();
            let mut rating = Rating {
                blocks_survived: survives.into(),
                score: evaluator.score(block)?,
            };
            let next = next.filter(|_| self.preview && survives);
            let next_start = next.and_then(|next| after.enter(next, rules));
            if let Some(then) = next_start.and_then(|start| then(&after, start)) {
                rating.blocks_survived = then.blocks_survived + 2;
                rating.score += then.score;
            }
            // Ties go by the block, so the choice is the same whatever order they are found in.
            best = best.max(Some((rating, block)));
        }
        best
    }
}

/// The pace to plan for when the host has told none.
fn assumed_pace<R>(game: &Tetris<R>) -> Duration {
    let per_row = game.engine().nanos_per_row().unwrap_or(u32::MAX);
    if game.elapsed().is_zero() || per_row > 2 * FRAME_NANOS {
        Duration::ZERO
    } else if game.rules().lock_reset().is_none() && per_row <= FRAME_NANOS {
        // Only a host that is quicker can last here, and to plan for less would lose its game too.
        Duration::new(0, 2 * per_row)
    } else {
        CAUTIOUS_PACE
    }
}

fn no_preview(_: &Position, _: Block) -> Option<Rating> {
    None
}

/// Apart, so that on a microcontroller the search's own memory is off the stack before the next one's.
#[inline(never)]
fn placements(board: &Board, start: Block, rules: &Rules) -> PlacementIter {
    Placements::new(board, start, rules).iter()
}

/// Apart for the same reason.
#[inline(never)]
fn play_path<R: Rng>(game: &mut Tetris<R>, placement: Block, emit: &mut impl FnMut(Event)) {
    let mut path = Path::EMPTY;
    let reachable = game.reachable(Duration::ZERO);
    if reachable.is_some_and(|block| block.write_path(placement, None, &mut path).is_some()) {
        for action in path.by_ref() {
            game.apply_with(action, &mut *emit);
        }
    }
}
