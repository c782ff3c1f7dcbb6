//! Scripts as the Rust source of a test.

use core::any::type_name;
use core::fmt::{self, Debug};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::{String, ToString};
use std::vec::Vec;

use super::calls::is_a_mode;
use super::{MatchScript, Mode, Script, Step};
use crate::input::Input;
use crate::versus::Side;
use crate::{Cell, Edit, Rules, Tetris};

/// A test that builds the script and checks it, with a picture of how it ends.
impl<M: Mode> Debug for Script<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = script_source("script", self) + &ending("The game", || self.game());
        write_test(f, &code, "check_all")
    }
}

/// A test that builds the script and checks it, with pictures of how it ends.
impl Debug for MatchScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([left, right], messiness) = (&self.players, self.messiness);
        let mut code = script_source("left", left) + &script_source("right", right);
        code += &format!("let script = MatchScript::new([left, right], {messiness});\n");
        for side in Side::BOTH {
            let game = || self.play_out().player(side).game.clone();
            code += &ending(&format!("{side:?}"), game);
        }
        write_test(f, &code, "check_match")
    }
}

/// The statements that make a script, and call it `name`.
fn script_source<M: Mode>(name: &str, script: &Script<M>) -> String {
    let (words, handling, seed) = (script.rules.to_string(), script.handling, script.seed);
    let mut code = match script.rules_name {
        Some(expression) => format!("let rules = {expression}; // {words}\n"),
        None if words.parse::<Rules>().is_ok() => {
            format!("let rules = {words:?}.parse().unwrap();\n")
        }
        None => format!(
            "let tables = []; // Name your own tables here.\n\
             let rules = Rules::parse_with_tables({words:?}, &tables).unwrap();\n"
        ),
    };
    code += &format!("let handling = \"{handling}\".parse().unwrap();\n");
    code += &format!("let {name} = Script::new(rules, handling, {seed})");
    if is_a_mode::<M>() {
        code += &format!("\n    .with_mode::<{}>()", without_paths(type_name::<M>()));
    }
    if !script.stack.trim().is_empty() {
        let rows = script.stack.trim().replace('\n', "\n        ");
        code += &format!("\n    .with_stack(\"\n        {rows}\")");
    }
    for run in script.steps.chunk_by(PartialEq::eq) {
        code += &match run.len() {
            1 => format!("\n    .then({})", step_source(run[0])),
            times => format!("\n    .repeat({times}, {})", step_source(run[0])),
        };
    }
    code + ";\n"
}

/// A comment that shows the game.
fn ending(subject: &str, play: impl FnOnce() -> Tetris) -> String {
    // The failure that is being reported may be a panic in this very game.
    let Ok(game) = catch_unwind(AssertUnwindSafe(play)) else {
        return "// Playing it panics.\n".into();
    };
    let (blocks, lines) = (game.blocks_locked(), game.lines());
    let (level, score) = (game.level(), game.score());
    let cause = (game.game_over()).map_or(String::new(), |cause| format!(" ({cause})"));
    // Each stretch of empty rows is drawn as one.
    let picture = game.to_string();
    let mut rows: Vec<&str> = picture.lines().collect();
    rows.dedup_by(|row, above| row == above && row.bytes().all(|cell| cell == b'.'));
    let counts = format!("blocks: {blocks}, lines: {lines}, level: {level}, score: {score}");
    format!(
        "// {subject} ends with {counts}{cause}\n// {}\n",
        rows.join("\n// ")
    )
}

/// Wraps `code`, which makes a `script`, in a test that has the `use` lines that it needs.
fn write_test(f: &mut fmt::Formatter<'_>, code: &str, check: &str) -> fmt::Result {
    const AT_THE_ROOT: &str = "Action Block BlockState BlockType Cell Edit Rules Spin";
    const NAMES: [(&str, &str); 3] = [
        ("blockfall::input", "Input"),
        ("blockfall::testing", "MatchScript Script Step"),
        ("blockfall", AT_THE_ROOT),
    ];
    let paths = code.split([' ', '(', '\n']);
    let roots: Vec<&str> = paths.filter_map(|path| path.split("::").next()).collect();
    writeln!(f, "\n#[test]\nfn shrunk_failure() {{")?;
    for (module, names) in NAMES {
        let used = Vec::from_iter(names.split(' ').filter(|name| roots.contains(name)));
        match used[..] {
            [] => {}
            [name] => writeln!(f, "    use {module}::{name};")?,
            _ => writeln!(f, "    use {module}::{{{}}};", used.join(", "))?,
        }
    }
    writeln!(f)?;
    (code.lines()).try_for_each(|line| writeln!(f, "    {line}"))?;
    writeln!(
        f,
        "    blockfall::testing::{check}(&script).unwrap(); // Or your own property.\n}}"
    )
}

fn step_source(step: Step) -> String {
    match step {
        Step::Wait(nanos) => format!("Step::Wait({})", in_thousands(nanos)),
        Step::Input(input) => format!("Step::Input(Input::{})", input_source(input)),
        _ => format!("Step::{step:?}"),
    }
}

fn input_source(input: Input) -> String {
    match input {
        Input::Press(button) => format!("Press(Action::{button:?})"),
        Input::Release(button) => format!("Release(Action::{button:?})"),
        Input::Tap(button) => format!("Tap(Action::{button:?})"),
        Input::Place(block, spin) => format!(
            "Place(Block::new(BlockType::{}, BlockState::{:?}, {}, {}), Spin::{spin:?})",
            block.kind, block.state, block.row, block.col
        ),
        Input::Edit(Edit::SetCell { x, y, cell }) => {
            let cell = match cell {
                Cell::Locked(kind) => format!("Locked(BlockType::{kind})"),
                Cell::Garbage => "Garbage".into(),
                _ => "Empty".into(),
            };
            format!("Edit(Edit::SetCell {{ x: {x}, y: {y}, cell: Cell::{cell} }})")
        }
        Input::Edit(edit) => format!("Edit(Edit::{edit:?})"),
        Input::Garbage { .. } | Input::Restart | Input::Command(_) => format!("{input:?}"),
    }
}

fn in_thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{}_{:03}", in_thousands(thousands), number % 1000),
    }
}

/// `modes::Bomb<core::time::Duration>` is `Bomb<Duration>`, as it is written beside its test.
fn without_paths(type_name: &str) -> String {
    let paths = type_name.split_inclusive(['<', ',', ' ', '(']);
    paths.filter_map(|path| path.rsplit("::").next()).collect()
}
