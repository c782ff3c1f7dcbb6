//! The number that stands for each kind of value in saves, in replays and in checksums.

use core::num::{NonZeroU16, NonZeroU32};
use core::time::Duration;

use super::fields::Field;
use crate::game::StageName;
use crate::input::{BothDirections, Buttons, FrameBeat, SoftDrop};
use crate::rules::nanos::{Nanos, Time, duration, long_nanos};
use crate::rules::text::{Accepted, Value};
use crate::rules::{
    EntryDelay, FirstLevelUp, Frames, Goal, Gravity, Growth, LastMove, Levels, LockOut, LockReset,
    Randomizer, SpinRule,
};
use crate::{Action, AfterScript, Block, BlockState, BlockType, GameOver, Size, Turn};

/// Makes a [`Field`] of an enum whose variants, listed in order, hold nothing.
macro_rules! numbered {
    ($type:ty: $first:ident $($variant:ident)*) => {
        impl Field for $type {
            #[inline]
            fn number(self) -> u64 {
                // The match makes the compiler notice a variant that the list lacks.
                match self {
                    Self::$first $(| Self::$variant)* => self as u64,
                }
            }

            fn with_number(self, number: u64) -> Option<Self> {
                [Self::$first $(, Self::$variant)*].into_iter().find(|value| value.number() == number)
            }
        }

        impl Optional for $type {
            const ANY: Self = Self::$first;
        }
    };
}

/// `numbered!` for an enum whose variants also have names in the words.
macro_rules! choices {
    ($type:ty: $($variant:ident)*) => {
        numbered!($type: $($variant)*);

        impl Value for $type {
            const ACCEPTED: Accepted = &[$(stringify!($variant)),*];
        }
    };
}

numbered!(AfterScript: Deal End Wait);
numbered!(BlockType: Z S L J I T O);
numbered!(Frames: Nes Tgm);
numbered!(GameOver: BlockOut LockOut GarbageOut OutOfBlocks GoalReached Ended);
numbered!(LastMove: Other Turn FifthKick);
numbered!(StageName: Falling Clearing Entering Over Countdown);
numbered!(Turn: Clockwise CounterClockwise Half);
choices!(Action: MoveLeft MoveRight MoveDown Rotate RotateBack RotateHalf HardDrop Hold);
choices!(BothDirections: Newest Right NewestKeepingCharge);
choices!(FirstLevelUp: AfterOneGoal AfterCatchingUp Nes Never);
choices!(Levels: Lines NesExact Tgm);
choices!(LockOut: Never WhollyHidden PartlyHidden HiddenAfterClear);
choices!(Randomizer: Uniform SevenBag Nes Tgm);
choices!(SpinRule: Off TSpins TSpinsPlus All AllPlus AllMini AllMiniPlus);

/// A field that can be in an `Option`, where 0 is `None` and its own numbers are one higher.
trait Optional: Field {
    /// Something to call [`Field::with_number`] on.
    const ANY: Self;
}

impl<T: Optional> Field for Option<T> {
    #[inline]
    fn number(self) -> u64 {
        self.map_or(0, |value| value.number() + 1)
    }

    fn with_number(self, number: u64) -> Option<Self> {
        match number.checked_sub(1) {
            None => Some(None),
            Some(number) => T::ANY.with_number(number).map(Some),
        }
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Field for $type {
            #[inline]
            fn number(self) -> u64 {
                self.into()
            }

            fn with_number(self, number: u64) -> Option<Self> {
                number.try_into().ok()
            }
        }
    )*};
}

integers!(u8, u16, u32, u64);

impl Field for bool {
    #[inline]
    fn number(self) -> u64 {
        self.into()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        (number < 2).then_some(number == 1)
    }
}

impl Field for NonZeroU16 {
    #[inline]
    fn number(self) -> u64 {
        self.get().into()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        Self::new(number.try_into().ok()?)
    }
}

/// Two decimal digits each for the width, the visible rows and the hidden ones: 102004 is classic.
impl Field for Size {
    #[inline]
    fn number(self) -> u64 {
        from_pairs([0, self.width(), self.visible_rows(), self.hidden_rows()])
    }

    fn with_number(self, number: u64) -> Option<Self> {
        let [0, width, visible_rows, hidden_rows] = to_pairs(number)? else {
            return None;
        };
        Self::new(width, visible_rows, hidden_rows).ok()
    }
}

/// For a block that fits a board: two decimal digits each for the type, the state, the row plus one
/// and the column.
impl Field for Block {
    #[inline]
    fn number(self) -> u64 {
        let (row, col) = ((self.row + 1) as u8, self.col as u8);
        from_pairs([self.kind as u8, self.state as u8, row, col])
    }

    fn with_number(self, number: u64) -> Option<Self> {
        let [kind, state, row, col] = to_pairs(number)?;
        let kind = *BlockType::ALL.get(usize::from(kind))?;
        let state = *BlockState::ALL.get(usize::from(state))?;
        Some(Self::new(kind, state, i32::from(row) - 1, col.into()))
    }
}

#[inline]
fn from_pairs(pairs: [u8; 4]) -> u64 {
    (pairs.into_iter()).fold(0, |number, pair| 100 * number + u64::from(pair))
}

fn to_pairs(number: u64) -> Option<[u8; 4]> {
    let number = (number < 100_000_000).then_some(number as u32)?;
    Some([1_000_000, 10_000, 100, 1].map(|unit| (number / unit % 100) as u8))
}

impl Field for Time {
    #[inline]
    fn number(self) -> u64 {
        self.0.into()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        (number <= Self::LONGEST.0.into()).then_some(Self(number as Nanos))
    }
}

impl Optional for Time {
    const ANY: Self = Self::ZERO;
}

/// A lock delay.
impl Field for (NonZeroU32, LockReset) {
    #[inline]
    fn number(self) -> u64 {
        let (kind, limit) = match self.1 {
            LockReset::Extended(limit) => (0, limit),
            LockReset::Infinite => (1, 0),
            LockReset::Step => (2, 0),
            LockReset::Counted(limit) => (3, limit),
        };
        kind << 40 | u64::from(limit) << 32 | u64::from(self.0.get())
    }

    fn with_number(self, number: u64) -> Option<Self> {
        let reset = match (number >> 40, (number >> 32) as u8) {
            (0, limit) => LockReset::Extended(limit),
            (1, 0) => LockReset::Infinite,
            (2, 0) => LockReset::Step,
            (3, limit) => LockReset::Counted(limit),
            _ => return None,
        };
        let Time(nanos) = Time::ZERO.with_number(number & 0xFFFF_FFFF)?;
        Some((NonZeroU32::new(nanos)?, reset))
    }
}

impl Optional for (NonZeroU32, LockReset) {
    const ANY: Self = (NonZeroU32::MIN, LockReset::Step);
}

impl Field for EntryDelay {
    #[inline]
    fn number(self) -> u64 {
        match self {
            Self::Fixed(time) => long_nanos(time),
            Self::Nes => 1 << 32,
            Self::NesByPivot => 2 << 32,
        }
    }

    fn with_number(self, number: u64) -> Option<Self> {
        let fixed = Time::ZERO
            .with_number(number)
            .map(|time| Self::Fixed(duration(time.0)));
        fixed.or([Self::Nes, Self::NesByPivot]
            .into_iter()
            .find(|delay| delay.number() == number))
    }
}

impl Field for Goal {
    #[inline]
    fn number(self) -> u64 {
        let (amount, kind) = self.amount_and_kind();
        10 * amount + kind
    }

    fn with_number(self, number: u64) -> Option<Self> {
        Self::new(number % 10, number / 10)
    }
}

impl Optional for Goal {
    const ANY: Self = Self::Lines(0);
}

impl Goal {
    #[inline]
    pub(crate) fn amount_and_kind(self) -> (u64, u64) {
        match self {
            Self::Lines(lines) => (lines.into(), 0),
            Self::Time(time) => (long_nanos(time), 1),
            Self::Score(points) => (points, 2),
            Self::Level(level) => (level.into(), 3),
            Self::Blocks(blocks) => (blocks.into(), 4),
            Self::GarbageLines(lines) => (lines.into(), 5),
        }
    }

    pub(crate) fn new(kind: u64, amount: u64) -> Option<Self> {
        match kind {
            _ if amount > Self::LARGEST => None,
            0 => amount.try_into().ok().map(Self::Lines),
            1 => Some(Self::Time(Duration::from_nanos(amount))),
            2 => Some(Self::Score(amount)),
            3 => amount.try_into().ok().map(Self::Level),
            4 => amount.try_into().ok().map(Self::Blocks),
            5 => amount.try_into().ok().map(Self::GarbageLines),
            _ => None,
        }
    }
}

/// The curve's fingerprint, and above that the nanoseconds that take its place.
impl Field for Gravity {
    const IS_TABLE: bool = true;

    fn number(self) -> u64 {
        u64::from(self.fixed.map_or(0, u32::from)) << 32 | self.curve.number()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        Some(Self {
            curve: self.curve.with_number(number & 0xFFFF_FFFF)?,
            fixed: NonZeroU32::new(Time::ZERO.with_number(number >> 32)?.0),
        })
    }
}

impl Field for Growth {
    #[inline]
    fn number(self) -> u64 {
        u64::from(self.millionths_per_second) << 16 | u64::from(self.after_seconds)
    }

    fn with_number(self, number: u64) -> Option<Self> {
        Some(Self {
            after_seconds: number as u16,
            millionths_per_second: (number >> 16).try_into().ok()?,
        })
    }
}

impl Field for FrameBeat {
    fn number(self) -> u64 {
        self.0.into()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        number.try_into().ok().map(Self)
    }
}

impl Field for Buttons {
    fn number(self) -> u64 {
        self.0.into()
    }

    fn with_number(self, number: u64) -> Option<Self> {
        let bits = u16::try_from(number).ok()?;
        (bits >> Action::ALL.len() == 0).then_some(Self(bits))
    }
}

impl Field for SoftDrop {
    fn number(self) -> u64 {
        match self {
            Self::Factor(factor) => factor.into(),
            Self::Every(time) => 1 << 32 | long_nanos(time),
        }
    }

    fn with_number(self, number: u64) -> Option<Self> {
        match number.checked_sub(1 << 32) {
            None => NonZeroU16::MIN
                .with_number(number)
                .map(|factor| Self::Factor(factor.get())),
            Some(nanos) => Time::ZERO
                .with_number(nanos)
                .map(|time| Self::Every(duration(time.0))),
        }
    }
}
