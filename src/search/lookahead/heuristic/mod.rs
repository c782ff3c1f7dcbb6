//! The built-in evaluation: a weighted sum.

mod slots;
mod stack;
mod terms;

pub use terms::Term;

use super::{Evaluate, Step, Style};
use crate::piece::BlockType;
use crate::rules::{Spin, SpinRule};

type Weights = [i16; terms::EVERY_TERM.len()];

/// An evaluation that plays for attack: a weight for each [`Term`], in each [`Style`].
///
/// ```
/// use blockfall::search::lookahead::{Heuristic, Style, Term};
///
/// let timid = Heuristic::DEFAULT.with_weight(Term::Height, -500);
/// assert_eq!(timid.weight(Term::Attack), 1000);
/// let hasty = Heuristic::DEFAULT.with_weight_in(Style::Race, Term::Time, -100);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heuristic {
    by_style: [Weights; 3],
}

impl Heuristic {
    /// Weights that were tuned on games like those of the example `tune`. A later version may have
    /// better ones.
    pub const DEFAULT: Self = Self {
        by_style: terms::DEFAULT_WEIGHTS,
    };

    /// Sets what each count of `term` adds, in every style.
    #[must_use]
    pub const fn with_weight(self, term: Term, weight: i16) -> Self {
        self.with_weight_in(Style::Attack, term, weight)
            .with_weight_in(Style::Race, term, weight)
            .with_weight_in(Style::Survival, term, weight)
    }

    /// The weight in [`Style::Attack`].
    #[inline]
    #[must_use]
    pub const fn weight(&self, term: Term) -> i16 {
        self.weight_in(Style::Attack, term)
    }

    /// Sets what each count of `term` adds in one style.
    #[must_use]
    pub const fn with_weight_in(mut self, style: Style, term: Term, weight: i16) -> Self {
        self.by_style[style as usize][term as usize] = weight;
        self
    }

    /// What [`with_weight_in`](Self::with_weight_in) sets.
    #[inline]
    #[must_use]
    pub const fn weight_in(&self, style: Style, term: Term) -> i16 {
        self.by_style[style as usize][term as usize]
    }
}

impl Default for Heuristic {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// With counts that the rules don't limit kept to this, no sum overflows.
const LARGEST_COUNT: u32 = 255;
const LONGEST_TIME: u64 = 1024;

impl Evaluate for Heuristic {
    #[inline]
    fn reward(&self, step: &Step) -> i32 {
        let (mut sum, clear) = (Sum::new(self, step), step.clear);
        if clear.lines() > 0 || step.attack > 0 {
            let attack = step.attack.min(LARGEST_COUNT);
            sum.add(Term::Attack, attack);
            sum.add(Term::EarlyAttack, attack * step.coming.len() as u32);
            sum.add(Term::Lines, clear.lines());
            sum.add(Term::PlainClear, !clear.is_difficult());
            sum.add(Term::PerfectClear, clear.is_perfect_clear());
        }
        if step.block.kind == BlockType::T && step.rules.spins != SpinRule::Off {
            let is_well_used = clear.spin() == Spin::Full && clear.lines() >= 2;
            sum.add(Term::WastedT, !is_well_used);
        }
        if step.style != Style::Attack {
            count_timed_lock(step, &mut sum);
        }
        sum.total
    }

    #[inline]
    fn value(&self, step: &Step) -> i32 {
        let (mut sum, position) = (Sum::new(self, step), step.position);
        let chain = u32::from(position.back_to_back());
        sum.add(Term::BackToBack, chain > 0);
        let surge = step.rules.attack.surge_rows(position.back_to_back());
        sum.add(Term::Surge, surge.min(LARGEST_COUNT));
        let combo = u32::from(position.clears_in_a_row());
        sum.add(Term::Combo, combo.min(LARGEST_COUNT));
        sum.add(Term::HeldT, position.held() == Some(BlockType::T));
        sum.add(Term::HeldI, position.held() == Some(BlockType::I));

        let board = position.board();
        let garbage = step.garbage.min(board.total_rows().into());
        let height = u32::from(board.stack_height());
        let visible = u32::from(step.rules.size.visible_rows());
        let square_over = |rows: u32| (height + garbage).saturating_sub(rows).pow(2);
        sum.add(Term::Garbage, garbage);
        sum.add(Term::Height, height);
        sum.add(Term::HighStack, square_over(visible / 2));
        sum.add(Term::Danger, square_over(visible * 3 / 4));

        if step.style != Style::Attack {
            let (floor, middle) = stack::floor_and_middle(board);
            sum.add(Term::Floor, floor);
            let over_half = (u32::from(middle) + garbage).saturating_sub(visible / 2);
            sum.add(Term::HighMiddle, over_half.pow(2));
        }
        if step.style == Style::Survival {
            stack::count_uphill(board, &mut sum);
        }
        let filled = match (step.rules.spins, step.style) {
            (SpinRule::Off, _) | (_, Style::Survival) => None,
            _ => slots::count_and_fill(step, &mut sum),
        };
        stack::count(filled.as_ref().unwrap_or(board), &mut sum);
        sum.total
    }
}

#[inline]
fn count_timed_lock(step: &Step, sum: &mut Sum) {
    let board = step.position.board();
    let time = (step.time.saturating_mul(32).checked_div(step.usual_time)).unwrap_or(0);
    let time = time.min(LONGEST_TIME) as u32;
    let height = u32::from(board.stack_height()) + step.garbage.min(board.total_rows().into());
    let over_half = height.saturating_sub(u32::from(step.rules.size.visible_rows()) / 2);
    sum.add(Term::Time, time);
    sum.add(Term::Exposure, time * over_half / 8);
    let floor = i32::from(board.total_rows()) - 1;
    sum.add(Term::LandingHeight, floor.abs_diff(step.block.bottom_row()));
    let clear = step.clear;
    if clear.lines() > 0 && clear.combo() > 0 {
        sum.add(Term::ComboAttack, step.attack.min(LARGEST_COUNT));
    }
    let is_spin = clear.spin() != Spin::None;
    sum.add(Term::SpinSingle, is_spin && clear.lines() == 1);
}

struct Sum<'a> {
    weights: &'a Weights,
    total: i32,
}

impl<'a> Sum<'a> {
    #[inline]
    const fn new(heuristic: &'a Heuristic, step: &Step) -> Self {
        Self {
            weights: &heuristic.by_style[step.style as usize],
            total: 0,
        }
    }

    #[inline]
    fn add(&mut self, term: Term, count: impl Into<u32>) {
        self.total += i32::from(self.weights[term as usize]) * count.into() as i32;
    }
}
