//! The usual popcount in two halves, so that several words can share the second. Default compiler
//! flags give x86-64 no popcount instruction.

use crate::board::LANES;

const BYTES: u64 = u64::MAX / 0xFF;

/// Replaces each nibble with the number of its bits that are set.
#[inline]
pub(super) const fn count_by_nibble(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & (0x55 * BYTES));
    (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES))
}

/// Replaces each byte with the sum of its nibbles.
#[inline]
pub(super) const fn sum_by_byte(nibbles: u64) -> u64 {
    (nibbles & (0x0F * BYTES)) + (nibbles >> 4 & (0x0F * BYTES))
}

/// The sum of the eight bytes, which must fit in one.
#[inline]
pub(super) const fn sum_bytes(bytes: u64) -> u8 {
    (bytes.wrapping_mul(BYTES) >> 56) as u8
}

/// Replaces each 16-bit lane with the sum of its nibbles.
#[inline]
pub(super) const fn sum_by_lane(nibbles: u64) -> u64 {
    let bytes = sum_by_byte(nibbles);
    (bytes + (bytes >> 8)) & (0xFF * LANES)
}

/// The sum of the four lanes, which must fit in one.
#[inline]
pub(super) const fn sum_lanes(lanes: u64) -> u32 {
    (lanes.wrapping_mul(LANES) >> 48) as u32
}
