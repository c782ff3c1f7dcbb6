//! Gravity in whole frames, as the NES and TGM count it.

use crate::rules::nanos::{FRAME_NANOS, Nanos};
use crate::rules::{Frames, Progress};

/// How far a block is toward its next row, in place of the beat of a [`Fall`](super::Fall): frames
/// on the NES, and 256ths of a row in TGM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameBeat(pub u16);

impl FrameBeat {
    pub const START: Self = Self(0);
    const TGM_ROW: u16 = 256;

    pub fn count_nes_frames(&mut self, frames: u16) {
        self.0 = self.0.saturating_add(frames);
    }

    pub fn is_nes_row_due(self, per_row: Option<Nanos>) -> bool {
        per_row.is_some_and(|nanos| self.0 >= Frames::Nes.count_in(nanos).into())
    }

    /// Whether a soft drop, which is a row a frame, is faster in TGM than this gravity.
    pub fn is_under_1g(per_row: Option<Nanos>) -> bool {
        Self::tgm_speed(per_row) < Self::TGM_ROW
    }

    /// Counts a frame of TGM, and tells how many rows fall in it.
    pub fn count_tgm_frame(&mut self, per_row: Option<Nanos>) -> u32 {
        let fallen = u32::from(self.0) + u32::from(Self::tgm_speed(per_row));
        self.0 = fallen as u16 % Self::TGM_ROW;
        fallen / u32::from(Self::TGM_ROW)
    }

    /// For drawing, `since_frame` after the last frame.
    pub fn progress(self, frames: Frames, per_row: Nanos, since_frame: Nanos) -> Progress {
        let unit = match frames {
            Frames::Nes => frames.nanos(),
            Frames::Tgm => per_row / Nanos::from(Self::TGM_ROW),
        };
        let elapsed = unit.saturating_mul(self.0.into());
        Progress::new(elapsed.saturating_add(since_frame), per_row)
    }

    /// In 256ths of a row a frame, to the nearest.
    fn tgm_speed(per_row: Option<Nanos>) -> u16 {
        per_row.map_or(0, |nanos| {
            let nanos = u64::from(nanos.max(1));
            let speed = (u64::from(Self::TGM_ROW) * u64::from(FRAME_NANOS) + nanos / 2) / nanos;
            speed.try_into().unwrap_or(u16::MAX)
        })
    }
}
