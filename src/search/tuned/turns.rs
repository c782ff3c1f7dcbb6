//! Turning every reached position at once, kicks included: the only code that depends on the
//! rotation system.
//!
//! All positions try the first kick together. Those that land on a blocked position, and no
//! others, hop on to the second, and so on. Here three try a row, and the next kick is one to the left:
//!
//! ```text
//! trying             ..###.....
//! blocked            ...##.....
//! trying & blocked   ...##.....   the first has turned, and drops out
//! after the hop      ..##......
//! ```

use super::flood::{Flood, Tried, Turns};
use super::geometry::{Kicking, SYSTEMS, Shape};
use crate::piece::BlockType;
use crate::rules::BuiltIn;
use crate::search::packed::{Packed, unrolled};

/// The turns of Z, S, L, J, I and T under each system. O's turns move nothing.
///
/// A position is the corner of a block's cells, so types that have the same outlines and the same
/// kicks turn alike. Each line names, for each type, the system and type whose code it shares.
pub(super) const fn table<const N: usize>() -> [[Turns<N>; 6]; SYSTEMS.len()] {
    macro_rules! like {
        ($($system:ident $kind:ident),*) => {
            [$(turns::<N, { BuiltIn::$system as usize }, { BlockType::$kind as usize }>()),*]
        };
    }
    [
        like!(Classic Z, Classic Z, Classic T, Classic T, Classic I, Classic T),
        like!(Srs T, Srs T, Srs T, Srs T, Srs I, Srs T),
        like!(Srs T, Srs T, Srs T, Srs T, SrsPlus I, Srs T),
        like!(Nes Z, Nes Z, Classic T, Classic T, Nes I, Classic T),
        like!(Ars Z, Ars S, Ars L, Ars J, Ars I, Ars T),
    ]
}

const fn turns<const N: usize, const SYSTEM: usize, const KIND: usize>() -> Turns<N> {
    [
        TurnsTo::<SYSTEM, KIND, 0>::tried,
        TurnsTo::<SYSTEM, KIND, 1>::tried,
        TurnsTo::<SYSTEM, KIND, 2>::tried,
        TurnsTo::<SYSTEM, KIND, 3>::tried,
    ]
}

/// Indices of [`TurnsTo::TURNS`].
const CLOCKWISE: usize = 0;
const COUNTER_CLOCKWISE: usize = 1;
const HALF: usize = 2;

/// A [`Tried`] that is being added to.
struct Tries<const N: usize> {
    by_fifth_kick: Packed<N>,
    by_others: Packed<N>,
}

/// The turns that lead to state `TO`.
struct TurnsTo<const SYSTEM: usize, const KIND: usize, const TO: usize>;

impl<const SYSTEM: usize, const KIND: usize, const TO: usize> TurnsTo<SYSTEM, KIND, TO> {
    const TURNS: &[Kicking; 3] = &Kicking::all_to(SYSTEM, KIND, TO);
    const SHAPE: Shape = Shape::ALL[KIND][TO];
    const QUARTERS_KICK_ALIKE: bool =
        Self::TURNS[CLOCKWISE].kicks_like(&Self::TURNS[COUNTER_CLOCKWISE]);

    fn tried<const N: usize>(flood: &Flood<N>) -> Tried<N> {
        let mut tried = Tries {
            by_fifth_kick: Packed::EMPTY,
            by_others: Packed::EMPTY,
        };
        let one = Self::in_place(flood, &Self::TURNS[CLOCKWISE]);
        let other = Self::in_place(flood, &Self::TURNS[COUNTER_CLOCKWISE]);
        if Self::QUARTERS_KICK_ALIKE {
            Self::kick::<N, CLOCKWISE>(flood, one | other, &mut tried);
        } else {
            Self::kick::<N, CLOCKWISE>(flood, one, &mut tried);
            Self::kick::<N, COUNTER_CLOCKWISE>(flood, other, &mut tried);
        }
        if flood.half_turns {
            let opposite = Self::in_place(flood, &Self::TURNS[HALF]);
            Self::kick::<N, HALF>(flood, opposite, &mut tried);
        }
        Tried::new(tried.by_fifth_kick, tried.by_others)
    }

    /// The first tries of a turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_place<const N: usize>(flood: &Flood<N>, turn: &Kicking) -> Packed<N> {
        let (right, up) = turn.hops[0];
        flood.reached(turn.from).moved(right, up)
    }

    /// Adds a turn's first tries, and all its later ones. A position that hops out of the top is in
    /// open sky, and drops out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kick<const N: usize, const TURN: usize>(
        flood: &Flood<N>,
        mut trying: Packed<N>,
        tried: &mut Tries<N>,
    ) {
        unrolled!(for kick in [0, 1, 2, 3, 4, 5] {
            if Try::<SYSTEM, KIND, TO, TURN, kick>::EXISTS {
                let mut refused = flood.blocked[TO];
                let mut inside = trying;
                if Try::<SYSTEM, KIND, TO, TURN, kick>::MAY_WRAP {
                    let (first, end) = Try::<SYSTEM, KIND, TO, TURN, kick>::INSIDE;
                    inside = inside & Packed::columns(first, end);
                    refused = refused | !Packed::columns(first, end);
                }
                if kick == 4 && TURN != HALF {
                    tried.by_fifth_kick = tried.by_fifth_kick | inside;
                } else {
                    tried.by_others = tried.by_others | inside;
                }
                if Try::<SYSTEM, KIND, TO, TURN, kick>::MINDS_CENTRE {
                    refused = refused & !Self::blocked_first_in_the_middle(flood.filled);
                }
                let (right, up) = Try::<SYSTEM, KIND, TO, TURN, kick>::NEXT_HOP;
                trying = (trying & refused).moved(right, up);
            }
        });
        let _ = trying;
    }

    /// The positions whose first blocked cell, in reading order, is in the block's middle column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn blocked_first_in_the_middle<const N: usize>(filled: Packed<N>) -> Packed<N> {
        let mut found = Packed::EMPTY;
        unrolled!(for cell in [3, 2, 1, 0] {
            let blocked = filled.seen_from(Self::SHAPE.cells[cell]);
            found = if Self::SHAPE.cells[cell].0 == Self::SHAPE.centre.0 {
                found | blocked
            } else {
                found & !blocked
            };
        });
        found
    }
}

/// One kick of one turn.
struct Try<
    const SYSTEM: usize,
    const KIND: usize,
    const TO: usize,
    const TURN: usize,
    const KICK: usize,
>;

impl<const SYSTEM: usize, const KIND: usize, const TO: usize, const TURN: usize, const KICK: usize>
    Try<SYSTEM, KIND, TO, TURN, KICK>
{
    const TURN: &Kicking = &TurnsTo::<SYSTEM, KIND, TO>::TURNS[TURN];
    const EXISTS: bool = KICK < Self::TURN.tries;
    const MAY_WRAP: bool = Self::TURN.inside[KICK].is_some();
    const INSIDE: (i32, i32) = match Self::TURN.inside[KICK] {
        Some(x) => x,
        None => (0, 0),
    };
    const MINDS_CENTRE: bool = KICK == 0 && Self::TURN.minds_centre_column;
    const NEXT_HOP: (i32, i32) = Self::TURN.hops[(KICK + 1) % 6];
}
