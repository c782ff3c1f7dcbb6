//! A host that makes any calls, as bytes choose them, and holds the library to what its docs promise.

mod call;
mod choice;
mod modes;
mod promises;
mod recordings;
pub mod screen;
mod story;
mod subjects;

pub use choice::Choice;
pub use modes::check_mode;
pub use promises::check;
pub use recordings::{check_match_recording, check_recording};
#[allow(unused_imports, reason = "only the fuzzers need them")]
pub use {choice::settings, subjects::play};
