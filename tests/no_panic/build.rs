//! Lists the builder and the getter that each setting's declaration names, so that a new setting
//! is in the proof by itself.

use std::{env, fs, path::Path};

const DECLARATIONS: [(&str, &str); 2] = [
    ("Rules", "../../src/rules/settings.rs"),
    ("Handling", "../../src/input/handling.rs"),
];

fn main() -> std::io::Result<()> {
    let mut list = String::new();
    for (owner, path) in DECLARATIONS {
        println!("cargo::rerun-if-changed={path}");
        for line in fs::read_to_string(path)?.lines() {
            // A declaration names them as in `plain(with_hold, has_hold)`.
            let names = (line.split_once("(with_")).and_then(|(_, rest)| rest.split_once(')'));
            if let Some((builder, getter)) = names.and_then(|(names, _)| names.split_once(", ")) {
                list += &format!("{owner}: with_{builder} {getter};\n");
            }
        }
    }
    let source =
        format!("fn keep_settings() {{\nuse blockfall::input::Handling;\nkeep! {{\n{list}}}\n}}\n");
    let out_dir = env::var("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out_dir).join("settings.rs"), source)
}
