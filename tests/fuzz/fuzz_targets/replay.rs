//! Reading and playing a replay: any text, and a real one with a piece of it replaced.

#![no_main]

use blockfall::replay::Replay;

const REAL: [&str; 2] = [
    include_str!("../../data/replay_v1.txt"),
    include_str!("../../data/replay_v2.txt"),
];

fn play(text: &str) {
    match Replay::parse(text) {
        Ok(replay) => {
            let mut playback = replay.play();
            playback.seek(std::time::Duration::from_secs(60));
            assert_eq!(playback.session().game.check_invariants(), Ok(()));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|edit: (bool, u16, u8, &str)| {
    let (is_new, start, len, text) = edit;
    play(text);
    let real = REAL[usize::from(is_new)];
    let start = usize::from(start) % real.len();
    let end = (start + usize::from(len % 16)).min(real.len());
    play(&[&real[..start], text, &real[end..]].concat());
});
