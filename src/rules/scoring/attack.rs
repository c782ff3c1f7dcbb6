use crate::rules::{Clear, Growth, Spin};

/// The garbage rows that each kind of clear sends to an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttackTable {
    pub(crate) clears: [[u8; 5]; 3],
    pub(crate) back_to_back: u8,
    pub(crate) combos: &'static [u8],
    pub(crate) perfect_clear: Option<u8>,
    pub(crate) perfect_clear_bonus: u8,
    pub(crate) garbage_clear_bonus: u8,
    pub(crate) multiplies_combos: bool,
    pub(crate) chains_perfect_clears: bool,
    pub(crate) surge: Option<(u8, u8)>,
}

/// The garbage that one lock sends, in packets. Each packet rises with a hole of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attack(pub(crate) [u32; 5]);

impl Attack {
    /// The rows of all the packets.
    #[inline]
    #[must_use]
    pub const fn rows(&self) -> u32 {
        let [first, second, third, clear, perfect] = self.0;
        (first + second + third + perfect).saturating_add(clear)
    }

    /// The rows of each packet that has any: up to three of a surge, the clear's own, and the bonus
    /// for a perfect clear.
    pub fn packets(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        self.0.into_iter().filter(|&rows| rows > 0)
    }
}

impl AttackTable {
    /// The usual table of Guideline games.
    pub const GUIDELINE: Self = Self {
        clears: [[0, 0, 1, 2, 4], [0, 0, 1, 2, 4], [0, 2, 4, 6, 6]],
        back_to_back: 1,
        combos: &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        perfect_clear: Some(10),
        perfect_clear_bonus: 0,
        garbage_clear_bonus: 0,
        multiplies_combos: false,
        chains_perfect_clears: false,
        surge: None,
    };

    /// The table of Tetra League's second season.
    pub const TETRA_LEAGUE: Self = Self::GUIDELINE
        .with_clears(Spin::Full, [0, 2, 4, 6, 10])
        .with_combo(&[])
        .with_combo_multiplier(true)
        .with_perfect_clear(None)
        .with_perfect_clear_bonus(5)
        .with_chained_perfect_clears(true)
        .with_garbage_clear_bonus(1)
        .with_surge(Some((4, 3)));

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

    /// Sets the rows that a perfect clear sends as a packet of their own, on top of the clear's.
    #[must_use]
    pub const fn with_perfect_clear_bonus(mut self, rows: u8) -> Self {
        self.perfect_clear_bonus = rows;
        self
    }

    /// Sets whether every perfect clear counts for back-to-back, as four lines and spins do.
    #[must_use]
    pub const fn with_chained_perfect_clears(mut self, counts: bool) -> Self {
        self.chains_perfect_clears = counts;
        self
    }

    /// Sets the extra rows for four lines or a spin that clear garbage. Nothing multiplies them.
    #[must_use]
    pub const fn with_garbage_clear_bonus(mut self, rows: u8) -> Self {
        self.garbage_clear_bonus = rows;
        self
    }

    /// Sets whether a combo count of *c* multiplies a clear's rows by 1 + *c* / 4. From *c* = 2, a
    /// clear that would send nothing sends ln(1 + 1.25 *c*).
    #[must_use]
    pub const fn with_combo_multiplier(mut self, multiplies: bool) -> Self {
        self.multiplies_combos = multiplies;
        self
    }

    /// Sets the `(threshold, base)` of the surge. Breaking a back-to-back chain of *n* clears, where
    /// *n* is over the threshold, sends *n* − threshold + base rows in three packets.
    #[must_use]
    pub const fn with_surge(mut self, surge: Option<(u8, u8)>) -> Self {
        self.surge = surge;
        self
    }

    /// The rows that `clear` sends. [`Rules::attack_at`](crate::Rules::attack_at) has the packets,
    /// and their growth with time.
    #[inline]
    #[must_use]
    pub fn rows(&self, clear: Clear) -> u32 {
        self.attack(clear, 0).rows()
    }

    /// The rows that breaking a back-to-back chain of this length sends.
    #[inline]
    pub(crate) fn surge_rows(&self, chain: u16) -> u32 {
        let surge = self
            .surge
            .filter(|&(threshold, _)| chain > threshold.into());
        surge.map_or(0, |(threshold, base)| {
            u32::from(chain) - u32::from(threshold) + u32::from(base)
        })
    }

    /// The attack, multiplied by one plus `growth`, which is in the unit of [`Growth::at`].
    #[inline]
    pub(crate) fn attack(&self, clear: Clear, growth: u64) -> Attack {
        let rows = self.clears[clear.spin as usize][clear.column()];
        if clear.lines == 0 && rows == 0 {
            Attack::default()
        } else {
            self.packets(rows.into(), clear, growth)
        }
    }

    fn packets(&self, mut rows: u32, clear: Clear, growth: u64) -> Attack {
        // `amount` has this many binary digits after its point. This is the only rounding.
        let grown = |amount: u32, digits: u32| match growth {
            0 => amount >> digits,
            _ => {
                u32::try_from((u64::from(amount) * (Growth::ONE + growth) / Growth::ONE) >> digits)
                    .unwrap_or(u32::MAX)
            }
        };
        let count = clear.combo.min(u16::MAX.into());
        if clear.lines > 0 {
            let combo = self.combos.get(count as usize).or(self.combos.last());
            rows += combo.map_or(0, |&rows| u32::from(rows));
        }
        if clear.back_to_back {
            rows += u32::from(self.back_to_back);
        }
        let mut own = match self.perfect_clear.filter(|_| clear.perfect) {
            Some(rows) => grown(rows.into(), 0),
            None if !self.multiplies_combos => grown(rows, 0),
            None if rows == 0 && count >= 2 => grown(logarithm_of_quarters(4 + 5 * count), DIGITS),
            None => grown(rows * (4 + count), 2),
        };
        if clear.is_difficult() && clear.garbage_lines > 0 {
            own = own.saturating_add(self.garbage_clear_bonus.into());
        }
        let surge = grown(self.surge_rows(clear.broken_chain), 0);
        let part = (surge + 1) / 3;
        let bonus = if clear.perfect {
            self.perfect_clear_bonus
        } else {
            0
        };
        Attack([part, part, surge - 2 * part, own, grown(bonus.into(), 0)])
    }
}

/// The binary digits after the point of a logarithm.
const DIGITS: u32 = 24;

/// ln(`quarters` / 4), for at least 4. Squaring a number doubles its logarithm, so each squaring
/// brings one more binary digit of that before the point.
fn logarithm_of_quarters(quarters: u32) -> u32 {
    /// With 32 digits after the point.
    const LN_2: u64 = 2_977_044_472;
    let zeros = quarters.leading_zeros();
    // From 1 to 2, with 31 digits after the point.
    let mut mantissa = quarters << zeros;
    let mut log2 = 31 - zeros - 2;
    for _ in 0..DIGITS {
        let square = u64::from(mantissa) * u64::from(mantissa);
        let is_over_two = square >> 63 == 1;
        log2 = log2 << 1 | u32::from(is_over_two);
        mantissa = if is_over_two {
            square >> 32
        } else {
            square >> 31
        } as u32;
    }
    ((u64::from(log2) * LN_2) >> 32) as u32
}
