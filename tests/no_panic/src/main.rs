//! Links only if no public function of the library can panic.
//!
//! The panic handler calls a function that exists nowhere, so the link succeeds only if the
//! optimiser has removed every path to it. Each function's address escapes, so each is compiled for
//! any arguments and any state. The program is never run.

#![no_std]
#![no_main]

use core::hash::{Hash, Hasher};
use core::hint::black_box;
use core::time::Duration;

use blockfall::*;

type Game = Tetris<Pcg32>;
type Held = [Action; 3];
type Closure = FnRng<fn() -> u32>;

/// Keeps `Type::function`.
macro_rules! keep {
    ($($type:ty: $($function:ident)*;)*) => {
        $($(black_box(<$type>::$function as *const ());)*)*
    };
}

/// Keeps a call that needs more than an address: one that is generic, or whose result is lazy.
macro_rules! keep_calls {
    ($(($($argument:ident: $type:ty),*) => $call:expr;)*) => {$({
        fn call($($argument: $type),*) {
            sink($call);
        }
        black_box(call as *const ());
    })*};
}

macro_rules! keep_traits {
    ($($type:ty),*) => {$(
        keep!($type: clone eq;);
        keep_calls!((value: &$type, hasher: &mut Sink) => value.hash(hasher););
    )*};
}

mod board;
mod drivers;
mod fumen;
mod game;
mod lookahead;
mod replay;
mod rules;
mod search;

fn sink<T>(value: T) {
    black_box(value);
}

fn sink_both<A, B>(first: A, second: B) {
    sink((first, second));
}

fn drain(mut items: impl Iterator) {
    sink(items.size_hint());
    sink(items.next());
    items.for_each(sink);
}

fn drain_both_ends(mut items: impl DoubleEndedIterator) {
    sink(items.next_back());
    drain(items);
}

struct Sink;

impl Hasher for Sink {
    fn finish(&self) -> u64 {
        0
    }

    fn write(&mut self, bytes: &[u8]) {
        sink(bytes);
    }
}

fn keep_all() {
    board::keep();
    rules::keep();
    game::keep();
    search::keep();
    drivers::keep();
    lookahead::keep();
    fumen::keep();
    replay::keep();
}

fn planted_panic(game: &Game) -> Block {
    game.block().unwrap()
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    match cfg!(feature = "control") {
        false => keep_all(),
        true => _ = black_box(planted_panic as *const ()),
    }
    loop {
        core::hint::spin_loop();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn something_can_panic() -> !;
    }
    something_can_panic()
}
