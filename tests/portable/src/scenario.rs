//! Fixed seeds and timed inputs under every preset, boiled down to one hash.
//!
//! The bot plays most blocks, so that lines clear and levels rise. It searches with the tuned
//! kernels on the host and with the general flood on a Cortex-M0, so the hash compares those too.

use core::fmt::{self, Write};
use core::time::Duration;

use blockfall::bot::Bot;
use blockfall::input::{Handling, InputDriver, Session};
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::versus::Match;
use blockfall::{Action, Event, Pcg32, Rules, Size, Tetris};

/// 32-bit FNV-1a over text, which unlike `Hash` does not depend on the width of a `usize`.
struct Digest(u32);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        Ok(())
    }
}

pub fn digest() -> u32 {
    let mut digest = Digest(0x811C_9DC5);
    let presets = [
        (&Rules::CLASSIC, Handling::MODERN),
        (&Rules::GUIDELINE, Handling::MODERN),
        (&Rules::NES, Handling::NES.with_frames(None)),
        (&Rules::TETRA_LEAGUE, Handling::RESPONSIVE),
        (&Rules::TGM, Handling::TGM),
        (&Rules::NES, Handling::NES),
    ];
    for (rules, handling) in presets {
        for seed in [1, u64::MAX] {
            let mut game = Tetris::with_rules_and_seed(*rules, seed);
            play(&mut game, InputDriver::new(handling), seed, &mut digest);
            write!(
                digest,
                "{game}{} {} {}",
                game.score(),
                game.lines(),
                game.level()
            )
            .unwrap();
        }
    }
    play_a_match(&mut digest);
    digest.0
}

/// On a narrow board, where chance clears rows and so attacks.
#[inline(never)] // A Cortex-M0 has no stack for this beside the bot's search.
fn play_a_match(digest: &mut Digest) {
    let rules = Rules::TETRA_LEAGUE.with_size(Size::new(4, 20, 4).unwrap());
    let player = |seed| {
        Session::new(
            Tetris::with_rules_and_seed(rules, seed),
            Handling::TETRA_LEAGUE,
        )
    };
    let mut versus = Match::new([player(1), player(2)], 3).with_messiness(50);
    let mut dice = Pcg32::seed_from_u64(4);
    while !versus.is_over() {
        let buttons = [random_buttons(&mut dice), random_buttons(&mut dice)];
        versus.frame_with(buttons, |side, event| {
            write!(digest, "{side:?}{event:?}").unwrap()
        });
        write!(digest, "{}", versus.checksum()).unwrap();
    }
}

fn random_buttons(dice: &mut Pcg32) -> impl Iterator<Item = Action> + use<> {
    let held = dice.next_u32() & dice.next_u32();
    let buttons = (0..).zip(Action::ALL);
    buttons.filter_map(move |(bit, &button)| (held >> bit & 1 == 1).then_some(button))
}

fn play(game: &mut Tetris, mut input: InputDriver, seed: u64, digest: &mut Digest) {
    let mut record = |event: Event| write!(digest, "{event:?}").unwrap();
    let mut dice = Pcg32::seed_from_u64(!seed);
    let bot = Bot::default().with_hold(true);
    for round in 0..12 {
        for _ in 0..10 {
            bot.play_block_with(game, &mut record);
        }
        for _ in 0..8 {
            let button = Action::ALL[dice.next_u32() as usize % Action::ALL.len()];
            if input.is_held(button) {
                input.release_with(game, button, &mut record);
            } else {
                input.press_with(game, button, &mut record);
            }
            let elapsed = Duration::from_nanos((dice.next_u32() % 250_000_000).into());
            input.update_with(game, elapsed, &mut record);
        }
        // Refused once the game is over, which the hash shows as well as anything.
        _ = game.queue_garbage(1, round % 10);
    }
    for _ in 0..200 {
        input.frame_with(game, random_buttons(&mut dice), &mut record);
    }
    input.update_with(game, Duration::MAX, &mut record);
    write!(digest, "{}", game.checksum()).unwrap();
}
