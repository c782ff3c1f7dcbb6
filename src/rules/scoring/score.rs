use crate::rules::text::{Accepted, Presets};
use crate::rules::{Clear, Spin};

/// The points for each kind of clear, and for drops.
///
/// A lock scores `(clear + back-to-back bonus + combo + perfect clear) × level`. Drops are not
/// multiplied.
///
/// ```
/// use blockfall::{Rules, Spin, rules::ScoreTable};
///
/// static LINES_ONLY: ScoreTable = ScoreTable::CLASSIC.with_clears(Spin::None, [0, 1, 2, 3, 4]);
/// let rules = Rules::CLASSIC.with_scoring(&LINES_ONLY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScoreTable {
    pub(crate) clears: [[u16; 5]; 3],
    pub(crate) back_to_back_percent: u16,
    pub(crate) combo: u16,
    /// For 1 to 4 lines, then for a back-to-back four.
    pub(crate) perfect_clears: [u16; 5],
    pub(crate) soft_drop: u8,
    pub(crate) hard_drop: u8,
    pub(crate) only_last_soft_drop: bool,
    pub(crate) multiplier: LevelMultiplier,
    pub(crate) formula: Formula,
}

/// The arithmetic of an original game that no table can express.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Table,
    Nes,
    Tgm,
}

/// What TGM's formula needs to know beside a clear.
#[derive(Clone, Copy, Default)]
pub(crate) struct Streak {
    /// The lines beyond the first of each earlier clear in the combo.
    pub extra_lines: u16,
    pub soft_drop: u8,
}

/// What a clear's points are multiplied by. It is never less than 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LevelMultiplier {
    /// The level before the clear.
    Before,
    /// One more than the level after the clear, as on the NES.
    AfterPlusOne,
    /// 1, at every level.
    One,
}

impl ScoreTable {
    /// 100, 300, 500 and 800 × level, and nothing else.
    pub const CLASSIC: Self = Self {
        clears: [[0, 100, 300, 500, 800]; 3],
        back_to_back_percent: 0,
        combo: 0,
        perfect_clears: [0; 5],
        soft_drop: 0,
        hard_drop: 0,
        only_last_soft_drop: false,
        multiplier: LevelMultiplier::Before,
        formula: Formula::Table,
    };

    /// The classic points, with spins, back-to-back, combos, perfect clears and drops.
    pub const GUIDELINE: Self = Self::CLASSIC
        .with_clears(Spin::Mini, [100, 200, 400, 500, 800])
        .with_clears(Spin::Full, [400, 800, 1200, 1600, 1600])
        .with_back_to_back_percent(50)
        .with_combo(50)
        .with_perfect_clear([800, 1200, 1800, 2000], 3200)
        .with_drops(1, 2);

    /// 40, 100, 300 and 1200 × (level + 1), and a point a row for the soft drop that ends in a lock.
    pub const NES: Self = Self {
        clears: [[0, 40, 100, 300, 1200]; 3],
        ..Self::CLASSIC
    }
    .with_drops(1, 0)
    .with_only_last_soft_drop(true)
    .with_multiplier(LevelMultiplier::AfterPlusOne);

    /// TGM's: (⌈(level + lines) / 4⌉ + soft drop) × lines × combo, and four times that for a perfect
    /// clear. The combo starts at 1, and each clear adds 2 × lines − 2. Points set on top of this
    /// table are added.
    pub const TGM: Self = Self {
        clears: [[0; 5]; 3],
        formula: Formula::Tgm,
        ..Self::CLASSIC
    };

    /// Makes points add up as on the NES cartridge, which adds those of a soft drop wrongly in decimal,
    /// and stops at 999,999. [`Rules::NES`](crate::Rules::NES) has [`NES`](Self::NES) with this.
    #[must_use]
    pub const fn with_nes_arithmetic(mut self) -> Self {
        self.formula = Formula::Nes;
        self
    }

    /// Sets the points for clearing 0 to 4 lines with this spin.
    #[must_use]
    pub const fn with_clears(mut self, spin: Spin, points: [u16; 5]) -> Self {
        self.clears[spin as usize] = points;
        self
    }

    builders! {
        /// Sets the bonus for a back-to-back clear, as a percentage of the clear's points.
        with_back_to_back_percent(percent: u16) => back_to_back_percent;
        /// Sets the points for each step of a combo.
        with_combo(points: u16) => combo;
        /// Whether only the unbroken soft drop that ends in the lock scores. A shift, a fall by gravity
        /// or [`end_soft_drop`](crate::Tetris::end_soft_drop) breaks it.
        with_only_last_soft_drop(only_last: bool) => only_last_soft_drop;
        /// Sets what a clear's points are multiplied by.
        with_multiplier(multiplier: LevelMultiplier) => multiplier;
    }

    /// Sets the bonus for emptying the board with 1 to 4 lines, and with a back-to-back four.
    #[must_use]
    pub const fn with_perfect_clear(mut self, points: [u16; 4], back_to_back_four: u16) -> Self {
        let [one, two, three, four] = points;
        self.perfect_clears = [one, two, three, four, back_to_back_four];
        self
    }

    /// Sets the points for each row of a soft and of a hard drop.
    #[must_use]
    pub const fn with_drops(mut self, soft: u8, hard: u8) -> Self {
        self.soft_drop = soft;
        self.hard_drop = hard;
        self
    }

    /// The points for `clear`, given the level before and after it. Under [`TGM`](Self::TGM) they
    /// are those for the first clear of a combo, with no soft drop.
    #[inline]
    pub fn points(&self, clear: Clear, level_before: u32, level_after: u32) -> u64 {
        self.points_in(Streak::default(), clear, level_before, level_after)
    }

    /// Whether soft drops score at the lock, not row by row.
    #[inline]
    pub(crate) fn scores_soft_drop_at_lock(&self) -> bool {
        self.only_last_soft_drop || self.formula == Formula::Tgm
    }

    /// The score after these rows of soft drop.
    #[inline]
    pub(crate) fn add_soft_drop(&self, score: u64, rows: u8) -> u64 {
        let points = u32::from(rows) * u32::from(self.soft_drop);
        match self.formula {
            Formula::Nes if points > 0 && score <= NES_LIMIT => {
                add_in_binary(score as u32, points).min(NES_LIMIT)
            }
            _ => self.add(score, points.into()),
        }
    }

    /// The score after these points.
    #[inline]
    pub(crate) fn add(&self, score: u64, points: u64) -> u64 {
        let sum = score.saturating_add(points);
        match self.formula {
            Formula::Nes => sum.min(score.max(NES_LIMIT)),
            _ => sum,
        }
    }

    #[inline]
    pub(crate) fn points_in(
        &self,
        streak: Streak,
        clear: Clear,
        level_before: u32,
        level_after: u32,
    ) -> u64 {
        let mut points = u32::from(self.clears[clear.spin as usize][clear.column()]);
        if clear.back_to_back {
            points += points * u32::from(self.back_to_back_percent) / 100;
        }
        if clear.perfect {
            let is_chained_four = clear.back_to_back && clear.lines >= 4;
            let index = clear.column().saturating_sub(1) + usize::from(is_chained_four);
            points += u32::from(self.perfect_clears[index]);
        }
        points = points.saturating_add(u32::from(self.combo) * clear.combo.min(u16::MAX.into()));
        let multiplier = match self.multiplier {
            LevelMultiplier::Before => level_before.max(1),
            LevelMultiplier::AfterPlusOne => level_after.saturating_add(1),
            LevelMultiplier::One => 1,
        };
        let points = u64::from(points) * u64::from(multiplier);
        match self.formula {
            Formula::Tgm => points.saturating_add(tgm_points(streak, clear, level_before)),
            _ => points,
        }
    }
}

impl Presets for ScoreTable {
    const BUILT_IN: &'static [&'static Self] = &[
        &Self::CLASSIC,
        &Self::GUIDELINE,
        &Self::NES,
        &Self::NES.with_nes_arithmetic(),
        &Self::TGM,
    ];
    const BUILT_IN_NAMES: Accepted = &["classic", "guideline", "nes", "nes_exact", "tgm"];
}

const NES_LIMIT: u64 = 999_999;

/// The cartridge adds soft drop points to the last two digits as if those were binary, and then
/// mends only some of the damage: 18 points on 0 give 12.
fn add_in_binary(score: u32, points: u32) -> u64 {
    let last_two = score % 100;
    let sum = 16 * (last_two / 10) + last_two % 10 + points;
    let mended = 10 * (sum / 16) + sum % 16;
    let lost_units = if mended >= 100 { mended % 10 } else { 0 };
    (score - last_two + mended - lost_units).into()
}

fn tgm_points(streak: Streak, clear: Clear, level: u32) -> u64 {
    let lines: u32 = clear.lines().min(4);
    let base = level.saturating_add(lines).div_ceil(4) + u32::from(streak.soft_drop);
    let combo = 1 + 2 * (u32::from(streak.extra_lines) + lines.saturating_sub(1));
    u64::from(base) * u64::from(lines * combo * if clear.perfect { 4 } else { 1 })
}
