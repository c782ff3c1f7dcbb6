//! Scripts as the Rust source of a test.

use core::any::type_name;
use core::fmt::{self, Debug, Display, Write};
use std::format;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::{String, ToString};
use std::vec::Vec;

use super::mode::is_a_mode;
use super::script::with_field;
use super::{MatchScript, Mode, Script, Step};
use crate::rules::text::Settings;
use crate::versus::Side;
use crate::{Rules, Tetris};

/// A test that builds the script and checks it, with a picture of how it ends.
impl<M: Mode> Debug for Script<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut code = String::new();
        write_script(&mut code, "script", self)?;
        write_ending(&mut code, "The game", || self.game())?;
        write_test(f, &code, "check_all")
    }
}

/// A test that builds the script and checks it, with pictures of how it ends.
impl Debug for MatchScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut code = String::new();
        write_script(&mut code, "left", &self.players[0])?;
        write_script(&mut code, "right", &self.players[1])?;
        let messiness = self.messiness;
        writeln!(
            code,
            "let script = MatchScript::new([left, right], {messiness});"
        )?;
        for side in Side::BOTH {
            let game = || self.play_out().player(side).game.clone();
            write_ending(&mut code, &format!("{side:?}"), game)?;
        }
        write_test(f, &code, "check_match")
    }
}

fn write_script<M: Mode>(code: &mut String, name: &str, script: &Script<M>) -> fmt::Result {
    let words = script.rules.to_string();
    match script.rules_name {
        Some(expression) => writeln!(code, "let rules = {expression}; // {words}")?,
        None if words.parse::<Rules>().is_ok() => {
            writeln!(code, "let rules = {words:?}.parse().unwrap();")?;
        }
        None => {
            writeln!(code, "let tables = []; // Name your own tables here.")?;
            writeln!(
                code,
                "let rules = Rules::parse_with_tables({words:?}, &tables).unwrap();"
            )?;
        }
    }
    writeln!(
        code,
        "let handling = \"{}\".parse().unwrap();",
        script.handling
    )?;
    write!(
        code,
        "let {name} = Script::new(rules, handling, {})",
        script.seed
    )?;
    if is_a_mode::<M>() {
        write!(
            code,
            "\n    .with_mode::<{}>()",
            without_paths(type_name::<M>())
        )?;
    }
    if !script.stack.trim().is_empty() {
        let rows = script.stack.trim().replace('\n', "\n        ");
        write!(code, "\n    .with_stack(\"\n        {rows}\")")?;
    }
    for run in script.steps.chunk_by(PartialEq::eq) {
        match run.len() {
            1 => write!(code, "\n    .then({})", Expression(run[0]))?,
            times => write!(code, "\n    .repeat({times}, {})", Expression(run[0]))?,
        }
    }
    writeln!(code, ";")
}

fn write_ending(code: &mut String, subject: &str, play: impl FnOnce() -> Tetris) -> fmt::Result {
    // The failure that is being reported may be a panic in this very game.
    let Ok(game) = catch_unwind(AssertUnwindSafe(play)) else {
        return writeln!(code, "// Playing it panics.");
    };
    write!(
        code,
        "// {subject} ends with blocks: {}, lines: {}, level: {}, score: {}",
        game.blocks_locked(),
        game.lines(),
        game.level(),
        game.score()
    )?;
    match game.game_over() {
        Some(cause) => writeln!(code, " ({cause})")?,
        None => writeln!(code)?,
    }
    // Each stretch of empty rows is drawn as one.
    let picture = game.to_string();
    let mut rows: Vec<&str> = picture.lines().collect();
    rows.dedup_by(|row, above| row == above && row.bytes().all(|cell| cell == b'.'));
    rows.iter().try_for_each(|row| writeln!(code, "// {row}"))
}

/// Wraps `code`, which makes a `script`, in a test that has the `use` lines that it needs.
fn write_test(f: &mut fmt::Formatter<'_>, code: &str, check: &str) -> fmt::Result {
    const NAMES: [(&str, &str); 3] = [
        ("blockfall::input", "Input"),
        ("blockfall::testing", "MatchScript Script Step"),
        (
            "blockfall",
            "Action Block BlockState BlockType Cell Edit Rules Spin",
        ),
    ];
    let paths = code.split([' ', '(', '\n']);
    let roots: Vec<&str> = paths.filter_map(|path| path.split("::").next()).collect();
    writeln!(f, "\n#[test]\nfn shrunk_failure() {{")?;
    for (module, names) in NAMES {
        let used: Vec<&str> = names
            .split(' ')
            .filter(|name| roots.contains(name))
            .collect();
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

struct Expression(Step);

impl Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// In a step's `Debug` form, what comes before a variant, and the enum that it is of.
        const ENUMS: [(&str, &str); 10] = [
            ("Input(", "Input"),
            ("Press(", "Action"),
            ("Release(", "Action"),
            ("Tap(", "Action"),
            ("Edit(", "Edit"),
            ("cell: ", "Cell"),
            ("Locked(", "BlockType"),
            ("kind: ", "BlockType"),
            ("state: ", "BlockState"),
            (" }, ", "Spin"),
        ];
        if let Step::Wait(nanos) = self.0 {
            return write!(f, "Step::Wait({})", in_thousands(nanos));
        }
        let qualified = (ENUMS.iter()).fold(format!("{:?}", self.0), |text, (before, name)| {
            text.replace(before, &format!("{before}{name}::"))
        });
        write!(f, "Step::{qualified}")?;

        // A setting's stored number says nothing to a reader.
        let Step::SetRule(name, number) = self.0 else {
            return Ok(());
        };
        let setting = Rules::ALL.iter().find(|setting| setting.name == name);
        if let Some((setting, rules)) = setting.zip(with_field(Rules::CLASSIC, name, number)) {
            f.write_str(" /* ")?;
            (setting.write)(&rules, &Rules::CLASSIC, &[], f)?;
            f.write_str(" */")?;
        }
        Ok(())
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
