use crate::{SettingError, Turn};

/// The offsets to try for one turn, in order, as `(dx, dy)` with +x right and **+y up**.
pub type Kicks = &'static [(i8, i8)];

const IN_PLACE: Kicks = &[(0, 0)];

/// The offsets that one block type tries when it turns. The first that fits is taken.
///
/// Each array has a list for each state *before* the turn, counted clockwise from the state in
/// which the block enters: 0, R, 2, L. A list normally begins with `(0, 0)`; an empty one forbids
/// the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KickTable {
    pub(crate) by_turn: [[Kicks; 4]; 3],
    pub(crate) centre_column: bool,
}

impl KickTable {
    /// Every turn is tried in place only.
    pub const NONE: Self = Self::of([[IN_PLACE; 4]; 3]);

    /// SRS for J, L, S, T and Z, with TETR.IO's half turns.
    pub const SRS: Self = Self::of([
        [
            &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)], // 0→R
            &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],     // R→2
            &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],    // 2→L
            &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],  // L→0
        ],
        [
            &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],    // 0→L
            &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],     // R→0
            &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)], // 2→R
            &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],  // L→2
        ],
        [
            &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)], // 0→2
            &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],   // R→L
            &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)], // 2→0
            &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)], // L→R
        ],
    ]);

    /// SRS for I. Half turns are tried in place only.
    pub const SRS_I: Self = Self::of([
        [
            &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)], // 0→R
            &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], // R→2
            &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], // 2→L
            &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], // L→0
        ],
        [
            &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], // 0→L
            &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], // R→0
            &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], // 2→R
            &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)], // L→2
        ],
        [IN_PLACE; 4],
    ]);

    /// TETR.IO's SRS+ for I, whose left and right turns mirror each other.
    pub const SRS_PLUS_I: Self = Self::of([
        [
            &[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)], // 0→R
            &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], // R→2
            &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], // 2→L
            &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], // L→0
        ],
        [
            &[(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)], // 0→L
            &[(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)], // R→0
            &[(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)], // 2→R
            &[(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)], // L→2
        ],
        [
            &[(0, 0), (0, 1)],  // 0→2
            &[(0, 0), (1, 0)],  // R→L
            &[(0, 0), (0, -1)], // 2→0
            &[(0, 0), (-1, 0)], // L→R
        ],
    ]);

    /// ARS for all but I: in place, one column right, one column left, under the
    /// [centre-column rule](Self::with_centre_column_rule).
    pub const ARS: Self = {
        const SIDEWAYS: Kicks = &[(0, 0), (1, 0), (-1, 0)];
        Self::of([[SIDEWAYS; 4], [SIDEWAYS; 4], [IN_PLACE; 4]]).with_centre_column_rule(true)
    };

    /// A path search records which kick it took in four bits.
    pub(crate) const MAX_KICKS: usize = 16;

    /// A table of quarter turns. Half turns are tried in place only.
    ///
    /// # Errors
    /// If a list has more than 16 offsets.
    pub const fn new(
        clockwise: [Kicks; 4],
        counter_clockwise: [Kicks; 4],
    ) -> Result<Self, SettingError> {
        let one_way = const_try!(checked(clockwise));
        let other_way = const_try!(checked(counter_clockwise));
        Ok(Self::of([one_way, other_way, [IN_PLACE; 4]]))
    }

    /// The table with these kicks for half turns.
    ///
    /// # Errors
    /// If a list has more than 16 offsets.
    pub const fn with_half_turns(mut self, kicks: [Kicks; 4]) -> Result<Self, SettingError> {
        self.by_turn[Turn::Half as usize] = const_try!(checked(kicks));
        Ok(self)
    }

    builders! {
        /// Sets whether a flat J, L or T is refused its kicks if, in reading order, the first cell that
        /// blocks its first try is in its middle column.
        with_centre_column_rule(applies: bool) => centre_column;
    }

    /// The kicks of clockwise turns, of counter-clockwise ones and of half turns.
    const fn of(by_turn: [[Kicks; 4]; 3]) -> Self {
        Self {
            by_turn,
            centre_column: false,
        }
    }
}

const fn checked(lists: [Kicks; 4]) -> Result<[Kicks; 4], SettingError> {
    let mut rest = lists.as_slice();
    while let [list, tail @ ..] = rest {
        if list.len() > KickTable::MAX_KICKS {
            return Err(SettingError::TooManyKicks(list.len()));
        }
        rest = tail;
    }
    Ok(lists)
}
