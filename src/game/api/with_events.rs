use core::time::Duration;

use rand_core::Rng;

use crate::board::{BlockError, EditError, PictureError, RowSet};
use crate::game::{
    AfterScript, Edit, Event, GarbageError, Listener, Lock, PlaceError, ScriptError, Tetris,
};
use crate::piece::{Block, BlockType};
use crate::rules::{Action, Rules, SettingError, Spin};

/// Declares each twin of a method. The engine has the work of both, under the plain one's name.
macro_rules! twins {
    ($($twin:ident = $plain:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("[`", stringify!($plain), "`](Self::", stringify!($plain), "), with each [`Event`] passed to `on_event`.")]
        #[allow(clippy::missing_errors_doc, reason = "the plain method's docs have them")]
        #[inline]
        pub fn $twin(&mut self, $($argument: $type,)* mut on_event: impl FnMut(Event)) $(-> $result)? {
            self.call(Listener::Events(&mut on_event), |engine, host| engine.$plain($($argument,)* host))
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
    }

    /// [`update`](Self::update), with each [`Event`] passed to `on_event` after the
    /// [`elapsed`](Self::elapsed) time at which it happened. The events of every other call happen
    /// at the game's present time.
    pub fn update_timed(&mut self, elapsed: Duration, mut on_event: impl FnMut(Duration, Event)) {
        let listener = Listener::TimedEvents(&mut on_event);
        self.call(listener, |engine, host| engine.update(elapsed, host));
    }

    twins! {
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
        place_with = place(placement: Block, spin: Spin) -> Result<Lock, PlaceError>;
        place_best_spin_with = place_best_spin(placement: Block) -> Result<Lock, PlaceError>;
    }
}
