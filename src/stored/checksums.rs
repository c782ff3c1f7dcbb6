//! The hashes of a game and of a session. Replays end in them, and peers compare them.

use rand_core::Rng;

use super::fields::{Field, NamedFields, stir};
use crate::game::{Engine, Tetris};
use crate::rules::Rules;

impl<R: Rng + Clone> Tetris<R> {
    /// A hash of all that decides the rest of the game, for finding out that two machines have drifted
    /// apart. It is the same on every target, and after a save. Of the RNG it takes the next 128 bits,
    /// drawn from a clone.
    pub fn checksum(&self) -> u64 {
        stir(self.hash_of_state(), self.rules().hash_of_the_rest())
    }

    /// It leaves out the rules' tables and their settings for buttons, which a replay's header has.
    pub(crate) fn hash_of_state(&self) -> u64 {
        let mut rng = self.rng().clone();
        self.engine().hash([rng.next_u64(), rng.next_u64()])
    }
}

#[cfg(feature = "search")]
impl<R: Rng + Clone> crate::input::Session<R> {
    /// [`Tetris::checksum`] for the game together with its driver.
    pub fn checksum(&self) -> u64 {
        let Self { game, driver } = self;
        let driver = [
            hash_of(&driver.handling),
            hash_of(&driver.held),
            hash_of(&driver.frames),
        ];
        let parts = [
            driver.into_iter().fold(1, stir),
            game.rules().hash_of_the_rest(),
        ];
        parts.into_iter().fold(game.hash_of_state(), stir)
    }
}

impl Engine {
    /// `draws` are the RNG's next 128 bits.
    fn hash(&self, draws: [u64; 2]) -> u64 {
        let stack = self.tiles.stack().iter().map(|row| row.0);
        let queue = (self.queue.iter()).map(|(kind, state)| 4 * kind as u64 + state as u64);
        let garbage = self.garbage.iter().flat_map(|attack| {
            let rows_and_hole = u64::from(attack.rows) << 8 | u64::from(attack.hole);
            [rows_and_hole, attack.travel.into()]
        });
        let parts = [
            hash_of(&self.rules().without_button_settings()),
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

impl Rules {
    /// A hash of what the hash of a game's state leaves out: the contents of the tables, and the button settings.
    fn hash_of_the_rest(&self) -> u64 {
        let prints = [
            self.rotation.fingerprint(),
            self.gravity.number(),
            self.scoring.number(),
            self.attack.number(),
            self.soft_drop_base.number(),
            self.steady_auto_repeat.number(),
        ];
        prints.into_iter().fold(1, stir)
    }

    /// The rules less the settings that only held buttons heed. The hash of a game's state leaves them out.
    #[inline]
    const fn without_button_settings(&self) -> Self {
        Self {
            soft_drop_base: Self::CLASSIC.soft_drop_base,
            steady_auto_repeat: Self::CLASSIC.steady_auto_repeat,
            ..*self
        }
    }
}

/// A hash of all but the tables. A field that is blank adds nothing, so one that a later release adds
/// leaves old checksums alone. The terms don't wait for one another, which is quicker than stirring each in.
#[inline]
fn hash_of<T: NamedFields>(value: &T) -> u64 {
    let blank = T::BLANK;
    let fields = value.numbers(false).zip(blank.numbers(false));
    (1..).zip(fields).fold(0, |sum, (place, (number, blank))| {
        let factor = stir(0, place) | 1;
        sum.wrapping_add(stir(0, (number ^ blank).wrapping_mul(factor)))
    })
}
