//! Random call sequences under random settings.

#![no_main]

use arbitrary::Unstructured;
use blockfall_fuzz::{any_game, exercise};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let data = &mut Unstructured::new(bytes);
    _ = any_game(data).and_then(|mut game| exercise(&mut game, data));
});
