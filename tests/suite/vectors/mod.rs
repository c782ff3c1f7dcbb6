//! Results of other engines. Each test checks the file of its name in `tests/data/vectors`.

mod fumen_cases;

fn file(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read_to_string(format!("{root}/tests/data/vectors/{name}.txt")).unwrap()
}

#[test]
fn fumen() {
    fumen_cases::check(&file("fumen"));
}
