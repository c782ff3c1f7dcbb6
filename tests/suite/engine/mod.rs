//! Where two features of the engine meet.

mod entry;
mod idle;
mod one_fall;
mod settling;
mod shown;
