use crate::rules::{Clear, Formula, Goal, Grade, Levels, Rules, Streak};
use crate::stored::fields::{NamedFields, named_fields};

named_fields! {
    /// The counters of a game. They all saturate.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Tally {
        pub score: u64 = 0,
        pub lines: u32 = 0,
        pub level: u32 = 0,
        pub blocks: u32 = 0,
        /// The rows that were sent in the opener phase.
        pub opener_sent: u32 = 0,
        /// For TGM's score: see [`Streak`].
        pub extra_lines: u16 = 0,
        /// How many of the three tests for TGM's best grade were passed.
        pub checkpoints: u8 = 0,
        /// Toward a [`Goal::GarbageLines`].
        pub garbage_lines: u32 = 0,
        /// The rows that wait in an inbox for room in the garbage queue, and those of them that have
        /// been cancelled since it last delivered.
        pub backlog: u32 = 0,
        pub cancelled_backlog: u32 = 0,
    }
}

impl Tally {
    pub const fn new(rules: &Rules) -> Self {
        Self {
            level: rules.start_level,
            ..Self::BLANK
        }
    }

    #[inline]
    pub fn add_points(&mut self, points: u64, rules: &Rules) {
        self.score = rules.scoring.add(self.score, points);
    }

    /// Counts a lock, and returns what its clear scored.
    #[inline(always)]
    pub fn add_lock(&mut self, clear: Clear, soft_drop: u8, clock: u64, rules: &Rules) -> u64 {
        let (lines_before, level_before) = (self.lines, self.level);
        self.blocks = self.blocks.saturating_add(1);
        if clear.lines() > 0 {
            self.lines = self.lines.saturating_add(clear.lines());
            self.level = rules.level_after_clear(level_before, lines_before, self.lines);
        }
        let is_in_a_combo = clear.combo() > 0;
        let extra_lines = if is_in_a_combo { self.extra_lines } else { 0 };
        let streak = Streak {
            extra_lines,
            soft_drop,
        };
        let points = (rules.scoring).points_in(streak, clear, level_before, self.level);
        if soft_drop > 0 {
            self.score = rules.scoring.add_soft_drop(self.score, soft_drop);
        }
        if points > 0 {
            self.add_points(points, rules);
        }

        if let Some(Goal::GarbageLines(_)) = rules.goal {
            self.garbage_lines = self.garbage_lines.saturating_add(clear.garbage_lines());
        }
        if rules.scoring.formula == Formula::Tgm {
            self.extra_lines = extra_lines.saturating_add(clear.lines().saturating_sub(1) as u16);
        }
        let levels = [level_before, self.level];
        if rules.levels == Levels::Tgm
            && Grade::passes_checkpoint(self.checkpoints, levels, self.score, clock)
        {
            self.checkpoints += 1;
        }
        points
    }
}
