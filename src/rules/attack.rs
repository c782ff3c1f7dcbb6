use super::{Clear, Spin};

/// The garbage rows that each kind of clear sends to an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttackTable {
    pub(crate) clears: [[u8; 5]; 3],
    pub(crate) back_to_back: u8,
    pub(crate) combos: &'static [u8],
    pub(crate) perfect_clear: Option<u8>,
}

impl AttackTable {
    /// The usual table of Guideline games, which all three presets use.
    pub const GUIDELINE: Self = Self {
        clears: [[0, 0, 1, 2, 4], [0, 0, 1, 2, 4], [0, 2, 4, 6, 6]],
        back_to_back: 1,
        combos: &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        perfect_clear: Some(10),
    };

    /// Sets the rows sent for clearing 0 to 4 lines with this spin.
    #[must_use]
    pub const fn with_clears(mut self, spin: Spin, rows: [u8; 5]) -> Self {
        self.clears[spin as usize] = rows;
        self
    }

    /// Sets the extra rows for a back-to-back clear.
    #[must_use]
    pub const fn with_back_to_back(self, rows: u8) -> Self {
        Self {
            back_to_back: rows,
            ..self
        }
    }

    /// Sets the extra rows for each combo count from 0. Longer combos take the last entry.
    #[must_use]
    pub const fn with_combo(self, rows: &'static [u8]) -> Self {
        Self {
            combos: rows,
            ..self
        }
    }

    /// Sets the rows that a perfect clear sends in place of all else; `None` treats it as any clear.
    #[must_use]
    pub const fn with_perfect_clear(self, rows: Option<u8>) -> Self {
        Self {
            perfect_clear: rows,
            ..self
        }
    }

    /// The rows that `clear` sends.
    #[inline]
    #[must_use]
    pub fn rows(&self, clear: Clear) -> u32 {
        if let (true, Some(rows)) = (clear.perfect, self.perfect_clear) {
            return rows.into();
        }
        let mut rows = u32::from(self.clears[clear.spin as usize][clear.column()]);
        if clear.lines > 0 {
            let combo = self.combos.get(clear.combo as usize).or(self.combos.last());
            rows += combo.map_or(0, |&rows| u32::from(rows));
        }
        rows + if clear.back_to_back {
            u32::from(self.back_to_back)
        } else {
            0
        }
    }
}
