//! The built-in evaluation: a weighted sum.

mod slots;
mod stack;

use super::{Evaluate, Step, Style};
use crate::piece::BlockType;
use crate::rules::{Spin, SpinRule};

type Weights = [i16; EVERY_TERM.len()];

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
        by_style: DEFAULT_WEIGHTS,
    };

    /// Sets what each count of `term` adds, in every style.
    #[must_use]
    pub const fn with_weight(self, term: Term, weight: i16) -> Self {
        self.with_weight_in(Style::Attack, term, weight)
            .with_weight_in(Style::Race, term, weight)
            .with_weight_in(Style::Survival, term, weight)
    }

    /// The weight in [`Style::Attack`].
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
        let combo = u32::from(position.clears_in_a_row);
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

/// Declares each term with its default weights for attack, for a race and for survival.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = [$attack:literal, $race:literal, $survival:literal],)*) => {
        /// Something that a [`Heuristic`] counts.
        ///
        /// A *slot* is a place under an overhang where a T can spin. The stack is measured as it will
        /// be once the slots are filled, so that they don't count as holes. The *well* is the
        /// lowest column, and is left out of the steps and pits. [`Style::Survival`] sees no slots.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Term {
            $($(#[$doc])* $name,)*
        }

        const EVERY_TERM: &[Term] = &[$(Term::$name),*];

        const DEFAULT_WEIGHTS: [Weights; 3] = [[$($attack),*], [$($race),*], [$($survival),*]];
    };
}

terms! {
    /// Rows of attack. Its default weight for attack and for a race, 1,000, is the unit of the others.
    Attack = [1000, 1000, 300],
    /// Rows of attack, times the number of blocks still to come: sooner is surer.
    EarlyAttack = [28, 41, 0],
    /// Lines cleared.
    Lines = [-1065, -424, 100],
    /// A clear that is neither four lines nor a spin.
    PlainClear = [-226, -1071, 0],
    /// A perfect clear.
    PerfectClear = [20, 942, 0],
    /// A T that does not spin to clear two lines or more.
    WastedT = [-802, -640, 0],

    /// A back-to-back chain is alive.
    BackToBack = [1605, 1858, 0],
    /// The rows that breaking the back-to-back chain would send.
    Surge = [800, 800, 0],
    /// The clears in a row that a next one would follow.
    Combo = [925, 739, 0],
    /// A T is held.
    HeldT = [702, 389, 0],
    /// An I is held.
    HeldI = [179, 572, 100],

    /// Rows of pending garbage that are not cancelled.
    Garbage = [-52, 0, -100],
    /// The height of the stack.
    Height = [-109, -266, -100],
    /// The square of the rows by which the stack, with the garbage, is over half the visible field.
    HighStack = [-88, -60, -100],
    /// The square of the rows by which it is over three quarters.
    Danger = [-395, -138, -400],

    /// Empty cells with a filled cell anywhere above.
    Holes = [-231, -179, -500],
    /// Holes beside a cell that is open to the sky.
    Overhangs = [244, 44, 100],
    /// Rows with a hole.
    RowsWithHoles = [-29, -259, -800],
    /// Holes right under a filled cell.
    Roofs = [-299, -1339, -900],
    /// Filled cells with a hole anywhere below.
    Cover = [-317, -470, -80],
    /// Changes between filled and empty along the rows, beyond the two of an empty row.
    RowTransitions = [-422, -353, -280],

    /// Neighbouring columns that differ in height.
    Steps = [-14, -3, 0],
    /// Neighbouring columns that differ by two or more.
    HighSteps = [8, 7, -100],
    /// Neighbouring columns that differ by three or more.
    Cliffs = [-87, -93, -150],
    /// The sum of the differences in height between neighbouring columns.
    Bumpiness = [-41, -101, -40],
    /// Columns that are two or more below both their neighbours.
    Pits = [-139, -281, -400],
    /// Columns that are three or more below both their neighbours, and so need an I.
    DeepPits = [-144, -92, -600],

    /// Rows, up to four, that an I in the well would clear.
    WellRows = [41, 383, 0],
    /// An I in the well would clear four rows.
    FourReady = [135, 424, 0],
    /// The well is at a wall.
    WellAtWall = [-675, -235, 100],
    /// The well is one column from a wall.
    WellNearWall = [-161, -141, 0],
    /// How far the well's lower neighbour is above it, up to eight rows.
    WellDepth = [44, -11, -150],

    /// A place for a T-spin double that only lacks the overhang.
    Notch = [487, 370, 0],
    /// The lines that a T in that place would clear.
    NotchLines = [605, 235, 0],
    /// A slot for a T-spin double whose rows are not yet full.
    UnfinishedDouble = [1059, 428, 0],
    /// A slot for a T-spin triple where a T would clear under two lines.
    UnfinishedTriple = [184, 155, 0],
    /// The lines that a T in an unfinished slot would clear.
    UnfinishedLines = [778, 415, 0],
    /// A slot where a T would clear two lines.
    ReadyDouble = [2357, 2112, 0],
    /// A slot where a T would clear three lines.
    ReadyTriple = [4616, 6067, 0],
    /// Another slot, which is left after the first one's clear.
    SecondSlot = [-1403, -797, 0],
    /// With a slot, the blocks to place before a T can be, up to six. One that is not in sight is
    /// taken to come three after the known blocks.
    SlotWait = [-84, -181, 0],

    /// The [time](Step::time) that the block takes, where 32 is that of an ordinary block:
    /// four presses, the entry delay and a sixth of the clear delay.
    Time = [0, -22, 0],
    /// An eighth of that time, times the rows by which the stack, with the garbage, is over half
    /// the visible field. The other player's attacks arrive in the meantime.
    Exposure = [0, -5, 0],
    /// The rows under the lowest cell of the block that locked.
    LandingHeight = [0, -22, -200],
    /// Rows of attack from a clear that follows another. A burst is harder to answer.
    ComboAttack = [0, 184, 0],
    /// A spin that clears one line.
    SpinSingle = [0, -1142, 0],
    /// The height of the lowest column: the rows that must be dug out.
    Floor = [0, -429, 0],
    /// [`HighStack`](Self::HighStack) for the middle four columns alone, where blocks enter.
    HighMiddle = [0, -51, 0],
    /// The rows that the surface climbs on the way from the middle to each wall. Only
    /// [`Style::Survival`] counts them.
    Uphill = [0, 0, -150],
}

impl Style {
    /// The terms that have a weight in this style.
    pub const fn terms(self) -> &'static [Term] {
        match self {
            Self::Attack => const { EVERY_TERM.split_at(Term::Time as usize).0 },
            Self::Race => const { EVERY_TERM.split_at(Term::Uphill as usize).0 },
            Self::Survival => EVERY_TERM,
        }
    }
}
