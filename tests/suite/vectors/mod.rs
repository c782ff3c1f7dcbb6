//! Results of other engines. Each test checks the file of its name in `tests/data/vectors`.

mod attacks;
mod fumen_cases;
mod nes;
mod turns;

fn file(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    let text = std::fs::read_to_string(format!("{root}/tests/data/vectors/{name}.txt")).unwrap();
    text.replace('\r', "")
}

#[test]
fn fumen() {
    fumen_cases::check(&file("fumen"));
}

/// Checks each line that is not a comment, and that there is one.
fn each_case(name: &str, check: impl Fn(&str)) {
    let text = file(name);
    let cases = text
        .lines()
        .filter(|line| !line.starts_with("//") && !line.trim().is_empty());
    assert!(cases.map(check).count() > 0, "{name} has no cases");
}

#[test]
fn ars_turns() {
    each_case("ars_turns", turns::check_ars);
}

#[test]
fn league_turns() {
    each_case("league_turns", turns::check_league);
}

#[test]
fn league_attack() {
    each_case("league_attack", attacks::check);
}

#[test]
fn nes_traces() {
    let text = format!("\n{}", file("nes_traces"));
    assert!(
        text.split("\ntrace ")
            .skip(1)
            .map(nes::check)
            .sum::<usize>()
            > 0,
        "no lock was checked"
    );
}
