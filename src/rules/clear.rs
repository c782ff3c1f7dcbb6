use super::Spin;

/// What one lock achieved: the input to the score and attack tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clear {
    pub lines: u8,
    pub spin: Spin,
    /// How many locks in a row cleared lines just before this one. 0 if this one clears none.
    pub combo: u32,
    pub back_to_back: bool,
    pub perfect: bool,
}

impl Clear {
    /// The column of a table. More than four lines, which takes rows left full, count as four.
    #[inline]
    pub fn column(self) -> usize {
        self.lines.min(4).into()
    }
}
