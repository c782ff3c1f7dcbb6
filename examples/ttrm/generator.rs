//! The client's random numbers. Pieces and holes each have a generator, started from the same seed.

use blockfall::BlockType::{self, I, J, L, O, S, T, Z};

const MODULUS: u64 = 2_147_483_647;

pub struct Generator(u64);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(match seed % MODULUS {
            0 => MODULUS - 1,
            state => state,
        })
    }

    pub fn below(&mut self, bound: u8) -> u8 {
        self.0 = 16_807 * self.0 % MODULUS;
        ((self.0 - 1) * u64::from(bound) / (MODULUS - 1)) as u8
    }

    pub fn bag(&mut self) -> [BlockType; 7] {
        let mut bag = [Z, L, O, S, I, J, T];
        for last in (1..7).rev() {
            bag.swap(last.into(), self.below(last + 1).into());
        }
        bag
    }
}
