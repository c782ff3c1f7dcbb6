//! The scenario as a wasm module, which `run.mjs` calls.

mod scenario;

#[unsafe(no_mangle)]
pub extern "C" fn digest() -> u32 {
    scenario::digest()
}
