//! Decimals and times, with no floating point.

use core::fmt;

use super::Name;
use crate::rules::nanos::{FRAME_NANOS, Nanos, nes_frames};

pub(super) const MILLION: u32 = 1_000_000;
pub(super) const SECOND: Nanos = 1000 * MILLION;

/// A time is written in the first of these that it is a whole number of.
const UNITS: [(&str, Nanos); 4] = [
    ("s", SECOND),
    ("ms", MILLION),
    ("f", FRAME_NANOS),
    ("nf", nes_frames(1)),
];

/// A decimal times `unit`, to the nearest whole number.
pub(super) fn read_decimal(text: &str, unit: u32) -> Option<u64> {
    let (whole, fraction) = text.split_once(['.']).unwrap_or((text, ""));
    let whole: u64 = match whole {
        "" if !fraction.is_empty() => 0,
        digits => digits.parse().ok()?,
    };
    // Long multiplication from the last digit, in halves so that it can round.
    let halves: u64 = fraction.chars().try_rfold(0, |carry: u64, digit| {
        Some((carry + 2 * u64::from(digit.to_digit(10)?) * u64::from(unit)) / 10)
    })?;
    whole
        .checked_mul(unit.into())?
        .checked_add(halves.div_ceil(2))
}

pub(super) fn write_millionths(millionths: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
pub(super) fn read_time(text: &str) -> Option<u64> {
    if text == "0" {
        return Some(0);
    }
    let number: &str = text.trim_end_matches(char::is_alphabetic);
    let unit: &str = text.get(number.len()..)?;
    let (_, nanos) = UNITS.into_iter().find(|(name, _)| Name(name).is(unit))?;
    read_decimal(number.trim_end(), nanos)
}

pub(crate) fn write_time(nanos: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (name, unit) in UNITS {
        let count: u64 = nanos.checked_div(unit.into()).unwrap_or(0);
        if count > 0 && count * u64::from(unit) == nanos {
            return write!(f, "{count}{name}");
        }
    }
    write_millionths(nanos, f)?;
    f.write_str("ms")
}
