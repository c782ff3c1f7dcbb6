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
    EarlyAttack = 20,
    /// Lines cleared.
    Lines = -800,
    /// A clear that is neither four lines nor a spin.
    PlainClear = -500,
    /// A perfect clear.
    PerfectClear = 0,
    /// A T that does not spin to clear two lines or more.
    WastedT = -1000,

    /// A back-to-back chain is alive.
    BackToBack = 1000,
    /// The rows that breaking the back-to-back chain would send.
    Surge = 800,
    /// The clears in a row that a next one would follow.
    Combo = 100,
    /// A T is held.
    HeldT = 700,
    /// An I is held.
    HeldI = 200,

    /// Rows of pending garbage that are not cancelled.
    Garbage = -100,
    /// The height of the stack.
    Height = -50,
    /// The square of the rows by which the stack, with the garbage, is over half the visible field.
    HighStack = -40,
    /// The square of the rows by which it is over three quarters.
    Danger = -200,

    /// Empty cells with a filled cell anywhere above.
    Holes = -300,
    /// Holes beside a cell that is open to the sky.
    Overhangs = 150,
    /// Rows with a hole.
    RowsWithHoles = -600,
    /// Holes right under a filled cell.
    Roofs = -400,
    /// Filled cells with a hole anywhere below.
    Cover = -30,
    /// Changes between filled and empty along the rows, beyond the two of an empty row.
    RowTransitions = -80,

    /// Neighbouring columns that differ in height.
    Steps = -40,
    /// Neighbouring columns that differ by two or more.
    HighSteps = -120,
    /// Neighbouring columns that differ by three or more.
    Cliffs = -100,
    /// The sum of the differences in height between neighbouring columns.
    Bumpiness = -50,
    /// Columns that are two or more below both their neighbours.
    Pits = -150,
    /// Columns that are three or more below both their neighbours, and so need an I.
    DeepPits = -300,

    /// Rows, up to four, that an I in the well would clear.
    WellRows = 120,
    /// An I in the well would clear four rows.
    FourReady = 200,
    /// The well is at a wall.
    WellAtWall = -200,
    /// The well is one column from a wall.
    WellNearWall = -250,
    /// How far the well's lower neighbour is above it, up to eight rows.
    WellDepth = 0,

    /// A place for a T-spin double that only lacks the overhang.
    Notch = 200,
    /// The lines that a T in that place would clear.
    NotchLines = 200,
    /// A slot for a T-spin double whose rows are not yet full.
    UnfinishedDouble = 500,
    /// A slot for a T-spin triple where a T would clear under two lines.
    UnfinishedTriple = 800,
    /// The lines that a T in an unfinished slot would clear.
    UnfinishedLines = 300,
    /// A slot where a T would clear two lines.
    ReadyDouble = 1500,
    /// A slot where a T would clear three lines.
    ReadyTriple = 2800,
    /// Another slot, which is left after the first one's clear.
    SecondSlot = -400,
    /// With a slot, the blocks to place before a T can be, up to six. One that is not in sight is
    /// taken to come three after the known blocks.
    SlotWait = -80,
}
