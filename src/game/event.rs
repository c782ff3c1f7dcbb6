use core::fmt;

use super::{Cell, Edit, Engine, Stage, Tetris};
use crate::board::Tiles;
use crate::rules::{Attack, Clear};
use crate::{Block, BlockType, GameOver, Movement, RowSet, Size, Spin, Turn};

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
///
/// From a [`recap`](Tetris::recap) on, events alone tell all that becomes of the stack, the falling block
/// and the hold slot. A block is in play from `Entered` to `Locked`, `Held`, `Removed`, `GameOver` or `Reset`.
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
        /// The block after it. Only a stored event can lack it.
        to: Option<Block>,
    },
    /// A move or a fall brought the block to rest on something.
    Landed,
    /// The block was hard dropped. `Locked` follows.
    #[non_exhaustive]
    HardDropped {
        /// How far it fell.
        rows: u8,
        /// The block before it. Only a stored event can lack it.
        from: Option<Block>,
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
    /// The stack was [edited](Tetris::edit). Any other change from outside is told cell by cell.
    Edited(Edit),
    /// An attack joined the [queue](crate::Tetris::garbage_queue).
    #[non_exhaustive]
    GarbageQueued {
        /// How many rows it has.
        rows: u32,
        /// The visible column of their holes.
        hole: u8,
    },
    /// The falling block is now this one: the host [moved](Tetris::move_block) it, or the stack lifted it.
    Replaced(Block),
    /// The host took the falling block away.
    Removed,
    /// The hold slot now has this, by no move of the player's.
    HoldSet(Option<BlockType>),
    /// A game begins, with no stack, no block and nothing held.
    Reset,
}

impl<R> Tetris<R> {
    /// Passes on the events that bring any display to this game: `Reset`, and then its cells, its held
    /// and its falling block, and its end. Call it for a game that is new or loaded, and after a seek or a rollback.
    pub fn recap(&self, mut on_event: impl FnMut(Event)) {
        on_event(Event::Reset);
        (self.engine).tell_changes_since(&Engine::new(self.rules()), &mut on_event);
    }
}

impl Engine {
    /// For changes that were made with no listener.
    pub fn tell_changes_since(&self, old: &Self, tell: &mut dyn FnMut(Event)) {
        self.tell_cells_since(&old.tiles, tell);
        if self.position.held() != old.position.held() {
            tell(Event::HoldSet(self.position.held()));
        }
        match (old.block(), self.block()) {
            (None, Some(block)) => tell(Event::Entered(block)),
            (Some(was), Some(block)) if block != was => tell(Event::Replaced(block)),
            (Some(_), None) => tell(Event::Removed),
            _ => {}
        }
        if let (Stage::Over { cause, .. }, false) = (self.stage, old.is_over()) {
            tell(Event::GameOver(cause));
        }
    }

    pub(super) fn tell_cells_since(&self, old: &Tiles, tell: &mut dyn FnMut(Event)) {
        let floor = i32::from(self.rules.size.visible_rows()) - 1;
        let rows = (self.tiles.0.iter().zip(&old.0)).zip((i32::MIN..=floor).rev());
        for ((row, was), y) in rows.filter(|((row, was), _)| row != was) {
            for x in (0..self.board().width()).filter(|&x| row.get(x) != was.get(x)) {
                let cell = row.get(x).map_or(Cell::Empty, Cell::of);
                tell(Event::Edited(Edit::SetCell { x, y, cell }));
            }
        }
    }
}

/// All that a game would show about one lock.
///
/// ```
/// use blockfall::{AfterScript, Action, BlockType, Event, Rules, Tetris};
///
/// let mut game = Tetris::with_rules_and_seed(Rules::GUIDELINE, 1);
/// game.load_stack("###....###")?;
/// game.script_blocks(&[BlockType::I], AfterScript::Deal)?;
/// game.apply_with(Action::HardDrop, |event| {
///     if let Event::Locked(lock) = event {
///         assert_eq!((lock.lines(), lock.is_perfect_clear(), lock.sent()), (1, true, 10));
///     }
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lock {
    pub(super) block: Block,
    pub(super) size: Size,
    pub(super) rows: RowSet,
    pub(super) clear: Clear,
    pub(super) back_to_back: u16,
    pub(super) points: u64,
    pub(super) attack: u32,
    pub(super) sent: Attack,
}

impl Lock {
    getters! {
        /// The block, where it locked.
        block: Block;
        /// The length of the back-to-back chain after this lock, as [`Tetris::back_to_back`](crate::Tetris::back_to_back)
        /// tells it. It is 2 for the first clear that [is back-to-back](Self::is_back_to_back).
        back_to_back: u16;
        /// The points for the clear or the spin, with every bonus. Drop points are not among them.
        points: u64;
        /// The garbage rows that it is worth, before any cancel pending garbage.
        attack: u32;
    }

    /// The visible `(x, y)` of its cells, before any row is erased.
    pub fn cells(&self) -> impl Iterator<Item = (u8, u8)> + Clone + use<> {
        self.size.visible_cells(self.block)
    }

    /// The number of rows that it clears.
    pub const fn lines(&self) -> u32 {
        self.clear.lines()
    }

    /// Which rows it clears.
    pub const fn rows(&self) -> ClearedRows {
        ClearedRows::new(self.rows, self.size)
    }

    /// Whether it was a spin.
    pub const fn spin(&self) -> Spin {
        self.clear.spin()
    }

    /// How many locks in a row cleared lines just before this one. 0 if this one clears none.
    pub const fn combo(&self) -> u32 {
        self.clear.combo()
    }

    /// Whether this clear and the one before were each four lines or a spin.
    pub const fn is_back_to_back(&self) -> bool {
        self.clear.back_to_back
    }

    /// Whether the clear leaves the board empty.
    pub const fn is_perfect_clear(&self) -> bool {
        self.clear.is_perfect_clear()
    }

    /// The part of the attack that was left after cancelling: what the opponent gets.
    pub const fn sent(&self) -> u32 {
        self.sent.rows()
    }

    /// The rows that are [`sent`](Self::sent), in [packets](Attack::packets). Queue each as an attack
    /// of its own.
    pub fn packets(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        self.sent.packets()
    }

    /// How many of the rows that it clears had a garbage cell.
    pub const fn garbage_lines(&self) -> u32 {
        self.clear.garbage_lines()
    }
}

/// The rows of one clear, by their visible `y` before they are erased.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    pub const fn count(self) -> u32 {
        self.rows.count()
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    /// Whether visible row `y` is one of them.
    pub const fn contains(self, y: u8) -> bool {
        self.rows.contains(y as i32 + self.hidden_rows as i32)
    }

    /// The `y` of those that are in view, from the top.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> + Clone {
        (0..Size::MAX_ROWS).filter(move |&y| self.contains(y))
    }

    /// The same rows as container rows.
    pub const fn container_rows(self) -> RowSet {
        self.rows
    }
}

impl fmt::Debug for ClearedRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
