use crate::rules::{Clear, Rules, Spin};

/// The counters of a game. They all saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub blocks: u32,
    pub clears_in_a_row: u16,
    pub last_clear_was_difficult: bool,
}

impl Tally {
    pub const fn new(rules: &Rules) -> Self {
        Self {
            score: 0,
            lines: 0,
            level: rules.start_level,
            blocks: 0,
            clears_in_a_row: 0,
            last_clear_was_difficult: false,
        }
    }

    #[inline]
    pub fn add_drop(&mut self, rows: u8, points_per_row: u8) {
        self.add_points((u32::from(rows) * u32::from(points_per_row)).into());
    }

    /// Counts a lock, and returns what it was and what it scored.
    #[inline]
    pub fn add_lock(
        &mut self,
        rules: &Rules,
        lines: u8,
        spin: Spin,
        perfect: bool,
    ) -> (Clear, u64) {
        self.blocks = self.blocks.saturating_add(1);
        let level_before = self.level;
        let mut clear = Clear::new(lines.into(), spin).with_perfect_clear(perfect);
        if lines == 0 {
            self.clears_in_a_row = 0;
        } else {
            clear = clear
                .with_back_to_back(self.last_clear_was_difficult)
                .with_combo(self.clears_in_a_row.into());
            self.last_clear_was_difficult = clear.is_difficult();
            self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
            self.lines = self.lines.saturating_add(lines.into());
            self.level = rules.level_at(self.lines);
        }
        let points = rules.scoring.points(clear, level_before, self.level);
        self.add_points(points);
        (clear, points)
    }

    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }
}
