//! The way into the engine: what it borrows for the length of one call, and the calls that listen.

use core::time::Duration;

use rand_core::Rng;

use super::{AfterScript, Edit, Engine, Event, GarbageError, InitialMoves, ScriptError, Tetris};
use crate::board::{BlockError, EditError, PictureError, RowSet};
use crate::piece::{Block, BlockType};
use crate::rules::{Action, Entropy, Rules, SettingError};
use crate::stored::Edition;

/// Where events go.
pub(crate) enum Listener<'a> {
    Nobody,
    Events(&'a mut dyn FnMut(Event)),
    /// It is also told the game's clock.
    TimedEvents(&'a mut dyn FnMut(Duration, Event)),
}

/// The user's RNG and listener, with their types erased.
pub(crate) struct Host<'a> {
    pub(super) rng: &'a mut dyn Entropy,
    listener: Listener<'a>,
    pub(super) clock: u64,
    /// What the buttons that are down ask of each block that enters.
    pub held_moves: InitialMoves,
    pub edition: Edition,
    /// How many more times the timeline may go round. Only a playback sets a limit.
    pub steps_left: u32,
}

impl<'a> Host<'a> {
    #[inline(always)]
    pub(super) fn new(rng: &'a mut dyn Entropy, listener: Listener<'a>, clock: u64) -> Self {
        Self {
            rng,
            listener,
            clock,
            held_moves: InitialMoves::NONE,
            edition: Edition::Current,
            steps_left: u32::MAX,
        }
    }

    pub(super) const fn is_listening(&self) -> bool {
        !matches!(self.listener, Listener::Nobody)
    }

    /// An event that nobody hears is never built, except on a microcontroller, where the test takes more room.
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) {
        if cfg!(target_os = "none") || self.is_listening() {
            self.pass_on(event);
        }
    }

    #[cold]
    #[inline(never)]
    fn pass_on(&mut self, event: Event) {
        match &mut self.listener {
            Listener::Nobody => {}
            Listener::Events(on_event) => on_event(event),
            Listener::TimedEvents(on_event) => on_event(Duration::from_nanos(self.clock), event),
        }
    }
}

impl<R> Tetris<R> {
    pub(crate) const fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The way from all generic code into the engine.
    #[inline(always)]
    pub(crate) fn call_with<'a, T>(
        &'a mut self,
        listener: Listener<'a>,
        work: impl FnOnce(&mut Engine, &mut Host) -> T,
    ) -> T
    where
        R: Rng,
    {
        let mut host = Host::new(&mut self.rng, listener, self.engine.clock);
        work(&mut self.engine, &mut host)
    }

    /// [`call_with`](Self::call_with) no listener.
    #[inline(always)]
    pub(crate) fn call<T>(&mut self, work: impl FnOnce(&mut Engine, &mut Host) -> T) -> T
    where
        R: Rng,
    {
        self.call_with(Listener::Nobody, work)
    }
}

/// Declares each twin of a method. The engine has the work of both, under the plain one's name.
macro_rules! twins {
    ($($twin:ident = $plain:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("[`", stringify!($plain), "`](Self::", stringify!($plain), "), with each [`Event`] passed to `on_event`.")]
        #[allow(clippy::missing_errors_doc, reason = "the plain method's docs have them")]
        #[inline]
        pub fn $twin(&mut self, $($argument: $type,)* mut on_event: impl FnMut(Event)) $(-> $result)? {
            self.call_with(Listener::Events(&mut on_event), |engine, host| engine.$plain($($argument,)* host))
        }
    )*};
}

/// # The same calls, with events
///
/// Every call that can move, lock or bring in a block, queue garbage or end the game has a twin that
/// hands each [`Event`] to a closure as it happens. All the moves share one, `apply_with`.
///
/// ```
/// use blockfall::{Event, GameOver, Rules, Tetris, rules::Goal};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE.with_goal(Goal::Score(100)), 1);
/// let mut events = Vec::new();
/// game.add_points_with(100, |event| events.push(event));
/// assert_eq!(events, [Event::GameOver(GameOver::GoalReached)]);
/// ```
impl<R: Rng> Tetris<R> {
    twins! {
        apply_with = apply(action: Action) -> bool;
        update_with = update(elapsed: Duration);
        restart_with = restart();
        merge_with = merge(block: Block) -> Result<(), BlockError>;
        erase_lines_with = erase_lines() -> RowSet;
        queue_garbage_with = queue_garbage(rows: u32, hole: u8) -> Result<(), GarbageError>;
        raise_garbage_with = raise_garbage(rows: u32, hole: u8) -> Result<u32, GarbageError>;
        raise_pending_garbage_with = raise_pending_garbage();
        load_stack_with = load_stack(picture: &str) -> Result<(), PictureError>;
        edit_with = edit(edit: Edit) -> Result<(), EditError>;
        script_blocks_with = script_blocks(kinds: &[BlockType], after: AfterScript) -> Result<(), ScriptError>;
        set_block_with = set_block(block: Block) -> Result<(), BlockError>;
        move_block_with = move_block(block: Block) -> Result<(), BlockError>;
        set_rules_with = set_rules(rules: Rules) -> Result<Rules, SettingError>;
        set_level_with = set_level(level: u32);
        add_points_with = add_points(points: u64);
        end_with = end();
        revive_with = revive() -> bool;
    }

    #[cfg(feature = "search")]
    twins! {
        place_with = place(placement: Block, spin: crate::Spin) -> Result<super::Lock, super::PlaceError>;
        place_best_spin_with = place_best_spin(placement: Block) -> Result<super::Lock, super::PlaceError>;
    }
}
