//! What the measuring programs in `bin` share: output, exit and stack depth. They talk over
//! semihosting, so unlike the game in `main.rs` they need QEMU or a debugger.

#![no_std]

use core::ffi::CStr;
use core::panic::PanicInfo;

use cortex_m as _;
use cortex_m_semihosting::{debug, syscall1};

/// Prints text with no formatting machinery, which would count against the flash figures.
fn print(text: &CStr) {
    // SAFETY: the call reads one string up to its terminating zero.
    unsafe { syscall1!(WRITE0, text.as_ptr()) };
}

/// Prints `label`, then `value` as `0x` and eight hex digits.
pub fn print_hex(label: &CStr, mut value: u32) {
    let mut line = *b"0x00000000\n\0";
    for digit in line[2..10].iter_mut().rev() {
        *digit = b"0123456789abcdef"[value as usize % 16];
        value /= 16;
    }
    print(label);
    // SAFETY: the line has one zero byte, its last.
    print(unsafe { CStr::from_bytes_with_nul_unchecked(&line) });
}

/// Prints the most stack that was ever in use, in bytes, and ends the emulation.
pub fn finish() -> ! {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    // The start-up code painted the whole stack: find the lowest word that was written since.
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: every word between the two symbols is RAM, aligned and initialised.
    while word < top && unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    print_hex(c"stack=", (top.addr() - word.addr()) as u32);
    exit(debug::EXIT_SUCCESS)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    exit(debug::EXIT_FAILURE)
}
