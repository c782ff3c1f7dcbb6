//! What the fuzzers share with the property tests.

#[path = "../../suite/support/forge.rs"]
pub mod forge;
#[path = "../../suite/calls/host/mod.rs"]
pub mod host;

use arbitrary::{Result, Unstructured};
use blockfall::replay::Setup;

pub fn any_setup(data: &mut Unstructured) -> Result<Setup> {
    let (rules, handling) = host::settings(data.arbitrary()?);
    Ok(Setup::new(rules, handling, data.arbitrary::<u8>()?.into()))
}

pub fn choices_in(bytes: &[u8]) -> Vec<host::Choice> {
    let whole = bytes.chunks_exact(size_of::<host::Choice>());
    whole.flat_map(TryInto::try_into).collect()
}

pub fn must_pass(result: proptest::test_runner::TestCaseResult, start: &impl std::fmt::Debug) {
    if let Err(failure) = result {
        panic!("{failure}from {start:?}");
    }
}

/// An ASCII text with up to 15 bytes from `start` on replaced by `new`.
pub fn spliced(real: &str, start: u16, len: u8, new: &str) -> String {
    let start = usize::from(start) % (real.len() + 1);
    let end = (start + usize::from(len % 16)).min(real.len());
    [&real[..start], new, &real[end..]].concat()
}
