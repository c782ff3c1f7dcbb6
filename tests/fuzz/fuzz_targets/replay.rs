//! Reading and playing a replay: any text, and a real one with a piece of it replaced.

#![no_main]

use std::time::Duration;

use blockfall::replay::{MatchReplay, Replay};
use blockfall::versus::Side;
use blockfall_fuzz::spliced;

const REAL: [&str; 4] = [
    include_str!("../../data/replay_v1.txt"),
    include_str!("../../data/replay_v2.txt"),
    include_str!("../../data/replay_v3.txt"),
    include_str!("../../data/match_v1.txt"),
];

const MINUTE: Duration = Duration::from_secs(60);

fn play(text: &str) {
    match Replay::parse(text) {
        Ok(replay) => {
            let mut playback = replay.play();
            _ = playback.seek(MINUTE);
            assert_eq!(playback.session().game.check_invariants(), Ok(()));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    if let Ok(replay) = MatchReplay::parse(text) {
        let mut playback = replay.play();
        _ = playback.seek(MINUTE);
        for side in Side::BOTH {
            assert_eq!(
                playback.versus().player(side).game.check_invariants(),
                Ok(())
            );
        }
    }
}

libfuzzer_sys::fuzz_target!(|edit: (u8, u16, u8, &str)| {
    let (which, start, len, text) = edit;
    play(text);
    play(&spliced(
        REAL[usize::from(which) % REAL.len()],
        start,
        len,
        text,
    ));
});
