//! Held buttons: delayed auto shift, auto repeat and soft drop, in continuous time or frame by frame.

mod buttons;
mod driver;
mod frames;
mod handling;
mod held;
#[cfg(feature = "search")]
mod session;

pub(crate) use buttons::Buttons;
pub use driver::InputDriver;
pub(crate) use frames::FrameState;
pub use handling::{BothDirections, Handling, SoftDrop};
pub(crate) use held::HeldState;
#[cfg(feature = "search")]
pub use session::{Input, Session};

pub use crate::rules::nanos::Frames;
