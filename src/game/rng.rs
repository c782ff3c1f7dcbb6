use core::convert::Infallible;
use core::fmt;

use rand_core::{TryRng, utils};

use crate::stored::fields::stir;

/// Makes an RNG of any source of random numbers: a hardware generator, the noise of an ADC, or a
/// generator from an older `rand`.
///
/// It does not matter how many of the source's bits vary, or which. Every number from it is mixed
/// into a pool, and the game draws from the pool.
///
/// ```
/// use blockfall::{FnRng, Tetris};
///
/// # let read_adc = || 2048_u16;
/// let game = Tetris::new(FnRng::new(|| read_adc().into()));
/// assert!(game.block().is_some());
/// ```
#[derive(Clone, Copy)]
pub struct FnRng<F> {
    source: F,
    /// Zero before the first draw.
    pool: u64,
}

/// Enough that the first block is even too, when only one bit of the source varies.
const FIRST_READS: u8 = 32;

impl<F: FnMut() -> u32> FnRng<F> {
    /// Wraps `source`. It is read 32 times for the first draw, and once for each later one.
    pub const fn new(source: F) -> Self {
        Self { source, pool: 0 }
    }
}

impl<F: FnMut() -> u32> TryRng for FnRng<F> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        let is_first: bool = self.pool == 0;
        let reads: u8 = if is_first { FIRST_READS } else { 1 };
        for _ in 0..reads {
            // The high bit keeps a pool of zero from staying so while the source gives zeros.
            self.pool = stir(self.pool, 1 << 32 | u64::from((self.source)()));
        }
        Ok((stir(self.pool, 0) >> 32) as u32)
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
