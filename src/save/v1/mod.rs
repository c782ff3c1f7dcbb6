//! Version 1, as release 0.1.0 wrote it. **This folder is frozen.**
//!
//! Its structs are the format: their fields' names, order and types never change. It has its own
//! copy of every enum, capacity and table name that may grow. A board, a size, a position and weights
//! are still written in it; all else is only read.

mod board;
mod game;
mod input;
mod rules;
#[cfg(feature = "search")]
mod weights;

use core::time::Duration;

use serde::{Deserialize, Serialize};

pub(super) use game::WithRng;
pub(super) use input::{DriverV1, HandlingV1};
pub(super) use rules::RulesV1;

/// The enums as they were. The public ones have gained variants since.
macro_rules! frozen {
    ($($name:ident is $now:ty { $($variant:ident $(($value:ident: $type:ty))?),* })*) => {$(
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        enum $name {
            $($variant $(($type))?),*
        }

        impl From<$name> for $now {
            fn from(old: $name) -> Self {
                match old {
                    $($name::$variant $(($value))? => Self::$variant $(($value))?),*
                }
            }
        }
    )*};
}

frozen! {
    Action is crate::Action { MoveLeft, MoveRight, MoveDown, Rotate, RotateBack, RotateHalf, HardDrop, Hold }
    AfterScript is crate::AfterScript { Deal, End }
    BothDirections is crate::input::BothDirections { Newest, Right }
    EntryDelay is crate::rules::EntryDelay { Fixed(time: Duration), Nes }
    FirstLevelUp is crate::rules::FirstLevelUp { AfterOneGoal, AfterCatchingUp, Nes, Never }
    GameOver is crate::GameOver { BlockOut, LockOut, GarbageOut, OutOfBlocks }
    LockOut is crate::rules::LockOut { Never, WhollyHidden, PartlyHidden, HiddenAfterClear }
    LockReset is crate::rules::LockReset { Extended(limit: u8), Infinite, Step }
    Randomizer is crate::rules::Randomizer { Uniform, SevenBag, Nes }
    SoftDrop is crate::input::SoftDrop { Factor(factor: u16), Every(time: Duration) }
    SpinRule is crate::rules::SpinRule { Off, TSpins }
}
