use crate::rules::text::presets;
use crate::rules::{Clear, Growth, Spin};

/// The garbage rows that each kind of clear sends to an opponent.
///
/// ```
/// use blockfall::rules::{AttackTable, Clear};
/// use blockfall::{Rules, Spin};
///
/// static CHAINING: AttackTable = AttackTable::TETRA_LEAGUE.with_logarithmic_chaining(true);
/// let rules = Rules::TETRA_LEAGUE.with_attack(&CHAINING);
/// let quad = Clear::new(4, Spin::None);
/// assert_eq!([0, 1, 3, 8].map(|chain| rules.attack().rows(quad.with_chain(chain))), [4, 5, 6, 7]);
/// ```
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
    pub(crate) chains_logarithmically: bool,
    pub(crate) percent: u16,
}

/// The garbage that one lock sends, in packets. Each packet rises with a hole of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attack(pub(crate) [u32; 5]);

impl Attack {
    /// The rows of all the packets.
    #[inline]
    pub const fn rows(&self) -> u32 {
        let [first, second, third, clear, perfect] = self.0;
        let surge = first.saturating_add(second).saturating_add(third);
        surge.saturating_add(clear).saturating_add(perfect)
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
        chains_logarithmically: false,
        percent: 100,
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

    builders! {
        /// Sets the extra rows for a back-to-back clear.
        with_back_to_back(rows: u8) => back_to_back;
        /// Sets the extra rows for each combo count from 0. Longer combos take the last entry.
        with_combo(rows: &'static [u8]) => combos;
        /// Sets the rows that a perfect clear sends in place of all else; `None` treats it as any clear.
        with_perfect_clear(rows: Option<u8>) => perfect_clear;
        /// Sets the rows that a perfect clear sends as a packet of their own, on top of the clear's.
        with_perfect_clear_bonus(rows: u8) => perfect_clear_bonus;
        /// Sets whether every perfect clear counts for back-to-back, as four lines and spins do.
        with_chained_perfect_clears(counts: bool) => chains_perfect_clears;
        /// Sets the extra rows for four lines or a spin that clear garbage. Nothing multiplies them.
        with_garbage_clear_bonus(rows: u8) => garbage_clear_bonus;
        /// Sets whether a combo count of *c* multiplies a clear's rows by 1 + *c* / 4. From *c* = 2, a
        /// clear that would send nothing sends ln(1 + 1.25 *c*).
        with_combo_multiplier(multiplies: bool) => multiplies_combos;
        /// Sets the `(threshold, base)` of the surge. Breaking a back-to-back chain of *n* clears, where
        /// *n* is over the threshold, sends *n* − threshold + base rows in three packets.
        with_surge(surge: Option<(u8, u8)>) => surge;
        /// Sets whether the [back-to-back rows](Self::with_back_to_back) grow with the chain, as in Tetra
        /// League's first season. After 1, 2, 3, 8 and 24 clears they are multiplied by 1, 1.65, 2.41,
        /// 3.33 and 4.33, and not rounded until the combo has multiplied them too.
        ///
        /// From *n* = 2 clears, where ln(1 + 0.8 *n*) has the whole part *w* and the fraction *p*, the
        /// factor is *w* + 1 + (1 + *p*) / 3.
        with_logarithmic_chaining(grows: bool) => chains_logarithmically;
        /// Sets the factor on attacks, in percent, for a handicap or a faster game. The presets have 100.
        /// [Growth](crate::Rules::with_attack_growth) adds to it, and each packet is rounded down once.
        with_multiplier_percent(percent: u16) => percent;
    }

    /// The rows that `clear` sends. [`Rules::attack_at`](crate::Rules::attack_at) has the packets,
    /// and their growth with time.
    #[inline]
    pub fn rows(&self, clear: Clear) -> u32 {
        self.attack(clear, 0).rows()
    }

    /// The rows that breaking a back-to-back chain of this length sends.
    #[inline]
    pub(crate) fn surge_rows(&self, chain: u16) -> u32 {
        let surge = (self.surge).filter(|&(threshold, _)| chain > threshold.into());
        surge.map_or(0, |(threshold, base)| {
            u32::from(chain) - u32::from(threshold) + u32::from(base)
        })
    }

    /// What a [`Clear`] has to remember of a chain of this length.
    #[inline]
    pub(crate) const fn counted_chain(&self, chain: u16) -> u16 {
        if self.chains_logarithmically {
            chain
        } else {
            0
        }
    }

    /// The attack, with `growth` added to its multiplier. That is in the unit of [`Growth::at`].
    #[inline]
    pub(crate) fn attack(&self, clear: Clear, growth: u64) -> Attack {
        let rows = self.clears[clear.spin as usize][clear.column()];
        if clear.lines == 0 && rows == 0 {
            Attack::default()
        } else {
            self.packets(rows.into(), clear, growth)
        }
    }

    fn packets(&self, rows: u32, clear: Clear, growth: u64) -> Attack {
        let factor = u64::from(self.percent) * (Growth::ONE / 100) + growth;
        let amount = match self.perfect_clear.filter(|_| clear.perfect) {
            Some(rows) => Amount::whole(rows.into()),
            None => self.with_bonuses(rows, clear),
        };
        let mut own = amount.rounded(factor);
        if clear.is_difficult() && clear.garbage_lines > 0 {
            own = own.saturating_add(self.garbage_clear_bonus.into());
        }
        let surge = Amount::whole(self.surge_rows(clear.broken_chain)).rounded(factor);
        let part = (surge + 1) / 3;
        let bonus = u32::from(clear.perfect) * u32::from(self.perfect_clear_bonus);
        let bonus = Amount::whole(bonus).rounded(factor);
        Attack([part, part, surge - 2 * part, own, bonus])
    }

    /// A clear's rows after its combo and its back-to-back chain.
    fn with_bonuses(&self, mut rows: u32, clear: Clear) -> Amount {
        let count = u16::try_from(clear.combo).unwrap_or(u16::MAX);
        if clear.lines > 0 {
            let combo = self.combos.get(usize::from(count)).or(self.combos.last());
            rows += combo.map_or(0, |&rows| u32::from(rows));
        }
        let Amount(mut amount) = Amount::whole(rows);
        if clear.back_to_back {
            amount += u64::from(self.back_to_back) * chain_factor(self.counted_chain(clear.chain));
        }
        Amount(match amount {
            _ if !self.multiplies_combos => amount,
            0 if count >= 2 => least_of_combo(count),
            _ => amount * (4 + u64::from(count)) / 4,
        })
    }
}

presets!(AttackTable: GUIDELINE TETRA_LEAGUE);

/// One, with the 32 binary digits after the point that all fractions here have.
const ONE: u64 = 1 << 32;

/// Rows, before they are rounded.
struct Amount(u64);

impl Amount {
    fn whole(rows: u32) -> Self {
        Self(u64::from(rows) * ONE)
    }

    /// The whole rows after multiplying by `factor`, which is in the unit of [`Growth::at`].
    fn rounded(self, factor: u64) -> u32 {
        let mut rows = self.0 / ONE;
        if factor != Growth::ONE {
            // The product has room for 26 digits of the fraction.
            let of_fraction = (((self.0 % ONE) >> 6) * factor) >> 26;
            rows = (rows * factor + of_fraction) / Growth::ONE;
        }
        rows.try_into().unwrap_or(u32::MAX)
    }
}

/// What multiplies the back-to-back rows after a chain of this length.
fn chain_factor(chain: u16) -> u64 {
    const LOG2_OF_5: u64 = log2(5);
    if chain < 2 {
        return ONE;
    }
    let logarithm = natural(log2(5 + 4 * u32::from(chain)) - LOG2_OF_5);
    let fraction = logarithm % ONE;
    logarithm - fraction + ONE + (ONE + fraction) / 3
}

/// ln(1 + 1.25 `count`). It keeps 24 digits after the point, as recorded games depend on it.
fn least_of_combo(count: u16) -> u64 {
    const DIGITS: u64 = !0xFF;
    natural((log2(4 + 5 * u32::from(count)) - 2 * ONE) & DIGITS) & DIGITS
}

/// The natural logarithm of the number that has this binary one.
fn natural(log2: u64) -> u64 {
    const LN_2: u64 = 2_977_044_472;
    log2 / ONE * LN_2 + log2 % ONE * LN_2 / ONE
}

/// For at least 1. Squaring a number doubles its logarithm, so each squaring brings one more binary
/// digit of that before the point.
const fn log2(number: u32) -> u64 {
    let zeros = (number | 1).leading_zeros();
    // From 1 to 2, with 31 digits after the point.
    let mut mantissa = (number << zeros) as u64;
    let mut logarithm = 31 - zeros as u64;
    let mut digits = 0;
    while digits < 32 {
        let square = mantissa * mantissa;
        let is_over_two = square >> 63;
        logarithm = logarithm << 1 | is_over_two;
        mantissa = square >> (31 + is_over_two);
        digits += 1;
    }
    logarithm
}
