use core::fmt;
use core::time::Duration;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::settings::{HANDLING_PRESETS, RULE_PRESETS};
use crate::bot::Bot;
use crate::input::{Handling, Input, Session};
use crate::record::{Numbers, Record};
use crate::search::Placements;
use crate::{Action, Event, Rules, Spin, Tetris};

/// A whole game as data: how it starts, and all that is done to it.
///
/// Its `Debug` form is the Rust that builds it again, with a picture of how it ends:
///
/// ```
/// use blockfall::input::{Handling, Input};
/// use blockfall::testing::{Script, Step};
/// use blockfall::{Action, Rules};
///
/// let script = Script::new(Rules::GUIDELINE, Handling::MODERN, 3)
///     .with_stack("###....###\n")
///     .then(Step::Input(Input::Tap(Action::HardDrop)));
/// assert_eq!(script.game().blocks_locked(), 1);
/// ```
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script {
    /// The rules at the start.
    pub rules: Rules,
    /// The driver's settings.
    pub handling: Handling,
    /// The game's seed.
    pub seed: u64,
    /// The stack at the start, as a picture.
    pub stack: String,
    /// What is done, in order.
    pub steps: Vec<Step>,
}

/// One thing that is done to a game. One that the game refuses does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// [`Session::apply`].
    Input(Input),
    /// This many nanoseconds pass.
    Wait(u64),
    /// Time passes exactly until the next thing happens.
    WaitUntilDue,
    /// The block is moved down until it rests.
    Land,
    /// The [`Bot`] plays a block, so that lines clear.
    Bot,
    /// The block, or the one that hold brings in, is placed with the best spin that there is. With
    /// none, nothing happens.
    Spin,
    /// [`Tetris::raise_garbage`], with the rows and the hole.
    RaiseGarbage(u32, u8),
    /// [`Tetris::set_level`].
    SetLevel(u32),
    /// [`Tetris::set_rules`], with one setting changed as in [`Script::with_rule`].
    SetRule(&'static str, u64),
    /// [`Tetris::revive`].
    Revive,
}

impl Step {
    /// Does it to `session`, and passes each [`Event`] to `on_event`.
    #[inline]
    pub fn run(self, session: &mut Session, on_event: &mut dyn FnMut(Event)) {
        let game = &mut session.game;
        match self {
            Self::Input(input) => _ = session.apply_with(input, on_event),
            Self::Wait(nanos) => session.update_with(Duration::from_nanos(nanos), on_event),
            Self::WaitUntilDue => {
                session.update_with(session.time_until_next().unwrap_or_default(), on_event)
            }
            Self::Land => {
                let rows = game
                    .block()
                    .zip(game.ghost())
                    .map_or(0, |(block, ghost)| ghost.row - block.row);
                (0..rows).for_each(|_| _ = game.apply_with(Action::MoveDown, &mut *on_event));
            }
            Self::Bot => _ = Bot::default().play_block_with(game, on_event),
            Self::Spin => {
                let starts = game.block().into_iter().chain(game.block_after_hold());
                let best_from = |start| {
                    let placements = Placements::new(game.board(), start, game.rules());
                    placements
                        .with_spins()
                        .map(|(block, spin)| (spin, block))
                        .max()
                };
                if let Some((spin @ (Spin::Mini | Spin::Full), block)) =
                    starts.filter_map(best_from).max()
                {
                    _ = game.place_with(block, spin, on_event);
                }
            }
            Self::RaiseGarbage(rows, hole) => _ = game.raise_garbage_with(rows, hole, on_event),
            Self::SetLevel(level) => game.set_level(level),
            Self::SetRule(name, number) => {
                _ = with_field(*game.rules(), name, number).map(|rules| game.set_rules(rules))
            }
            Self::Revive => _ = game.revive(),
        }
    }
}

impl Script {
    /// A game on an empty board, with no steps.
    #[must_use]
    pub const fn new(rules: Rules, handling: Handling, seed: u64) -> Self {
        Self {
            rules,
            handling,
            seed,
            stack: String::new(),
            steps: Vec::new(),
        }
    }

    /// Changes one of the rules, by the name and the number that saves and replays have for it.
    ///
    /// # Panics
    /// If there is no such setting or value.
    #[must_use]
    pub fn with_rule(mut self, name: &str, number: u64) -> Self {
        let rules = with_field(self.rules, name, number).and_then(|rules| rules.checked().ok());
        self.rules = rules.unwrap_or_else(|| panic!("the rules have no {name} of {number}"));
        self
    }

    /// The same for the handling.
    ///
    /// # Panics
    /// If there is no such setting or value.
    #[must_use]
    pub fn with_handling(mut self, name: &str, number: u64) -> Self {
        self.handling = with_field(self.handling, name, number)
            .unwrap_or_else(|| panic!("a handling has no {name} of {number}"));
        self
    }

    /// Sets the stack at the start.
    #[must_use]
    pub fn with_stack(mut self, picture: &str) -> Self {
        self.stack = picture.to_string();
        self
    }

    /// Adds a step.
    #[must_use]
    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// The game and its driver before the first step.
    ///
    /// # Panics
    /// If the stack is not a picture that fits the rules.
    #[must_use]
    pub fn start(&self) -> Session {
        let mut game = Tetris::with_rules_and_seed(self.rules, self.seed);
        game.load_stack(&self.stack)
            .unwrap_or_else(|error| panic!("the script's stack: {error}"));
        Session::new(game, self.handling)
    }

    /// The game after the last step.
    #[inline]
    #[must_use]
    pub fn game(&self) -> Tetris {
        self.game_with(|_| {})
    }

    /// [`game`](Self::game), with each [`Event`] on the way passed to `on_event`.
    pub fn game_with(&self, mut on_event: impl FnMut(Event)) -> Tetris {
        let mut session = self.start();
        self.steps
            .iter()
            .for_each(|step| step.run(&mut session, &mut on_event));
        session.game
    }
}

pub(super) fn with_field<T: Record>(record: T, name: &str, number: u64) -> Option<T> {
    let mut numbers = Numbers::of(&record);
    *numbers.named::<T>(name)? = number;
    record.with_numbers(&numbers).ok()
}

/// The fields in which `to` differs from `from`, with their numbers in `to`.
pub(super) fn differences<T: Record>(from: &T, to: &T) -> Vec<(&'static str, u64)> {
    let fields = T::NAMES
        .iter()
        .zip(from.numbers(true).zip(to.numbers(true)));
    fields
        .filter(|(_, (old, new))| old != new)
        .map(|(&name, (_, new))| (name, new))
        .collect()
}

pub(super) fn nearest<T: Record>(presets: &[(&'static str, T)], settings: &T) -> (&'static str, T) {
    let nearest = presets
        .iter()
        .min_by_key(|preset| differences(&preset.1, settings).len());
    *nearest.expect("there are presets")
}

impl fmt::Debug for Script {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules_name, rules) = nearest(&RULE_PRESETS, &self.rules);
        let (handling_name, handling) = nearest(&HANDLING_PRESETS, &self.handling);
        let mut changes = differences(&rules, &self.rules);
        if changes
            .iter()
            .all(|&(name, number)| with_field(rules, name, number).is_some())
        {
            write!(f, "\nScript::new(Rules::{rules_name}")?;
        } else {
            // They have a table that is not built in, and so can't be written out.
            changes.clear();
            write!(f, "\nScript::new(your_rules")?;
        }
        write!(f, ", Handling::{handling_name}, {})", self.seed)?;
        for (method, changes) in [
            ("with_rule", changes),
            ("with_handling", differences(&handling, &self.handling)),
        ] {
            changes
                .iter()
                .try_for_each(|(name, number)| write!(f, "\n    .{method}({name:?}, {number})"))?;
        }
        if !self.stack.is_empty() {
            write!(
                f,
                "\n    .with_stack(\"\n        {}\")",
                self.stack.trim().replace('\n', "\n        ")
            )?;
        }
        self.steps
            .iter()
            .try_for_each(|&step| write!(f, "\n    .then(Step::{})", as_rust(step)))?;

        // The failure that is being reported may be a panic in this very game.
        let Ok(game) = std::panic::catch_unwind(|| self.game()) else {
            return writeln!(f, "\n// Playing it panics.");
        };
        writeln!(
            f,
            "\n// It ends with {} blocks locked and {} lines cleared:",
            game.blocks_locked(),
            game.lines()
        )?;
        let picture = game.to_string();
        let mut rows = picture
            .lines()
            .skip_while(|row| row.bytes().all(|cell| cell == b'.'));
        rows.try_for_each(|row| writeln!(f, "// {row}"))
    }
}

/// A step's `Debug` form, with the enum's name before each variant.
fn as_rust(step: Step) -> String {
    const PREFIXES: [(&str, &str); 10] = [
        ("Input(", "Input::"),
        ("Press(", "Action::"),
        ("Release(", "Action::"),
        ("Tap(", "Action::"),
        ("Edit(", "Edit::"),
        ("cell: ", "Cell::"),
        ("Locked(", "BlockType::"),
        ("kind: ", "BlockType::"),
        ("state: ", "BlockState::"),
        (" }, ", "Spin::"),
    ];
    (PREFIXES.iter()).fold(format!("{step:?}"), |text, (before, name)| {
        text.replace(before, &format!("{before}{name}"))
    })
}
