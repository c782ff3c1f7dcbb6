use core::fmt;
use core::num::NonZeroU16;
use core::time::Duration;

use crate::game::{Engine, sooner};
use crate::rules::nanos::{
    FRAME_NANOS, Nanos, Time, checked_nanos, duration, long_nanos, nes_frames,
};
use crate::rules::text::{
    Accepted, Setting, Settings, Tables, Value, presets, text_traits, write_time,
};
use crate::rules::{Frames, Rules, SettingError};
use crate::stored::fields::NamedFields;

settings! {
    /// How held buttons feel: the settings of an [`InputDriver`](crate::input::InputDriver).
    ///
    /// ```
    /// use blockfall::input::{Handling, SoftDrop};
    /// use core::time::Duration;
    ///
    /// let instant = Handling::RESPONSIVE
    ///     .with_arr(Duration::ZERO)?
    ///     .with_soft_drop(SoftDrop::Every(Duration::ZERO))?;
    /// # Ok::<(), blockfall::SettingError>(())
    /// ```
    ///
    /// It can be read and written in words, as [`Rules`] can:
    ///
    /// ```
    /// use blockfall::input::Handling;
    ///
    /// let handling: Handling = "modern das=7f arr=0 soft_drop=40x".parse()?;
    /// assert_eq!(handling.to_string(), "modern das=7f arr=0ms soft_drop=40x");
    /// # Ok::<(), blockfall::rules::ParseError>(())
    /// ```
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Handling {
        /// Sets the DAS: how long a direction is held before it repeats.
        das: Time = Time(167_000_000), time(with_das, das);
        /// Sets the ARR: the time between repeats. Zero goes straight to the wall.
        arr: Time = Time(33_000_000), time(with_arr, arr);
        soft_drop: SoftDrop = SoftDrop::Factor(20), checked(with_soft_drop, soft_drop);
        /// Sets which way a block goes while left and right are both held.
        both_directions: BothDirections = BothDirections::Newest, plain(with_both_directions, both_directions);
        /// Sets whether the DAS runs on during entry and clear delays and the countdown. If not, it
        /// keeps the charge that it had, even through a release and a new press.
        charging_in_delays: bool = true, plain(with_charging_in_delays, has_charging_in_delays);
        /// Sets whether a press that is blocked charges the DAS at once.
        wall_charge: bool = false, plain(with_wall_charge, has_wall_charge);
        /// Sets whether soft drop works as on the NES: it waits before its first step, needs a new
        /// press for each block, and stops all shifting while it is held.
        strict_soft_drop: bool = false, plain(with_strict_soft_drop, has_strict_soft_drop);
        /// Sets whether a hold, turns and a shift that are pressed during a delay are played, in that
        /// order, as the next block enters: IHS and IRS. The buttons need not stay down.
        buffered_input: bool = false, plain(with_buffered_input, has_buffered_input);
        /// Sets the DAS cut: how long a direction that is charged against a wall waits after a turn, or
        /// after a new block enters.
        das_cut: Time = Time::ZERO, time(with_das_cut, das_cut);
        /// Sets how long hard drop is ignored after a block locks in any other way, so that a press
        /// that comes too late does not drop the next one.
        hard_drop_guard: Time = Time::ZERO, time(with_hard_drop_guard, hard_drop_guard);
        /// Sets whether soft drop comes before a shift that is due in the same instant, so that a block
        /// with an instant soft drop falls into a gap that it would have crossed.
        soft_drop_first: bool = false, plain(with_soft_drop_first, has_soft_drop_first);
        /// Sets whose frames the driver plays. Of the other settings only the DAS and the ARR, in
        /// whole frames, and [`with_held_at_entry`](Self::with_held_at_entry) then count. Blocks fall and
        /// lock as they do in that game.
        frames: Option<Frames> = None, plain(with_frames, frames);
        /// Sets whether a turn or hold button that is merely kept down acts again on each block that enters
        /// after a lock: IRS and IHS that need no new press, and no entry delay.
        held_at_entry: bool = false, plain(with_held_at_entry, has_held_at_entry);
    }
}

presets!(Handling: MODERN RESPONSIVE NES TETRA_LEAGUE TGM);
text_traits!(Handling);

impl Settings for Handling {
    const ALL: &[Setting<Self>] = Self::IN_WORDS;
}

/// How fast a block falls while soft drop is held. It is never slower than gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SoftDrop {
    /// This many times as fast as gravity, or as the rules' [base](Rules::with_soft_drop_base) if that
    /// is faster. With neither, it is this many rows a second.
    Factor(u16),
    /// One row in this time. Zero goes straight to the stack, without locking.
    Every(Duration),
}

impl Value for SoftDrop {
    const ACCEPTED: Accepted = &["a factor from 1x to 65535x", Time::ACCEPTED[0]];

    fn read(self, text: &str, tables: Tables) -> Option<Self> {
        Some(match text.strip_suffix(['x', 'X', '×']) {
            Some(factor) => Self::Factor(NonZeroU16::get(factor.trim_end().parse().ok()?)),
            None => Self::Every(duration(Time::ZERO.read(text, tables)?.0)),
        })
    }

    fn write(self, _: Self, _: Tables, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Factor(factor) => write!(f, "{factor}x"),
            Self::Every(time) => write_time(long_nanos(time), f),
        }
    }
}

/// Which way a block goes while left and right are both held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BothDirections {
    /// The way that was pressed last. When it is released, the other resumes after the DAS.
    Newest,
    /// Right, as on the NES.
    Right,
    /// The way that was pressed last. When it is released, the other resumes with the charge that it
    /// had, as in TETR.IO.
    NewestKeepingCharge,
}

impl Handling {
    /// A DAS of 167 ms, an ARR of 33 ms, and soft drop at 20 times gravity.
    pub const MODERN: Self = Self::BLANK;

    /// For fast play: a DAS of 133 ms and an ARR of 17 ms, with buffered input, a DAS cut of 17 ms, a
    /// hard drop guard of 117 ms, and soft drop before shifts.
    pub const RESPONSIVE: Self = Self {
        das: Time(133_000_000),
        arr: Time(17_000_000),
        buffered_input: true,
        das_cut: Time(17_000_000),
        hard_drop_guard: Time(117_000_000),
        soft_drop_first: true,
        ..Self::MODERN
    };

    /// TETR.IO's defaults, for [`Rules::TETRA_LEAGUE`]: a DAS of 10 frames, an
    /// ARR of 2, a soft drop factor of 6, and a direction that keeps its charge while the other is tapped.
    pub const TETRA_LEAGUE: Self = Self {
        das: Time(10 * FRAME_NANOS),
        arr: Time(2 * FRAME_NANOS),
        soft_drop: SoftDrop::Factor(6),
        both_directions: BothDirections::NewestKeepingCharge,
        ..Self::MODERN
    };

    /// The NES game's frames, for [`Rules::NES`]: a DAS of 16 frames, an ARR of 6, and a row of soft
    /// drop every 2.
    pub const NES: Self = Self {
        das: Time(nes_frames(16)),
        arr: Time(nes_frames(6)),
        soft_drop: SoftDrop::Every(duration(nes_frames(2))),
        both_directions: BothDirections::Right,
        charging_in_delays: false,
        wall_charge: true,
        strict_soft_drop: true,
        frames: Some(Frames::Nes),
        ..Self::MODERN
    };

    /// TGM's frames, for [`Rules::TGM`]: a direction repeats on every frame from
    /// the 15th, and a turn that is held as a block enters is its IRS.
    pub const TGM: Self = Self {
        das: Time(15 * FRAME_NANOS),
        arr: Time(FRAME_NANOS),
        frames: Some(Frames::Tgm),
        ..Self::MODERN
    };

    /// The handling that goes with `rules`: that of the preset from which they differ least.
    pub fn for_rules(rules: &Rules) -> Self {
        const PAIRS: [(&Rules, &Handling); 5] = [
            (&Rules::CLASSIC, &Handling::MODERN),
            (&Rules::GUIDELINE, &Handling::MODERN),
            (&Rules::NES, &Handling::NES),
            (&Rules::TETRA_LEAGUE, &Handling::TETRA_LEAGUE),
            (&Rules::TGM, &Handling::TGM),
        ];
        let nearest = PAIRS
            .iter()
            .min_by_key(|(preset, _)| rules.count_differences(preset));
        nearest.map_or(Self::MODERN, |(_, handling)| **handling)
    }

    /// Sets the speed of soft drop.
    ///
    /// # Errors
    /// If a factor is zero or a time is over 4 seconds.
    pub const fn with_soft_drop(self, soft_drop: SoftDrop) -> Result<Self, SettingError> {
        match soft_drop {
            SoftDrop::Factor(0) => return Err(SettingError::ZeroSoftDropFactor),
            SoftDrop::Factor(_) => {}
            SoftDrop::Every(time) => _ = const_try!(checked_nanos(time)),
        }
        Ok(Self { soft_drop, ..self })
    }

    /// The time between soft drop steps; `None` if gravity alone is as fast.
    pub(super) fn soft_drop_interval(&self, game: &Engine) -> Option<Nanos> {
        let gravity = game.nanos_per_row();
        let interval = match self.soft_drop {
            SoftDrop::Factor(factor) => {
                let base = Some(game.rules().soft_drop_base.0).filter(|&nanos| nanos > 0);
                let per_row = sooner(gravity, base).unwrap_or(1_000_000_000);
                per_row.checked_div(factor.into())?
            }
            SoftDrop::Every(time) => checked_nanos(time).ok()?,
        };
        let is_faster = gravity.is_none_or(|gravity| interval < gravity);
        is_faster.then_some(interval)
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::MODERN
    }
}
