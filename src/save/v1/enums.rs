//! The enums as they were. The public ones have gained variants since.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{game, input, rules};

macro_rules! frozen {
    ($($name:ident is $now:ty { $($variant:ident $(($value:ident: $type:ty))?),* })*) => {$(
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        pub(super) enum $name {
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
    AfterScript is game::AfterScript { Deal, End }
    BothDirections is input::BothDirections { Newest, Right }
    EntryDelay is rules::EntryDelay { Fixed(time: Duration), Nes }
    FirstLevelUp is rules::FirstLevelUp { AfterOneGoal, AfterCatchingUp, Nes, Never }
    GameOver is crate::GameOver { BlockOut, LockOut, GarbageOut, OutOfBlocks }
    LockOut is rules::LockOut { Never, WhollyHidden, PartlyHidden, HiddenAfterClear }
    LockReset is rules::LockReset { Extended(limit: u8), Infinite, Step }
    Randomizer is rules::Randomizer { Uniform, SevenBag, Nes }
    SoftDrop is input::SoftDrop { Factor(factor: u16), Every(time: Duration) }
    SpinRule is rules::SpinRule { Off, TSpins }
}
