//! Structs that can be written as named numbers.
//!
//! Saves and the checksum go through here, so a field that is added to such a struct is in both with
//! no more code. They leave out a field that has its blank value, so data from before the field was
//! added stays valid.
//!
//! A field's name, place, blank value and numbers are part of those formats. Add fields and enum
//! variants at the end, and change none.

use core::num::NonZeroU16;

use crate::board::Size;
use crate::piece::{Block, BlockState, BlockType, Turn};

/// The most fields that a struct can have.
const MAX_FIELDS: usize = 48;

/// A value that can be written as one number.
pub(crate) trait Field: Copy {
    /// Whether the number is a fingerprint, which is slow to work out.
    const IS_TABLE: bool = false;

    fn number(self) -> u64;

    /// The value with this number. Only tables look at `self`: it is the user's own.
    fn with_number(self, number: u64) -> Option<Self>;
}

/// A struct of [`Field`]s. Declare one with [`named_fields!`].
pub(crate) trait NamedFields: Copy + 'static {
    const BLANK: Self;
    const NAMES: &'static [&'static str];

    /// The number of each field. Without `tables`, theirs are 0.
    fn numbers(&self, tables: bool) -> impl Iterator<Item = u64>;

    /// The struct with these numbers, or the name of the field that has no such value.
    fn with_numbers(self, numbers: &Numbers) -> Result<Self, &'static str>;

    fn count_differences(&self, other: &Self) -> usize {
        let pairs = self.numbers(true).zip(other.numbers(true));
        pairs.filter(|(one, other)| one != other).count()
    }
}

/// The numbers of a struct, by the places of its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Numbers(pub [u64; MAX_FIELDS]);

impl Numbers {
    pub fn of<T: NamedFields>(value: &T) -> Self {
        const { assert!(T::NAMES.len() <= MAX_FIELDS) };
        let mut numbers = [0; MAX_FIELDS];
        for (slot, number) in numbers.iter_mut().zip(value.numbers(true)) {
            *slot = number;
        }
        Self(numbers)
    }

    /// The place, name and number of each field of a `T` that is not blank.
    #[cfg(feature = "serde")]
    pub fn changes<T: NamedFields>(&self) -> impl Iterator<Item = (u8, &'static str, u64)> {
        let fields = (0..).zip(T::NAMES).zip(&self.0).zip(Self::of(&T::BLANK).0);
        fields.filter_map(|(((place, &name), &number), blank)| {
            (number != blank).then_some((place, name, number))
        })
    }

    /// The number of the field of a `T` that has this name.
    pub fn named<T: NamedFields>(&mut self, name: &str) -> Option<&mut u64> {
        let mut fields = T::NAMES.iter().zip(&mut self.0);
        fields.find(|field| *field.0 == name).map(|field| field.1)
    }
}

/// Declares a struct, with the blank value of each field, and gives it [`NamedFields`].
macro_rules! named_fields {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$doc:meta])* $field_visibility:vis $field:ident: $type:ty = $blank:expr,)*
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$doc])* $field_visibility $field: $type,)*
        }

        impl $crate::stored::fields::NamedFields for $name {
            const BLANK: Self = Self { $($field: $blank),* };
            const NAMES: &'static [&'static str] = &[$(stringify!($field)),*];

            #[inline]
            fn numbers(&self, tables: bool) -> impl Iterator<Item = u64> {
                use $crate::stored::fields::Field;
                [$(if tables || !<$type>::IS_TABLE { self.$field.number() } else { 0 }),*].into_iter()
            }

            #[inline]
            fn with_numbers(self, numbers: &$crate::stored::fields::Numbers) -> Result<Self, &'static str> {
                use $crate::stored::fields::Field;
                let [$($field,)* ..] = numbers.0;
                Ok(Self { $($field: self.$field.with_number($field).ok_or(stringify!($field))?),* })
            }
        }
    };
}

/// Makes a [`Field`] of an enum whose variants, listed in order, hold nothing.
macro_rules! numbered {
    ($type:ty: $first:ident $($variant:ident)*) => {
        impl $crate::stored::fields::Field for $type {
            #[inline]
            fn number(self) -> u64 {
                // The match makes the compiler notice a variant that the list lacks.
                match self {
                    Self::$first $(| Self::$variant)* => self as u64,
                }
            }

            #[inline]
            fn with_number(self, number: u64) -> Option<Self> {
                [Self::$first $(, Self::$variant)*].into_iter().find(|value| value.number() == number)
            }
        }

        impl $crate::stored::fields::Optional for $type {
            const ANY: Self = Self::$first;
        }
    };
}

pub(crate) use {named_fields, numbered};

/// A field that can be in an `Option`, where 0 is `None` and its own numbers are one higher.
pub(crate) trait Optional: Field {
    /// Something to call [`Field::with_number`] on.
    const ANY: Self;
}

impl<T: Optional> Field for Option<T> {
    #[inline]
    fn number(self) -> u64 {
        self.map_or(0, |value| value.number() + 1)
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        match number.checked_sub(1) {
            None => Some(None),
            Some(number) => T::ANY.with_number(number).map(Some),
        }
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Field for $type {
            #[inline]
            fn number(self) -> u64 {
                self.into()
            }

            #[inline]
            fn with_number(self, number: u64) -> Option<Self> {
                number.try_into().ok()
            }
        }
    )*};
}

integers!(u8, u16, u32, u64);
numbered!(BlockType: Z S L J I T O);
numbered!(Turn: Clockwise CounterClockwise Half);

impl Field for bool {
    #[inline]
    fn number(self) -> u64 {
        self.into()
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        (number < 2).then_some(number == 1)
    }
}

impl Field for NonZeroU16 {
    #[inline]
    fn number(self) -> u64 {
        self.get().into()
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        Self::new(number.try_into().ok()?)
    }
}

/// Two decimal digits each for the width, the visible rows and the hidden ones: 102004 is classic.
impl Field for Size {
    #[inline]
    fn number(self) -> u64 {
        from_pairs([0, self.width(), self.visible_rows(), self.hidden_rows()])
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        let [0, width, visible_rows, hidden_rows] = to_pairs(number)? else {
            return None;
        };
        Self::new(width, visible_rows, hidden_rows).ok()
    }
}

/// For a block that fits a board: two decimal digits each for the type, the state, the row plus one
/// and the column.
impl Field for Block {
    #[inline]
    fn number(self) -> u64 {
        from_pairs([
            self.kind as u8,
            self.state as u8,
            (self.row + 1) as u8,
            self.col as u8,
        ])
    }

    #[inline]
    fn with_number(self, number: u64) -> Option<Self> {
        let [kind, state, row, col] = to_pairs(number)?;
        let kind = *BlockType::ALL.get(usize::from(kind))?;
        let state = *BlockState::ALL.get(usize::from(state))?;
        Some(Self::new(kind, state, i32::from(row) - 1, col.into()))
    }
}

#[inline]
fn from_pairs(pairs: [u8; 4]) -> u64 {
    (pairs.into_iter()).fold(0, |number, pair| 100 * number + u64::from(pair))
}

#[inline]
fn to_pairs(number: u64) -> Option<[u8; 4]> {
    let number = u32::try_from(number)
        .ok()
        .filter(|&number| number < 100_000_000)?;
    Some([1_000_000, 10_000, 100, 1].map(|unit| (number / unit % 100) as u8))
}

/// Stirs a number into a hash. Fingerprints and checksums are stored, so this never changes.
#[inline]
pub(crate) const fn stir(hash: u64, number: u64) -> u64 {
    let product = (hash ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

/// A hash of all but the tables. A field that is blank adds nothing, so one that a later release adds
/// leaves old checksums alone. The terms don't wait for one another, which is quicker than stirring each in.
#[inline]
pub(crate) fn hash_of<T: NamedFields>(value: &T) -> u64 {
    let blank = T::BLANK;
    let fields = value.numbers(false).zip(blank.numbers(false));
    (1..).zip(fields).fold(0, |sum, (place, (number, blank))| {
        let factor = stir(0, place) | 1;
        sum.wrapping_add(stir(0, (number ^ blank).wrapping_mul(factor)))
    })
}
