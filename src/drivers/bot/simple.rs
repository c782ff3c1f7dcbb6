use rand_core::Rng;

use crate::board::Board;
use crate::game::{Event, Tetris, ignore};
use crate::piece::Block;
use crate::rules::{Action, Rules, plain_settings};
use crate::search::{Evaluator, Path, Placements, Weights};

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
}

/// What a [`Bot`] would do with the falling block.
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
    }

    /// What the bot would do; `None` if no block is falling.
    #[must_use]
    pub fn hint<R>(&self, game: &Tetris<R>) -> Option<Hint> {
        let (board, rules) = (game.board(), game.rules());
        let (block, mut previews) = (game.block()?, game.previews());
        let next = previews.clone().next();
        let (merit, placement) = self.best(board, block, next, rules)?;
        if self.hold && game.can_hold() {
            let swapped = game.held_block().or_else(|| previews.next());
            // Both choices must be judged equally deep. Past the previews, the held block is next.
            let next = next.map(|_| previews.next().unwrap_or_else(|| rules.spawn(block.kind)));
            let start = swapped.and_then(|block| rules.enter(board, block));
            let other = start.and_then(|start| self.best(board, start, next, rules));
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

    /// The bot's next move, for a host that paces it and lets time pass in between; `None` if it
    /// can only wait.
    #[must_use]
    pub fn next_action<R>(&self, game: &Tetris<R>) -> Option<Action> {
        match self.hint(game)? {
            Hint {
                holds_first: true, ..
            } => Some(Action::Hold),
            Hint { placement, .. } => path_to(game, placement)?.next(),
        }
    }

    /// Plays one block to its lock with no time pressure: the only time that passes is that of
    /// delays, which the bot waits out. Returns `false` if the game is over before it can.
    pub fn play_block<R: Rng>(&self, game: &mut Tetris<R>) -> bool {
        self.play_block_with(game, ignore)
    }

    /// [`play_block`](Self::play_block), with each [`Event`] passed to `on_event`.
    pub fn play_block_with<R: Rng>(
        &self,
        game: &mut Tetris<R>,
        mut on_event: impl FnMut(Event),
    ) -> bool {
        while game.block().is_none() && wait(game, &mut on_event) {}
        let Some(hint) = self.hint(game) else {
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
        if let Some(path) = &mut path_to(game, hint.placement) {
            path.take_while(|_| !has_locked.get())
                .for_each(|action| _ = game.apply_with(action, &mut emit));
        }
        // Under some rules only the lock delay can lock the block.
        while !has_locked.get()
            && (game.apply_with(Action::MoveDown, &mut emit)
                || has_locked.get()
                || wait(game, &mut emit))
        {}
        has_locked.get()
    }

    /// The best placement from `start`, with `next` placed after it if the bot uses the preview.
    fn best(
        &self,
        board: &Board,
        start: Block,
        next: Option<Block>,
        rules: &Rules,
    ) -> Option<(Merit, Block)> {
        let evaluator = Evaluator::new(board, self.weights);
        let judge = |block: Block| {
            let mut after = *board;
            after.fill(block);
            after.erase_lines();
            let survives = !rules.locks_out(block, &after);
            let mut merit = Merit {
                blocks_survived: survives.into(),
                score: evaluator.score(block)?,
            };
            let next_start = next
                .filter(|_| self.preview && survives)
                .and_then(|next| rules.enter(&after, next));
            if let Some((then, _)) =
                next_start.and_then(|start| self.best(&after, start, None, rules))
            {
                merit.blocks_survived = then.blocks_survived.saturating_add(2);
                merit.score = merit.score.saturating_add(then.score);
            }
            Some((merit, block))
        };
        // Ties go by the block, so the choice is the same whatever order they are found in.
        Placements::new(board, start, rules)
            .iter()
            .filter_map(judge)
            .max()
    }
}

fn path_to<R>(game: &Tetris<R>, placement: Block) -> Option<Path> {
    Path::find(game.board(), game.block()?, game.rules(), placement, None)
}

/// Lets time pass until the game does something, and tells whether it ever does.
fn wait<R: Rng>(game: &mut Tetris<R>, emit: &mut impl FnMut(Event)) -> bool {
    game.time_until_next()
        .map(|time| game.update_with(time, emit))
        .is_some()
}
