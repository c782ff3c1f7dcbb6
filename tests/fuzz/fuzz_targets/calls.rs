//! Any calls on a session, a match, a recording of either or a mode, under any settings.

#![no_main]

use arbitrary::{Result, Unstructured};
use blockfall::replay::MatchSetup;
use blockfall_fuzz::{any_setup, choices_in, host, must_pass};

fn run(mut data: Unstructured) -> Result<()> {
    let subject: u8 = data.arbitrary()?;
    let players = [any_setup(&mut data)?, any_setup(&mut data)?];
    let setup = MatchSetup::new(players, 1).with_messiness(data.arbitrary()?);
    let choices = choices_in(data.take_rest());
    let result = match subject % 5 {
        0 => host::check(players[0].session(), &choices),
        1 => host::check(setup.new_match(), &choices),
        2 => host::check_recording(players[0], &choices),
        3 => host::check_mode(players[0], &choices),
        _ => host::check_match_recording(setup, &choices),
    };
    must_pass(result, &setup);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = run(Unstructured::new(bytes));
});
