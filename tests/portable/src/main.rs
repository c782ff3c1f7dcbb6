//! The scenario on the host.

mod scenario;

fn main() {
    println!("hash={:#010x}", scenario::digest());
}
