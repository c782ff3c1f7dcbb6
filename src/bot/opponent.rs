//! The bot that attacks.

use core::time::Duration;

use rand_core::Rng;

use super::{Bot, CAUTIOUS_PACE, drop_action, is_stuck, press_of, wait};
use crate::rules::Randomizer;
use crate::search::lookahead::{
    Candidate, Choice, Evaluate, Heuristic, Lookahead, Situation, Slot,
};
use crate::search::{Next, Timing};
use crate::{Action, BlockType, Lock, Tetris};

/// A bot that attacks: a [`Lookahead`] that follows a game. It sees what a player sees.
///
/// It can play by the keys, in real time:
///
/// ```
/// use blockfall::{Rules, Tetris, bot::Opponent, search::lookahead::Slot};
/// use core::time::Duration;
///
/// let pace = Duration::from_millis(50);
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let mut opponent = Opponent::new([Slot::EMPTY; 10], 500).with_pace(pace);
/// while game.blocks_locked() < 30 {
///     if let Some(action) = opponent.next_action(&game) {
///         game.apply(action);
///     }
///     game.update(pace);
/// }
/// assert!(game.lines() >= 4);
/// ```
///
/// Or the host can put each block straight into its place:
///
/// ```
/// use blockfall::bot::{Opponent, Strength};
/// use blockfall::search::lookahead::Slot;
/// use blockfall::{Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// let mut opponent = Opponent::new([Slot::EMPTY; Strength::Casual.slots()], Strength::Casual.budget());
/// let mut sent = 0;
/// while game.blocks_locked() < 50 {
///     // Once a frame:
///     if let Some(choice) = opponent.think(&game, 200) {
///         sent += game.place(choice.placement(), choice.spin())?.sent();
///     }
/// }
/// assert!(sent > 15);
/// # Ok::<(), blockfall::PlaceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Opponent<M, E = Heuristic> {
    search: Lookahead<M, E>,
    budget: u32,
    pace: Duration,
    /// The game's clock at the last call of `next_action`; `None` for a host that places the blocks.
    last_call: Option<Duration>,
    /// The time between the last two such calls for one block.
    seen_pace: Duration,
    plan: Option<Plan>,
}

impl<M: AsMut<[Slot]>> Opponent<M> {
    /// A bot that judges about `budget` positions for each block. `memory` is an array, a `Vec` or a
    /// `&mut` slice: see [`Slot::needed_for`].
    pub const fn new(memory: M, budget: u32) -> Self {
        Self::with_evaluation(memory, budget, Heuristic::DEFAULT)
    }
}

impl<M: AsMut<[Slot]>, E: Evaluate> Opponent<M, E> {
    /// A bot with your own evaluation.
    pub const fn with_evaluation(memory: M, budget: u32, evaluation: E) -> Self {
        Self {
            search: Lookahead::with_evaluation(memory, evaluation),
            budget,
            pace: Duration::ZERO,
            last_call: None,
            seen_pace: CAUTIOUS_PACE,
            plan: None,
        }
    }

    /// Sets the time between the host's calls to [`next_action`](Self::next_action). The bot then
    /// chooses only what it can reach in time, and weighs what each placement costs in presses and
    /// delays. Told none, it still allows for time wherever gravity is fast enough to matter: for ten
    /// presses a second at first, and then for the game time that it sees pass between the calls.
    #[must_use]
    pub fn with_pace(mut self, pace: Duration) -> Self {
        self.pace = pace;
        self.plan = None;
        self.search.forget();
        self
    }

    /// What [`with_pace`](Self::with_pace) sets.
    pub const fn pace(&self) -> Duration {
        self.pace
    }

    /// The button to press now; `None` to press nothing. Call it once each [pace](Self::with_pace),
    /// apply the answer, and let that time pass. The answer is a tap: play it by [`Tetris::apply`] or
    /// [`Input::Tap`](crate::input::Input::Tap), or release the button before the next call.
    ///
    /// It chooses once for each block, and then steers there from wherever the block is. It chooses
    /// again only if there is no way left, or if the stack has changed.
    ///
    /// The first call for a block finishes the search. To spread that work over frames, call
    /// [`think`](Self::think) in each, and start pressing once that has returned a choice.
    pub fn next_action<R>(&mut self, game: &Tetris<R>) -> Option<Action> {
        self.note_call(game);
        game.block()?;
        if is_stuck(game) {
            return drop_action(game);
        }
        let pace = self.pace_in(game);
        let planned = self.plan.and_then(|plan| plan.next_move(game, pace));
        let next = planned.or_else(|| self.make_plan(game, pace));
        if self.wants_an_unseen_block(game) {
            return Some(Action::Hold);
        }
        next.map_or_else(|| drop_action(game), press_of)
    }

    /// Judges about `positions` more, and returns its choice once it has one, which
    /// [`Tetris::place`] will accept. It starts again by itself when the game has changed in more
    /// than the block's place. While [`next_action`](Self::next_action) follows a plan, it returns
    /// that plan's choice at no cost.
    ///
    /// If the block can no longer get to its choice, it only tries to survive.
    ///
    /// A choice can't name a block that the player does not see. With no previews, the host must
    /// fill an empty hold slot itself, as `next_action` and [`play_block`](Self::play_block) do.
    pub fn think<R>(&mut self, game: &Tetris<R>, positions: u32) -> Option<Choice> {
        let check =
            |choice: &Choice| (game.engine()).check_placement(choice.placement(), choice.spin());
        let is_allowed = |choice: &Choice| check(choice).is_ok();
        let planned = self.plan.and_then(|plan| plan.choice_in(game));
        if let Some(choice) = planned.filter(is_allowed) {
            return Some(choice);
        }
        if !self.search_for(self.situation(game)?, positions) {
            return None;
        }
        let best = self.search.best().filter(is_allowed);
        best.or_else(|| Bot::default().hint(game).filter(is_allowed))
    }

    /// Waits out any delay, thinks to the end and places the block. `None` if no block comes.
    pub fn play_block<R: Rng>(&mut self, game: &mut Tetris<R>) -> Option<Lock> {
        self.last_call = None;
        while game.block().is_none() && wait(game, &mut |_| {}) {}
        let mut choice = self.think(game, u32::MAX)?;
        if self.wants_an_unseen_block(game) {
            game.hold();
            choice = self.think(game, u32::MAX)?;
        }
        game.place(choice.placement(), choice.spin()).ok()
    }

    /// How many positions it has judged for the present choice.
    pub fn positions(&self) -> u32 {
        self.search.positions()
    }

    /// [`Lookahead::candidates`] of its last search.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> + Clone {
        self.search.candidates()
    }

    /// [`Lookahead::line`] of its last search: the placements that it has in mind, for a hint.
    pub fn line(&self) -> impl Iterator<Item = Choice> + Clone {
        self.search.line()
    }

    fn note_call<R>(&mut self, game: &Tetris<R>) {
        let last_call = self.last_call.replace(game.elapsed());
        if self.plan.is_some_and(|plan| plan.choice_in(game).is_some()) {
            let pace = last_call.and_then(|then| game.elapsed().checked_sub(then));
            self.seen_pace = pace.unwrap_or(self.seen_pace);
        }
    }

    fn pace_in<R>(&self, game: &Tetris<R>) -> Duration {
        if !self.pace.is_zero() || self.last_call.is_none() {
            return self.pace;
        }
        let slowly = game.reachable(self.seen_pace.max(CAUTIOUS_PACE));
        if slowly.is_some_and(|reachable| Timing::of(&reachable).gravity_is_fast) {
            self.seen_pace
        } else {
            Duration::ZERO
        }
    }

    fn situation<R>(&self, game: &Tetris<R>) -> Option<Situation> {
        let mut situation = Situation::new(game.position(), game.block()?, *game.rules())
            .with_previews(game.previews())
            .with_hold_spent(!game.can_hold())
            .with_pending_garbage(game.pending_garbage());
        // With more in the queue than the previews show, the bag would tell of what a player can't see.
        let sees_the_queue: bool = game.queued_blocks() == game.previews().len();
        if game.rules().randomizer() == Randomizer::SevenBag && sees_the_queue {
            situation = situation.with_bag(game.bag());
        }
        let pace = self.pace_in(game);
        if pace.is_zero() && !game.engine().lands_at_once() {
            return Some(situation);
        }
        Some(situation.within(&game.reachable(pace)?))
    }

    /// Goes on with the search if it is for this situation, and tells whether it is over.
    fn search_for(&mut self, situation: Situation, positions: u32) -> bool {
        let old = self.search.situation();
        if !old.is_some_and(|old| old.is_like(&situation)) {
            self.search.start(situation, self.budget);
        }
        self.search.think(positions)
    }

    /// Returns the new plan's first move.
    fn make_plan<R>(&mut self, game: &Tetris<R>, pace: Duration) -> Option<Next> {
        self.plan = None;
        let situation = self.situation(game)?;
        self.search_for(situation.clone(), u32::MAX);
        self.follow_best(game, pace).or_else(|| {
            // The block has fallen past the way there since the search began.
            let situation = situation.within(&game.reachable(pace)?);
            self.search.start(situation, self.budget);
            self.search.think(u32::MAX);
            self.follow_best(game, pace)
        })
    }

    fn follow_best<R>(&mut self, game: &Tetris<R>, pace: Duration) -> Option<Next> {
        let (choice, made_for) = (self.search.best()?, turn_and_stack(game));
        let plan = Plan { choice, made_for };
        let next = plan.next_move(game, pace)?;
        self.plan = Some(plan);
        Some(next)
    }

    /// With no previews, filling the hold slot is a gamble that pays: the new block is as good on
    /// average, and from then on there are two to choose from. A block that clears lines stays, and
    /// so does any block if the new one might have no room.
    fn wants_an_unseen_block<R>(&self, game: &Tetris<R>) -> bool {
        let (mut position, rules) = (game.position(), game.rules());
        let has_room = |kind| position.enter(rules.spawn(kind), rules).is_some();
        let is_possible = game.can_hold() && game.held().is_none() && game.previews().len() == 0;
        is_possible
            && BlockType::ALL.into_iter().all(has_room)
            && self.search.best().is_some_and(|best| {
                let outcome = position.lock(best.placement(), best.spin(), rules);
                outcome.is_ok_and(|outcome| outcome.rows().is_empty())
            })
    }
}

/// A choice on its way to the lock.
#[derive(Clone, Copy, Debug)]
struct Plan {
    choice: Choice,
    made_for: (u32, u64),
}

/// What stays the same from a block's entry to its lock, unless garbage or the host changes the stack.
fn turn_and_stack<R>(game: &Tetris<R>) -> (u32, u64) {
    (game.blocks_locked(), game.position().with_held(None).key())
}

impl Plan {
    /// What is left to do in `game`; `None` if the plan is for another block or another stack.
    fn choice_in<R>(&self, game: &Tetris<R>) -> Option<Choice> {
        let (placement, spin) = (self.choice.placement(), self.choice.spin());
        let holds_first = game.block()?.kind != placement.kind;
        let has_block = !holds_first || game.engine().block_after_hold()?.kind == placement.kind;
        let choice = Choice::new(placement, spin, holds_first);
        (has_block && self.made_for == turn_and_stack(game)).then_some(choice)
    }

    /// `None` if the plan is not for this game, or if the block can't get there in time.
    fn next_move<R>(&self, game: &Tetris<R>, pace: Duration) -> Option<Next> {
        let choice = self.choice_in(game)?;
        let (placement, spin) = (choice.placement(), choice.spin());
        if !choice.holds_first() {
            return game.reachable(pace)?.next_move(placement, spin);
        }
        let swapped = game.engine().reachable_after_hold(pace)?;
        (swapped.can_lock_as(placement, spin)).then_some(Next::Press(Action::Hold))
    }
}

/// How well an [`Opponent`] plays.
///
/// ```
/// use blockfall::bot::{Opponent, Strength};
/// use blockfall::search::lookahead::Slot;
///
/// let strength = Strength::Strong;
/// let memory = vec![Slot::EMPTY; strength.slots()];
/// let opponent = Opponent::new(memory, strength.budget()).with_pace(strength.pace());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Strength {
    /// Looks at the falling block alone, and takes three seconds over it.
    Beginner,
    /// Looks at 500 positions, and places a block in a second and a half.
    Casual,
    /// Looks at 4,000 positions, and places a block in 750 ms.
    Strong,
    /// Looks at 20,000 positions, and places three blocks a second.
    Expert,
}

impl Strength {
    /// Every strength, from the weakest.
    pub const ALL: &'static [Self] = &[Self::Beginner, Self::Casual, Self::Strong, Self::Expert];

    /// How many positions it judges for each block.
    pub const fn budget(self) -> u32 {
        [1, 500, 4_000, 20_000][self as usize]
    }

    /// How many [`Slot`]s of memory that takes.
    pub const fn slots(self) -> usize {
        Slot::needed_for(self.budget())
    }

    /// How long the host should let pass between its blocks, against a person, if it
    /// [places](crate::Tetris::place) them.
    pub const fn time_per_block(self) -> Duration {
        Duration::from_millis([3_000, 1_500, 750, 333][self as usize])
    }

    /// The time between its presses, against a person: see [`Opponent::with_pace`].
    pub const fn pace(self) -> Duration {
        Duration::from_millis([400, 200, 100, 50][self as usize])
    }
}
