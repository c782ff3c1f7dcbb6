//! A hash of a whole game. Replays store it, so it never changes.

use rand_core::Rng;

use super::Tetris;
use crate::record::{Record, stir};
use crate::rules::Falling;

impl<R: Rng + Clone> Tetris<R> {
    /// A hash of the whole game, for finding out that two machines have drifted apart. It is the same
    /// on every target and in every later release.
    ///
    /// It covers all that a save holds, but for the contents of the four tables in the rules. Of
    /// the RNG it takes the next 128 bits, drawn from a clone.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        let mut rng = self.rng.clone();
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
            of_record(&self.rules),
            of_record(&self.state()),
            of_record(&self.tally),
            of_record(self.falling().unwrap_or(&Falling::BLANK)),
            stack.fold(1, stir),
            queue.fold(1, stir),
            garbage.fold(1, stir),
            rng.next_u64(),
            rng.next_u64(),
        ];
        parts.into_iter().fold(1, stir)
    }
}

/// A field that is blank adds nothing, so one that a later release adds leaves old checksums alone.
/// The terms don't wait for one another, which is quicker than stirring each in.
#[inline]
fn of_record<T: Record>(record: &T) -> u64 {
    let blank = T::BLANK;
    let fields = record.numbers(false).zip(blank.numbers(false));
    (1..).zip(fields).fold(0, |sum, (place, (number, blank))| {
        let factor = stir(0, place) | 1;
        sum.wrapping_add(stir(0, (number ^ blank).wrapping_mul(factor)))
    })
}
