/// Declares each term with its default weight.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = $weight:literal,)*) => {
        /// Something that a [`Heuristic`](super::Heuristic) counts.
        ///
        /// A *slot* is a place under an overhang where a T can spin. The stack is measured as it will
        /// be once the slots are filled, so that they don't count as holes. The *well* is the
        /// lowest column, and is left out of the steps and pits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Term {
            $($(#[$doc])* $name,)*
        }

        impl Term {
            /// Every term.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];
        }

        pub(super) const DEFAULT_WEIGHTS: [i16; Term::ALL.len()] = [$($weight),*];
    };
}

terms! {
    /// Rows of attack. Its default weight, 1,000, is the unit of the others.
    Attack = 1000,
    /// Rows of attack, times the number of known blocks still to come: sooner is surer.
    EarlyAttack = 28,
    /// Lines cleared.
    Lines = -1065,
    /// A clear that is neither four lines nor a spin.
    PlainClear = -226,
    /// A perfect clear.
    PerfectClear = 20,
    /// A T that does not spin to clear two lines or more.
    WastedT = -802,

    /// A back-to-back chain is alive.
    BackToBack = 1605,
    /// The rows that breaking the back-to-back chain would send.
    Surge = 800,
    /// The clears in a row that a next one would follow.
    Combo = 925,
    /// A T is held.
    HeldT = 702,
    /// An I is held.
    HeldI = 179,

    /// Rows of pending garbage that are not cancelled.
    Garbage = -52,
    /// The height of the stack.
    Height = -109,
    /// The square of the rows by which the stack, with the garbage, is over half the visible field.
    HighStack = -88,
    /// The square of the rows by which it is over three quarters.
    Danger = -395,

    /// Empty cells with a filled cell anywhere above.
    Holes = -231,
    /// Holes beside a cell that is open to the sky.
    Overhangs = 244,
    /// Rows with a hole.
    RowsWithHoles = -29,
    /// Holes right under a filled cell.
    Roofs = -299,
    /// Filled cells with a hole anywhere below.
    Cover = -317,
    /// Changes between filled and empty along the rows, beyond the two of an empty row.
    RowTransitions = -422,

    /// Neighbouring columns that differ in height.
    Steps = -14,
    /// Neighbouring columns that differ by two or more.
    HighSteps = 8,
    /// Neighbouring columns that differ by three or more.
    Cliffs = -87,
    /// The sum of the differences in height between neighbouring columns.
    Bumpiness = -41,
    /// Columns that are two or more below both their neighbours.
    Pits = -139,
    /// Columns that are three or more below both their neighbours, and so need an I.
    DeepPits = -144,

    /// Rows, up to four, that an I in the well would clear.
    WellRows = 41,
    /// An I in the well would clear four rows.
    FourReady = 135,
    /// The well is at a wall.
    WellAtWall = -675,
    /// The well is one column from a wall.
    WellNearWall = -161,
    /// How far the well's lower neighbour is above it, up to eight rows.
    WellDepth = 44,

    /// A place for a T-spin double that only lacks the overhang.
    Notch = 487,
    /// The lines that a T in that place would clear.
    NotchLines = 605,
    /// A slot for a T-spin double whose rows are not yet full.
    UnfinishedDouble = 1059,
    /// A slot for a T-spin triple where a T would clear under two lines.
    UnfinishedTriple = 184,
    /// The lines that a T in an unfinished slot would clear.
    UnfinishedLines = 778,
    /// A slot where a T would clear two lines.
    ReadyDouble = 2357,
    /// A slot where a T would clear three lines.
    ReadyTriple = 4616,
    /// Another slot, which is left after the first one's clear.
    SecondSlot = -1403,
    /// With a slot, the blocks to place before a T can be, up to six. One that is not in sight is
    /// taken to come three after the known blocks.
    SlotWait = -84,
}
