use core::fmt;
use core::time::Duration;

use super::Edit;
use crate::board::{RowSet, Size};
use crate::piece::{Block, BlockType, Turn};
use crate::rules::{Attack, Clear, GameOver, Spin};

/// Something that happened in a game, for sound and animation.
///
/// Methods whose names end in `_with` hand each event to a closure as it happens, so none is lost
/// however much one call does.
///
/// ```
/// use blockfall::{Action, Event, Tetris};
///
/// let mut game = Tetris::from_seed(1);
/// let mut sounds = Vec::new();
/// game.apply_with(Action::HardDrop, |event| match event {
///     Event::Locked(lock) if lock.lines() > 0 => sounds.push("clear"),
///     Event::Locked(_) => sounds.push("thud"),
///     Event::Turned { .. } => sounds.push("click"),
///     _ => {}
/// });
/// assert_eq!(sounds, ["thud"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// This block entered the field.
    Entered(Block),
    /// The block moved one cell.
    Moved(Movement),
    /// The block turned.
    #[non_exhaustive]
    Turned {
        /// Which way.
        turn: Turn,
        /// Whether it needed a kick.
        kicked: bool,
    },
    /// A move or a fall brought the block to rest on something.
    Landed,
    /// The block was hard dropped. `Locked` follows.
    #[non_exhaustive]
    HardDropped {
        /// How far it fell.
        rows: u8,
    },
    /// A block of this type went into the hold slot.
    Held(BlockType),
    /// The block became part of the stack, and the lock was scored.
    Locked(Lock),
    /// The level rose to this.
    LevelUp(u32),
    /// These rows left the board: at the lock, or when the clear delay ends.
    Erased(ClearedRows),
    /// Garbage rose.
    #[non_exhaustive]
    GarbageRose {
        /// How many rows.
        rows: u32,
        /// The visible column of their holes.
        hole: u8,
    },
    /// The game ended.
    GameOver(GameOver),
    /// A queued attack ended its [travel](crate::Rules::with_garbage_travel), and can now rise.
    #[non_exhaustive]
    GarbageReady {
        /// How many rows it has.
        rows: u32,
    },
    /// The stack was [edited](crate::Tetris::edit).
    Edited(Edit),
}

/// How a block moved by one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Movement {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Down, by the player.
    SoftDrop,
    /// Down, by gravity.
    Gravity,
}

/// All that a game would show about one lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    pub(crate) block: Block,
    pub(crate) size: Size,
    pub(crate) rows: RowSet,
    pub(crate) clear: Clear,
    pub(crate) points: u64,
    pub(crate) attack: u32,
    pub(crate) sent: Attack,
}

impl Lock {
    /// The block, where it locked.
    #[must_use]
    pub const fn block(&self) -> Block {
        self.block
    }

    /// The visible `(x, y)` of its cells, before any row is erased.
    pub fn cells(&self) -> impl Iterator<Item = (u8, u8)> + Clone + use<> {
        self.size.visible_cells(self.block)
    }

    /// The number of rows that it clears.
    #[must_use]
    pub const fn lines(&self) -> u32 {
        self.clear.lines
    }

    /// Which rows it clears.
    #[must_use]
    pub const fn rows(&self) -> ClearedRows {
        ClearedRows::new(self.rows, self.size)
    }

    /// Whether it was a spin.
    #[must_use]
    pub const fn spin(&self) -> Spin {
        self.clear.spin
    }

    /// How many locks in a row cleared lines just before this one. 0 if this one clears none.
    #[must_use]
    pub const fn combo(&self) -> u32 {
        self.clear.combo
    }

    /// Whether this clear and the one before were each four lines or a spin.
    #[must_use]
    pub const fn is_back_to_back(&self) -> bool {
        self.clear.back_to_back
    }

    /// Whether the clear leaves the board empty.
    #[must_use]
    pub const fn is_perfect_clear(&self) -> bool {
        self.clear.perfect
    }

    /// The points for the clear or the spin, with every bonus. Drop points are not among them.
    #[must_use]
    pub const fn points(&self) -> u64 {
        self.points
    }

    /// The garbage rows that it is worth, before any cancel pending garbage.
    #[must_use]
    pub const fn attack(&self) -> u32 {
        self.attack
    }

    /// The part of the attack that was left after cancelling: what the opponent gets.
    #[must_use]
    pub const fn sent(&self) -> u32 {
        self.sent.rows()
    }

    /// The rows that are [`sent`](Self::sent), in [packets](Attack::packets). Queue each as an attack
    /// of its own.
    pub fn packets(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        self.sent.packets()
    }

    /// How many of the rows that it clears had a garbage cell.
    #[must_use]
    pub const fn garbage_lines(&self) -> u32 {
        self.clear.garbage_lines()
    }
}

/// The rows of one clear, by their visible `y` before they are erased.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClearedRows {
    rows: RowSet,
    hidden_rows: u8,
}

impl ClearedRows {
    #[inline]
    pub(crate) const fn new(rows: RowSet, size: Size) -> Self {
        Self {
            rows,
            hidden_rows: size.hidden_rows(),
        }
    }

    /// How many rows there are, any hidden ones included.
    #[must_use]
    pub const fn count(self) -> u32 {
        self.rows.count()
    }

    /// Whether there are none.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    /// Whether visible row `y` is one of them.
    #[must_use]
    pub const fn contains(self, y: u8) -> bool {
        self.rows.contains(y as i32 + self.hidden_rows as i32)
    }

    /// The `y` of those that are in view, from the top.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> + Clone {
        (0..Size::MAX_ROWS).filter(move |&y| self.contains(y))
    }

    /// The same rows as container rows.
    #[must_use]
    pub const fn container_rows(self) -> RowSet {
        self.rows
    }
}

impl fmt::Debug for ClearedRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The listener of a caller who wants no events. One function, so the engine is compiled once.
#[inline]
pub(crate) fn ignore(_: Event) {}

/// Where events go: a closure, or one that is also told the time.
pub(crate) trait Listener {
    fn hear(&mut self, event: Event);

    /// The game's clock has moved on to these nanoseconds.
    #[inline]
    fn set_clock(&mut self, _clock: u64) {}
}

impl<F: FnMut(Event)> Listener for F {
    #[inline]
    fn hear(&mut self, event: Event) {
        self(event);
    }
}

pub(crate) struct Timed<F> {
    clock: u64,
    on_event: F,
}

impl<F> Timed<F> {
    pub const fn new(clock: u64, on_event: F) -> Self {
        Self { clock, on_event }
    }
}

impl<F: FnMut(Duration, Event)> Listener for Timed<F> {
    fn hear(&mut self, event: Event) {
        (self.on_event)(Duration::from_nanos(self.clock), event);
    }

    fn set_clock(&mut self, clock: u64) {
        self.clock = clock;
    }
}
