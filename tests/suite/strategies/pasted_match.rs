#[test]
fn shrunk_failure() {
    use blockfall::testing::{MatchScript, Script, Step};

    let rules = MY_RULES; // guideline attack=custom:79efe7d1
    let handling = "nes frames=none".parse().unwrap();
    let left = Script::new(rules, handling, 1)
        .then(Step::Clear(1))
        .then(Step::Play);
    let rules = "guideline".parse().unwrap();
    let handling = "modern".parse().unwrap();
    let right = Script::new(rules, handling, 2)
        .then(Step::SpinClear(2));
    let script = MatchScript::new([left, right], 30);
    // Left ends with blocks: 2, lines: 1, level: 1, score: 100
    // ...ttt....
    // ..........
    // J...:.....
    // JJJ:::...O
    // ##.#######
    // ##.#######
    // ##.#######
    // #########.
    // Right ends with blocks: 1, lines: 2, level: 1, score: 1200
    // ....oo....
    // ..........
    // ....::....
    // O...::....
    blockfall::testing::check_match(&script).unwrap(); // Or your own property.
}
