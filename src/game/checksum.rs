//! The hash that a replay ends in. It is stored, so it never changes.

use rand_core::Rng;

use super::{Engine, Tetris};
use crate::stored::fields::{hash_of, stir};

impl<R: Rng + Clone> Tetris<R> {
    /// It leaves out the rules' tables and their settings for buttons, which a replay's header has.
    pub(crate) fn hash_of_state(&self) -> u64 {
        let mut rng = self.rng.clone();
        self.engine.hash([rng.next_u64(), rng.next_u64()])
    }
}

impl Engine {
    /// `draws` are the RNG's next 128 bits.
    fn hash(&self, draws: [u64; 2]) -> u64 {
        let stack = self.tiles.stack().iter().map(|row| row.0);
        let queue = self
            .queue
            .iter()
            .map(|(kind, state)| 4 * kind as u64 + state as u64);
        let garbage = self.garbage.iter().flat_map(|attack| {
            [
                u64::from(attack.rows) << 8 | u64::from(attack.hole),
                attack.travel.into(),
            ]
        });
        let parts = [
            hash_of(&self.rules.without_button_settings()),
            hash_of(&self.state()),
            hash_of(&self.tally),
            hash_of(self.falling_or_blank()),
            stack.fold(1, stir),
            queue.fold(1, stir),
            garbage.fold(1, stir),
        ];
        parts.into_iter().chain(draws).fold(1, stir)
    }
}
