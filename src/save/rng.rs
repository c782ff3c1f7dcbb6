use core::convert::Infallible;

use rand_core::{Rng, TryRng};
use rand_pcg::Pcg32;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An RNG that can be saved with its game.
///
/// `Pcg32` has this in place of serde's traits, because `rand_pcg`'s own serde support needs `std`.
/// Wrap another crate's RNG in [`SerdeRng`].
pub trait SaveRng: Sized {
    /// What is stored.
    type State: Serialize + DeserializeOwned;

    /// All that is needed to go on from here.
    fn save(&self) -> Self::State;

    /// The RNG in this state; `None` if there is no such state.
    fn load(state: Self::State) -> Option<Self>;
}

/// Stored as its state and its stream, each in two halves so that JSON can pass through JavaScript.
impl SaveRng for Pcg32 {
    type State = [[u32; 2]; 2];

    fn save(&self) -> Self::State {
        [self.state(), self.stream()].map(|word| [(word >> 32) as u32, word as u32])
    }

    fn load(halves: Self::State) -> Option<Self> {
        let [state, stream] = halves.map(|[high, low]| (u64::from(high) << 32) + u64::from(low));
        Some(Self::from_state(state, stream)).filter(|rng| rng.stream() == stream)
    }
}

/// Makes a [`SaveRng`] of any RNG that has serde's traits.
///
/// ```
/// use blockfall::{Tetris, rand_core::Rng, save::SerdeRng};
/// use serde::{Serialize, de::DeserializeOwned};
///
/// fn new_save(rng: impl Rng + Clone + Serialize + DeserializeOwned) -> serde_json::Result<String> {
///     serde_json::to_string(&Tetris::new(SerdeRng::new(rng)))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SerdeRng<R>(R);

impl<R> SerdeRng<R> {
    /// Wraps `rng`.
    pub const fn new(rng: R) -> Self {
        Self(rng)
    }

    /// The RNG inside.
    pub fn into_inner(self) -> R {
        self.0
    }
}

impl<R: Clone + Serialize + DeserializeOwned> SaveRng for SerdeRng<R> {
    type State = R;

    fn save(&self) -> R {
        self.0.clone()
    }

    fn load(state: R) -> Option<Self> {
        Some(Self(state))
    }
}

impl<R: Rng> TryRng for SerdeRng<R> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
