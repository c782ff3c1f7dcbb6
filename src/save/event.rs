//! The stored form of an [`Event`]. A variant never changes: one that gains a field is added at the end.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Block, BlockType, ClearedRows, Edit, Event, GameOver, Lock, Movement, Turn};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Event")]
enum Stored {
    Entered(Block),
    Moved(Movement),
    Turned { turn: Turn, kicked: bool },
    Landed,
    HardDropped { rows: u8 },
    Held(BlockType),
    Locked(Lock),
    LevelUp(u32),
    Erased(ClearedRows),
    GarbageRose { rows: u32, hole: u8 },
    GameOver(GameOver),
    GarbageReady { rows: u32 },
    Edited(Edit),
    GarbageQueued { rows: u32, hole: u8 },
    TurnedTo { turn: Turn, kicked: bool, to: Block },
    HardDroppedFrom { rows: u8, from: Block },
    Replaced(Block),
    Removed,
    HoldSet(Option<BlockType>),
    Reset,
}

/// Each line serves as a pattern one way, and as a value the other.
macro_rules! both_ways {
    ($($event:ident $fields:tt = $stored:ident $stored_fields:tt;)*) => {
        impl Serialize for Event {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match *self { $(Self::$event $fields => Stored::$stored $stored_fields,)* }.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Event {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(match Stored::deserialize(deserializer)? { $(Stored::$stored $stored_fields => Self::$event $fields,)* })
            }
        }
    };
}

both_ways! {
    Entered(block) = Entered(block);
    Moved(movement) = Moved(movement);
    Turned { turn, kicked, to: None } = Turned { turn, kicked };
    Turned { turn, kicked, to: Some(to) } = TurnedTo { turn, kicked, to };
    Landed {} = Landed {};
    HardDropped { rows, from: None } = HardDropped { rows };
    HardDropped { rows, from: Some(from) } = HardDroppedFrom { rows, from };
    Held(kind) = Held(kind);
    Locked(lock) = Locked(lock);
    LevelUp(level) = LevelUp(level);
    Erased(rows) = Erased(rows);
    GarbageRose { rows, hole } = GarbageRose { rows, hole };
    GameOver(cause) = GameOver(cause);
    GarbageReady { rows } = GarbageReady { rows };
    Edited(edit) = Edited(edit);
    GarbageQueued { rows, hole } = GarbageQueued { rows, hole };
    Replaced(block) = Replaced(block);
    Removed {} = Removed {};
    HoldSet(kind) = HoldSet(kind);
    Reset {} = Reset {};
}
