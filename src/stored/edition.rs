//! Every behaviour that has been corrected since a replay could record it.
//!
//! A stored replay plays to its recorded end, so its playback runs the engine under the [`Edition`]
//! that wrote it. Nothing else can choose one: a game that is new, loaded, or taken from a playback is
//! played under the current edition.

/// Whose behaviour the engine has for the length of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    /// And 0.1.0.
    V0_2,
    V0_3,
    Current,
}

/// Corrected in 0.3.0.
impl Edition {
    /// A hold at entry came after the test for room, and TGM's frames had none.
    pub fn holds_late_at_entry(self) -> bool {
        self < Self::V0_3
    }

    /// A press that waited for a block or a frame outlived a restart.
    pub fn keeps_presses_through_a_restart(self) -> bool {
        self < Self::V0_3
    }

    /// At true 20G a block landed only as it entered and after a move: not after an edit, at the end
    /// of a frame, or as gravity grew to 20G.
    pub fn lets_blocks_float(self) -> bool {
        self < Self::V0_3
    }

    /// At true 20G, `place` refused all under rules in which neither time nor a button locks a block.
    pub fn places_only_what_can_lock(self) -> bool {
        self < Self::V0_3
    }
}

/// Corrected in 0.4.0.
impl Edition {
    /// A frame of the NES or of TGM played its hard or sonic drop before its turn and its shift.
    pub fn drops_first_in_a_frame(self) -> bool {
        self < Self::Current
    }

    /// A tap was not buffered in a delay, and knew nothing of the DAS cut or the hard drop guard.
    pub fn taps_skip_the_handling(self) -> bool {
        self < Self::Current
    }

    /// In a frame of a match, each side's clock ran for the length of its own kind of frame.
    pub fn sides_keep_their_own_frames(self) -> bool {
        self < Self::Current
    }

    /// An attack could not cancel the rows that waited for room in the garbage queue.
    pub fn hides_the_backlog(self) -> bool {
        self < Self::Current
    }
}
