use std::time::Duration;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn frames(&mut self) -> Duration {
        FRAME * self.pick(&[0, 0, 1, 2, 5, 10, 30])
    }
}
