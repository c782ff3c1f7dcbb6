//! Prints the hash that must be the same on every target.

#![no_std]
#![no_main]

#[path = "../../../../tests/portable/src/scenario.rs"]
mod scenario;

#[cortex_m_rt::entry]
fn main() -> ! {
    blockfall_firmware::print_hex(c"hash=", scenario::digest());
    blockfall_firmware::finish()
}
