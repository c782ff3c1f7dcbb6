use core::convert::Infallible;
use core::fmt;

use rand_core::{TryRng, utils};

/// Makes an RNG of a closure that returns 32 random bits, such as a hardware generator or one
/// from an older `rand_core`.
///
/// Dealing goes by the **high** bits, so a narrower source must be shifted up to them.
///
/// ```
/// use blockfall::{FnRng, Tetris};
///
/// let mut state = 0x2545_F491_u32;
/// let game = Tetris::new(FnRng::new(move || {
///     state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
///     state
/// }));
/// assert!(game.block().is_some());
/// ```
#[derive(Clone, Copy)]
pub struct FnRng<F>(F);

impl<F: FnMut() -> u32> FnRng<F> {
    /// Wraps `next_u32`.
    pub const fn new(next_u32: F) -> Self {
        Self(next_u32)
    }
}

impl<F: FnMut() -> u32> TryRng for FnRng<F> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.0)())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl<F> fmt::Debug for FnRng<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FnRng")
    }
}
