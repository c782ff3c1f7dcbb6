//! What scripts are made of. A passage is a stretch of steps with one theme, and each script has
//! its own mix of themes, so that some go far in one direction.

use core::iter::repeat_n;
use std::vec::Vec;

use super::Step;
use super::dice::Dice;
use crate::input::Input;
use crate::{Action, Size};

#[derive(Clone, Copy)]
enum Theme {
    Survival,
    Buttons,
    /// Play with pauses, so that the clock gets somewhere.
    Leisure,
    /// Hard drops, toward the top.
    Haste,
    Combo,
    BackToBack,
    PerfectClears,
    Attacks,
    /// As much garbage as there is room for.
    Flood,
    /// Any step at all, with edits and changes of level.
    Disorder,
}

/// The themes of one script, each as often as it is likely.
pub(super) struct Mix {
    themes: Vec<Theme>,
    size: Size,
    /// A long one lets blocks pile up at a high level.
    longest_pause_millis: u64,
}

impl Mix {
    pub fn new(size: Size, has_staging: bool, has_garbage: bool, dice: &mut Dice) -> Self {
        let mut themes = vec![Theme::Survival];
        // Most games are spared what can kill them, and live long.
        for (theme, weight, is_allowed) in [
            (Theme::Survival, 4, true),
            (Theme::Buttons, 3, true),
            (Theme::Leisure, 2, true),
            (Theme::Haste, 1, dice.one_in(3)),
            (Theme::Combo, 3, has_staging),
            (Theme::BackToBack, 3, has_staging),
            (Theme::PerfectClears, 2, has_staging),
            (Theme::Attacks, 2, has_garbage),
            (Theme::Flood, 1, has_garbage && dice.one_in(3)),
        ] {
            if is_allowed {
                themes.extend(repeat_n(theme, weight * dice.pick(&[0, 1, 1, 4])));
            }
        }
        Self {
            themes,
            size,
            longest_pause_millis: dice.pick(&[700, 1_000, 3_700, 10_000]),
        }
    }

    /// The mix of short scripts.
    pub fn crowded(size: Size) -> Self {
        Self {
            themes: vec![Theme::Disorder],
            size,
            longest_pause_millis: 0,
        }
    }

    pub fn add_passage(&self, steps: &mut Vec<Step>, dice: &mut Dice) {
        let count: usize = dice.pick(&[1, 2, 3, 5, 8, 13, 21]);
        match dice.pick(&self.themes) {
            Theme::Survival => steps.extend(repeat_n(Step::Play, count)),
            Theme::Buttons => add_buttons(steps, count, dice),
            Theme::Leisure => {
                let longest = self.longest_pause_millis;
                let pause = Step::Wait(dice.pick(&[100, 450, longest, longest]) * 1_000_000);
                steps.extend([pause, Step::Play].repeat(count));
            }
            Theme::Haste => {
                let drop = Step::Input(Input::Tap(Action::HardDrop));
                steps.extend(repeat_n(drop, count.min(5)));
            }
            Theme::Combo => {
                steps.extend((0..count).map(|_| Step::Clear(dice.pick(&[1, 1, 2, 3, 4]))));
            }
            Theme::BackToBack => {
                for _ in 0..count {
                    let spin = Step::SpinClear(dice.pick(&[1, 2, 3]));
                    steps.push(dice.pick(&[spin, Step::Clear(4)]));
                    steps.extend(dice.one_in(4).then_some(Step::Play));
                }
            }
            Theme::PerfectClears => {
                let lines = (0..count.min(3)).map(|_| dice.pick(&[1, 2, 3, 4, 4]));
                steps.extend(lines.map(Step::PerfectClear));
            }
            Theme::Attacks => {
                for _ in 0..count.min(10) {
                    steps.push(self.attack(2, dice));
                    steps.extend(dice.one_in(2).then_some(Step::Play));
                }
            }
            Theme::Disorder => steps.extend((0..count).map(|_| self.any_step(dice))),
            Theme::Flood => {
                steps.push(self.attack(self.size.visible_rows() - 3, dice));
                steps.extend(repeat_n(Step::Play, count));
            }
        }
    }

    fn any_step(&self, dice: &mut Dice) -> Step {
        let hole = dice.below(self.size.width().into()) as u8;
        match dice.below(64) {
            0..26 => Step::Input(dice.input(self.size)),
            26..48 => dice.pause(),
            48 => Step::RaiseGarbage(1 + dice.below(2), hole),
            49 => Step::SetLevel(dice.pick(&[0, 1, 19, 499, 998])),
            50 => Step::Revive,
            _ => Step::Bot,
        }
    }

    fn attack(&self, most_rows: u8, dice: &mut Dice) -> Step {
        Step::Input(Input::Garbage {
            rows: 1 + dice.below(most_rows.into()),
            hole: dice.below(self.size.width().into()) as u8,
        })
    }
}

/// Random presses and pauses. Mostly the buttons are let go afterwards.
fn add_buttons(steps: &mut Vec<Step>, count: usize, dice: &mut Dice) {
    let mut releases: Vec<Step> = Vec::new();
    for _ in 0..count {
        let button = dice.pick(Action::ALL);
        steps.push(match dice.below(16) {
            0..3 => Step::Input(Input::Tap(button)),
            3..6 => {
                releases.push(Step::Input(Input::Release(button)));
                Step::Input(Input::Press(button))
            }
            6 => Step::Input(Input::Release(button)),
            7 => Step::Input(Input::Tap(Action::Hold)),
            _ => dice.pause(),
        });
    }
    if !dice.one_in(4) {
        steps.append(&mut releases);
    }
    steps.push(Step::Play);
}
