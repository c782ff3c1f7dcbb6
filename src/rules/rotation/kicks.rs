use crate::piece::Turn;
use crate::rules::{SettingError, built_in, const_try};

/// The offsets to try for one turn, in order, as `(dx, dy)` with +x right and **+y up**.
pub type Kicks = &'static [(i8, i8)];

const IN_PLACE: Kicks = &[(0, 0)];

/// The offsets that one block type tries when it turns. The first that fits is taken.
///
/// Each array has a list for each state *before* the turn, counted clockwise from the state in
/// which the block enters: 0, R, 2, L. A list normally begins with `(0, 0)`; an empty one forbids
/// the turn.
///
/// ```
/// use blockfall::rules::{KickTable, Kicks};
///
/// const IN_PLACE_OR_UP: Kicks = &[(0, 0), (0, 1)];
/// let floor_kicks = KickTable::new([IN_PLACE_OR_UP; 4], [IN_PLACE_OR_UP; 4])?
///     .with_half_turns([&[]; 4])?; // No half turn is allowed.
/// # Ok::<(), blockfall::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KickTable {
    pub(crate) by_turn: [[Kicks; 4]; 3],
    pub(crate) centre_column: bool,
}

impl KickTable {
    /// Every turn is tried in place only.
    pub const NONE: Self = Self {
        by_turn: [[IN_PLACE; 4]; 3],
        centre_column: false,
    };

    /// SRS for J, L, S, T and Z, with TETR.IO's half turns.
    pub const SRS: Self = {
        let quarters = built_in!(Self::new(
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
        ));
        quarters.half_turns([
            &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)], // 0→2
            &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],   // R→L
            &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)], // 2→0
            &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)], // L→R
        ])
    };

    /// SRS for I. Half turns are tried in place only.
    pub const SRS_I: Self = built_in!(Self::new(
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
    ));

    /// TETR.IO's SRS+ for I, whose left and right turns mirror each other.
    pub const SRS_PLUS_I: Self = {
        let quarters = built_in!(Self::new(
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
        ));
        quarters.half_turns([
            &[(0, 0), (0, 1)],  // 0→2
            &[(0, 0), (1, 0)],  // R→L
            &[(0, 0), (0, -1)], // 2→0
            &[(0, 0), (-1, 0)], // L→R
        ])
    };

    /// ARS for all but I: in place, one column right, one column left, under the
    /// [centre-column rule](Self::with_centre_column_rule).
    pub const ARS: Self = {
        const SIDEWAYS: Kicks = &[(0, 0), (1, 0), (-1, 0)];
        built_in!(Self::new([SIDEWAYS; 4], [SIDEWAYS; 4])).with_centre_column_rule(true)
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
        let half = [IN_PLACE; 4];
        Ok(Self {
            by_turn: [
                const_try!(checked(clockwise)),
                const_try!(checked(counter_clockwise)),
                half,
            ],
            centre_column: false,
        })
    }

    /// The table with these kicks for half turns.
    ///
    /// # Errors
    /// If a list has more than 16 offsets.
    pub const fn with_half_turns(self, kicks: [Kicks; 4]) -> Result<Self, SettingError> {
        Ok(self.half_turns(const_try!(checked(kicks))))
    }

    /// Sets whether a flat J, L or T is refused its kicks if, in reading order, the first cell that
    /// blocks its first try is in its middle column.
    #[must_use]
    pub const fn with_centre_column_rule(mut self, applies: bool) -> Self {
        self.centre_column = applies;
        self
    }

    const fn half_turns(mut self, kicks: [Kicks; 4]) -> Self {
        self.by_turn[Turn::Half as usize] = kicks;
        self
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
