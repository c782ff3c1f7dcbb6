//! How each type of setting is spelt. Decimals and times are read with no floating point.

use core::fmt::{self, Formatter};
use core::num::{NonZeroU16, NonZeroU32};

use super::{Accepted, Name, Tables};
use crate::board::Size;
use crate::rules::nanos::{FRAME_NANOS, Nanos, Time, nes_frames};
use crate::rules::{EntryDelay, Frames, Goal, Growth, LockReset};
use crate::stored::fields::Field;

/// The type of a setting. Unless it says otherwise, its words are `ACCEPTED`, in the order of its numbers.
pub(crate) trait Value: Field {
    const ACCEPTED: Accepted;

    /// The value that the text spells. A part that it leaves out stays as in `self`.
    fn read(self, text: &str, _: Tables) -> Option<Self> {
        self.with_number(Name::position(Self::ACCEPTED, text)?.try_into().ok()?)
    }

    /// Writes what `base.read` turns into `self`.
    fn write(self, _base: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", name_at(Self::ACCEPTED, self.number()))
    }
}

fn name_at(names: Accepted, number: u64) -> Name<'static> {
    let name = names.get(number.try_into().unwrap_or(usize::MAX));
    Name(name.unwrap_or(&""))
}

/// What stands before and after a mark, if there is one.
fn split<const N: usize>(text: &str, marks: [char; N]) -> (&str, Option<&str>) {
    match text.split_once(marks) {
        Some((before, after)) => (before.trim_end(), Some(after.trim_start())),
        None => (text, None),
    }
}

const NONE: Name = Name("none");

impl Value for bool {
    const ACCEPTED: Accepted = &["false", "true"];
}

impl Value for Option<Frames> {
    const ACCEPTED: Accepted = &["none", "nes", "tgm"];
}

macro_rules! whole_numbers {
    ($($type:ty: $range:literal,)*) => {$(
        impl Value for $type {
            const ACCEPTED: Accepted = &[concat!("a whole number from ", $range)];

            fn read(self, text: &str, _: Tables) -> Option<Self> {
                text.parse().ok()
            }

            fn write(self, _: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
                write!(f, "{self}")
            }
        }
    )*};
}

whole_numbers! {
    u8: "0 to 255",
    u32: "0 to 4294967295",
    NonZeroU16: "1 to 65535",
}

impl Value for Time {
    const ACCEPTED: Accepted = &["a time of up to 4s, such as 250ms, 0.5s or 15f"];

    fn read(self, text: &str, _: Tables) -> Option<Self> {
        self.with_number(read_time(text)?)
    }

    fn write(self, _: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        write_time(self.number(), f)
    }
}

impl Value for Size {
    const ACCEPTED: Accepted = &[
        "columns, visible rows and hidden rows, such as 10x20+4, with 4 to 14 columns, at least 4 \
         visible rows and at most 40 rows in all",
    ];

    fn read(self, text: &str, _: Tables) -> Option<Self> {
        let (width, rows) = split(text, ['x', 'X', '×']);
        let (visible, hidden) = split(rows?, ['+']);
        let hidden: u8 = hidden.map_or(Ok(self.hidden_rows()), str::parse).ok()?;
        Self::new(width.parse().ok()?, visible.parse().ok()?, hidden).ok()
    }

    fn write(self, _: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        let (visible, hidden) = (self.visible_rows(), self.hidden_rows());
        write!(f, "{}x{visible}+{hidden}", self.width())
    }
}

/// A lock delay.
impl Value for Option<(NonZeroU32, LockReset)> {
    const ACCEPTED: Accepted = &[
        "none",
        "a time above 0 and up to 4s, such as 500ms or 30f, which a comma and a reset rule can \
         follow (extended:15, counted:15, step or infinite, with a limit of up to 255)",
    ];

    fn read(self, text: &str, tables: Tables) -> Option<Self> {
        if NONE.is(text) {
            return Some(None);
        }
        let (time, reset) = split(text, [',']);
        let reset: LockReset = match reset.map(|reset| split(reset, [':'])) {
            None => self.map_or(LockReset::Extended(15), |(_, reset)| reset),
            Some((kind, Some(limit))) if Name("extended").is(kind) => {
                LockReset::Extended(limit.parse().ok()?)
            }
            Some((kind, Some(limit))) if Name("counted").is(kind) => {
                LockReset::Counted(limit.parse().ok()?)
            }
            Some((kind, None)) if Name("step").is(kind) => LockReset::Step,
            Some((kind, None)) if Name("infinite").is(kind) => LockReset::Infinite,
            Some(_) => return None,
        };
        let Time(nanos) = Time::ZERO.read(time, tables)?;
        Some(Some((NonZeroU32::new(nanos)?, reset)))
    }

    fn write(self, base: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        let Some((nanos, reset)) = self else {
            return write!(f, "{NONE}");
        };
        write_time(nanos.get().into(), f)?;
        match reset {
            _ if base.is_some_and(|(_, kept)| kept == reset) => Ok(()),
            LockReset::Extended(limit) => write!(f, ",extended:{limit}"),
            LockReset::Counted(limit) => write!(f, ",counted:{limit}"),
            LockReset::Step => f.write_str(",step"),
            LockReset::Infinite => f.write_str(",infinite"),
        }
    }
}

impl Value for EntryDelay {
    const ACCEPTED: Accepted = &["nes", "nes_by_pivot", Time::ACCEPTED[0]];

    fn read(self, text: &str, tables: Tables) -> Option<Self> {
        match Name::position(Self::ACCEPTED, text) {
            Some(0) => Some(Self::Nes),
            Some(1) => Some(Self::NesByPivot),
            _ => self.with_number(Time::ZERO.read(text, tables)?.number()),
        }
    }

    fn write(self, _: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nes => f.write_str("nes"),
            Self::NesByPivot => f.write_str("nes_by_pivot"),
            Self::Fixed(_) => write_time(self.number(), f),
        }
    }
}

/// In the order of [`Goal::amount_and_kind`].
const GOALS: Accepted = &["lines", "time", "score", "level", "blocks", "garbage_lines"];

impl Value for Option<Goal> {
    const ACCEPTED: Accepted = &[
        "none",
        "a kind and an amount (lines:40, time:120s, score:5000, level:15, blocks:100 or garbage_lines:10)",
    ];

    fn read(self, text: &str, _: Tables) -> Option<Self> {
        let (kind, Some(amount)) = split(text, [':']) else {
            return NONE.is(text).then_some(None);
        };
        let amount: u64 = match Name("time").is(kind) {
            true => read_time(amount)?,
            false => amount.parse().ok()?,
        };
        Goal::new(Name::position(GOALS, kind)?.try_into().ok()?, amount).map(Some)
    }

    fn write(self, _: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(goal) = self else {
            return write!(f, "{NONE}");
        };
        let (amount, kind) = goal.amount_and_kind();
        write!(f, "{}:", name_at(GOALS, kind))?;
        match goal {
            Goal::Time(_) => write_time(amount, f),
            _ => write!(f, "{amount}"),
        }
    }
}

impl Value for Growth {
    const ACCEPTED: Accepted = &[
        "none",
        "what each second adds (up to 4294) and the whole second at which it begins (up to 65535s), \
         such as 0.0035,after:120s",
    ];

    fn read(self, text: &str, _: Tables) -> Option<Self> {
        if NONE.is(text) {
            return Some(Self::NONE);
        }
        let (rate, start) = split(text, [',']);
        let after_seconds: u16 = match start.map(|start| split(start, [':'])) {
            None => self.after_seconds,
            Some((word, Some(time))) if Name("after").is(word) => {
                let nanos: u64 = read_time(time).filter(|nanos| nanos % u64::from(SECOND) == 0)?;
                (nanos / u64::from(SECOND)).try_into().ok()?
            }
            Some(_) => return None,
        };
        Some(Self {
            after_seconds,
            millionths_per_second: read_decimal(rate, MILLION)?.try_into().ok()?,
        })
    }

    fn write(self, _: Self, _: Tables, f: &mut Formatter<'_>) -> fmt::Result {
        if self == Self::NONE {
            return write!(f, "{NONE}");
        }
        write_millionths(self.millionths_per_second.into(), f)?;
        write!(f, ",after:{}s", self.after_seconds)
    }
}

const MILLION: u32 = 1_000_000;
const SECOND: Nanos = 1000 * MILLION;

/// A time is written in the first of these that it is a whole number of.
const UNITS: [(&str, Nanos); 4] = [
    ("s", SECOND),
    ("ms", MILLION),
    ("f", FRAME_NANOS),
    ("nf", nes_frames(1)),
];

/// A decimal times `unit`, to the nearest whole number.
fn read_decimal(text: &str, unit: u32) -> Option<u64> {
    let (whole, fraction) = text.split_once(['.']).unwrap_or((text, ""));
    let whole: u64 = match whole {
        "" if !fraction.is_empty() => 0,
        digits => digits.parse().ok()?,
    };
    // Long multiplication from the last digit, in halves so that it can round.
    let halves: u64 = fraction.chars().try_rfold(0, |carry: u64, digit| {
        Some((carry + 2 * u64::from(digit.to_digit(10)?) * u64::from(unit)) / 10)
    })?;
    (whole.checked_mul(unit.into())?).checked_add(halves.div_ceil(2))
}

fn write_millionths(millionths: u64, f: &mut Formatter<'_>) -> fmt::Result {
    let one: u64 = MILLION.into();
    let mut rest: u64 = millionths % one;
    write!(f, "{}{}", millionths / one, if rest > 0 { "." } else { "" })?;
    while rest > 0 {
        write!(f, "{}", 10 * rest / one)?;
        rest = 10 * rest % one;
    }
    Ok(())
}

/// In nanoseconds. Only zero needs no unit.
fn read_time(text: &str) -> Option<u64> {
    if text == "0" {
        return Some(0);
    }
    let number: &str = text.trim_end_matches(char::is_alphabetic);
    let unit: &str = text.get(number.len()..)?;
    let (_, nanos) = UNITS.into_iter().find(|(name, _)| Name(name).is(unit))?;
    read_decimal(number.trim_end(), nanos)
}

pub(crate) fn write_time(nanos: u64, f: &mut Formatter<'_>) -> fmt::Result {
    for (name, unit) in UNITS {
        let count: u64 = nanos.checked_div(unit.into()).unwrap_or(0);
        if count > 0 && count * u64::from(unit) == nanos {
            return write!(f, "{count}{name}");
        }
    }
    write_millionths(nanos, f)?;
    f.write_str("ms")
}
