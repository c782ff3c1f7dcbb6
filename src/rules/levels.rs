/// When a game that starts at a high level first rises. After that it rises at every goal of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum FirstLevelUp {
    /// After one goal, whatever the start level.
    AfterOneGoal,
    /// When a game from level 1 would: after `start` goals.
    AfterCatchingUp,
    /// After `min(start + 1, max(10, start − 5))` goals, as on the NES.
    Nes,
    /// Never: the level stays as it starts.
    Never,
}

impl FirstLevelUp {
    /// The level after this many whole goals of lines.
    #[inline]
    pub(crate) fn level(self, start: u32, goals: u32) -> u32 {
        let goals_without_rise = match self {
            Self::AfterOneGoal => 0,
            Self::AfterCatchingUp => start.saturating_sub(1),
            Self::Nes => start.min(start.saturating_sub(6).max(9)),
            Self::Never => u32::MAX,
        };
        start.saturating_add(goals.saturating_sub(goals_without_rise))
    }
}
