use core::ops::Deref;
use core::time::Duration;

use rand_core::Rng;

use super::{CAUTIOUS_PACE, drop_action, is_stuck};
use crate::board::Board;
use crate::game::{Event, Tetris};
use crate::piece::Block;
use crate::position::Position;
use crate::rules::nanos::FRAME_NANOS;
use crate::rules::{Action, Rules, Spin, plain_settings};
use crate::search::{Evaluator, Next, Path, PlacementIter, Placements, Weights};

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

/// What a [`Bot`] would do with the falling block.
///
/// ```
/// use blockfall::{Rules, Tetris, bot::Bot};
///
/// let game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let hint = Bot::default().hint(&game).unwrap();
/// for (x, y) in game.rules().size().visible_cells(hint.placement()) {
///     println!("outline the cell at {x}, {y}");
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    holds_first: bool,
    placement: Block,
}

impl Hint {
    /// Whether to hold first. The placement is then for the block that comes in.
    #[must_use]
    pub const fn holds_first(&self) -> bool {
        self.holds_first
    }

    /// Where to lock. Draw it with [`Size::visible_cells`](crate::Size::visible_cells), and compare
    /// it by [`Block::same_cells`].
    #[must_use]
    pub const fn placement(&self) -> Block {
        self.placement
    }
}

/// How good a placement is. Surviving comes before any score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    blocks_survived: u8,
    score: i64,
}

impl Bot {
    /// A bot that looks only at the falling block.
    #[must_use]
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

    /// What the bot would do; `None` if no block is falling.
    #[must_use]
    pub fn hint<R>(&self, game: &Tetris<R>) -> Option<Hint> {
        self.hint_at(game, self.pace)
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
        let pace = if self.pace.is_zero() {
            assumed_pace(game)
        } else {
            self.pace
        };
        let hint = self.hint_at(game, pace)?;
        if hint.holds_first {
            return Some(Action::Hold);
        }
        match game.reachable(pace)?.next_move_to(hint.placement, None) {
            Some(Next::Press(action)) => Some(action),
            Some(Next::Wait) => None,
            // It has too few resets or kicks left.
            None => Some(Action::MoveDown),
        }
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
        let Some(hint) = self.hint_at(game, Duration::ZERO) else {
            return false;
        };

        let has_locked = core::cell::Cell::new(false);
        let mut emit = |event| {
            has_locked.set(has_locked.get() || matches!(event, Event::Locked(_)));
            on_event(event);
        };
        if hint.holds_first {
            game.apply_with(Action::Hold, &mut emit);
        }
        play_path(game, hint.placement, &mut emit);
        // Under some rules only the lock delay can lock the block.
        while !has_locked.get()
            && (game.apply_with(Action::MoveDown, &mut emit)
                || has_locked.get()
                || wait(game, &mut emit))
        {}
        has_locked.get()
    }

    fn hint_at<R>(&self, game: &Tetris<R>, pace: Duration) -> Option<Hint> {
        let (rules, block, mut previews) = (game.rules(), game.block()?, game.previews());
        let next = previews.clone().next();
        let (merit, placement) = self.best_in(game, None, next, pace)?;
        if let Some(start) = game.engine().block_after_hold().filter(|_| self.hold) {
            if game.held().is_none() {
                previews.next();
            }
            // Both choices must be judged equally deep. Past the previews, the held block is next.
            let next = next.map(|_| previews.next().unwrap_or_else(|| rules.spawn(block.kind)));
            let other = self.best_in(game, Some(start), next, pace);
            if let Some((_, placement)) = other.filter(|other| other.0 > merit) {
                return Some(Hint {
                    holds_first: true,
                    placement,
                });
            }
        }
        Some(Hint {
            holds_first: false,
            placement,
        })
    }

    /// The best placement of the falling block, or of the one that hold would bring in.
    fn best_in<R>(
        &self,
        game: &Tetris<R>,
        swapped: Option<Block>,
        next: Option<Block>,
        pace: Duration,
    ) -> Option<(Merit, Block)> {
        if pace.is_zero() && !game.engine().lands_at_once() {
            return self.best_at_leisure(game, swapped.or(game.block())?, next);
        }
        self.best_in_time(game, swapped, next, pace)
    }

    /// The two searches are kept apart, so that a microcontroller's stack holds only one's memory.
    #[inline(never)]
    fn best_at_leisure<R>(
        &self,
        game: &Tetris<R>,
        start: Block,
        next: Option<Block>,
    ) -> Option<(Merit, Block)> {
        let (position, rules) = (game.engine().position(), game.rules());
        let blocks = &mut placements(position.board(), start, rules);
        self.best_of(position, blocks, rules, next, |after, start| {
            self.best_merit(after, &mut placements(after.board(), start, rules), rules)
        })
    }

    #[inline(never)]
    fn best_in_time<R>(
        &self,
        game: &Tetris<R>,
        swapped: Option<Block>,
        next: Option<Block>,
        pace: Duration,
    ) -> Option<(Merit, Block)> {
        let (position, rules) = (game.engine().position(), game.rules());
        let reachable = match swapped {
            Some(block) => game
                .engine()
                .reachable_after_entry(game.board(), block, pace),
            None => game.reachable(pace)?,
        };
        self.best_of(
            position,
            &mut reachable.with_spins().map(|(block, _)| block),
            rules,
            next,
            |after, start| {
                let board = after.board();
                if !game.engine().lands_at_once() {
                    return self.best_merit(after, &mut placements(board, start, rules), rules);
                }
                // At true 20G the next block can't cross a wall that this one builds.
                let reachable = game
                    .engine()
                    .reachable_after_entry(board, start, Duration::ZERO);
                let blocks = &mut reachable.with_spins().map(|(block, _)| block);
                self.best_merit(after, blocks, rules)
            },
        )
    }

    #[inline]
    fn best_merit(
        &self,
        position: &Position,
        blocks: &mut impl Iterator<Item = Block>,
        rules: &Rules,
    ) -> Option<Merit> {
        self.best_of(position, blocks, rules, None, no_preview)
            .map(|(merit, _)| merit)
    }

    /// The best of `blocks`. If the bot uses the preview, `then` judges `next` after each.
    #[inline]
    fn best_of(
        &self,
        position: &Position,
        blocks: &mut impl Iterator<Item = Block>,
        rules: &Rules,
        next: Option<Block>,
        then: impl Fn(&Position, Block) -> Option<Merit>,
    ) -> Option<(Merit, Block)> {
        let evaluator = Evaluator::new(position.board(), self.weights);
        let (mut after, mut best) = (*position, None);
        for block in blocks {
            let survives = !position
                .lock_into(block, Spin::None, rules, &mut after)
                .ok()?
                .locks_out();
            let mut merit = Merit {
                blocks_survived: survives.into(),
                score: evaluator.score(block)?,
            };
            let next_start = next
                .filter(|_| self.preview && survives)
                .and_then(|next| after.enter(next, rules));
            if let Some(then) = next_start.and_then(|start| then(&after, start)) {
                merit.blocks_survived = then.blocks_survived + 2;
                merit.score += then.score;
            }
            // Ties go by the block, so the choice is the same whatever order they are found in.
            best = best.max(Some((merit, block)));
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

fn no_preview(_: &Position, _: Block) -> Option<Merit> {
    None
}

/// Apart, so that on a microcontroller the search's own memory is off the stack before the next one's.
/// Generic, so that the search is compiled only with a program that uses the bot.
#[inline(never)]
fn placements(board: impl Deref<Target = Board>, start: Block, rules: &Rules) -> PlacementIter {
    Placements::new(&board, start, rules).iter()
}

/// Apart for the same reason.
#[inline(never)]
fn play_path<R: Rng>(game: &mut Tetris<R>, placement: Block, emit: &mut impl FnMut(Event)) {
    let mut path = Path::EMPTY;
    let found = game
        .reachable(Duration::ZERO)
        .and_then(|reachable| reachable.write_path(placement, None, &mut path));
    if found.is_some() {
        path.by_ref()
            .for_each(|action| _ = game.apply_with(action, &mut *emit));
    }
}

/// Lets time pass until the game does something, and tells whether it ever does.
fn wait<R: Rng>(game: &mut Tetris<R>, emit: &mut impl FnMut(Event)) -> bool {
    game.time_until_next()
        .map(|time| game.update_with(time, emit))
        .is_some()
}
