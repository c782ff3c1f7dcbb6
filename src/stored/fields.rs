//! Structs that can be written as named numbers.
//!
//! Saves and the checksum go through here, so a field that is added to such a struct is in both with
//! no more code. They leave out a field that has its blank value, so data from before the field was
//! added stays valid.
//!
//! A field's name, place, blank value and numbers are part of those formats. Add fields and enum
//! variants at the end, and change none.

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

pub(crate) use named_fields;

/// Stirs a number into a hash. Fingerprints and checksums are stored, so this never changes.
#[inline]
pub(crate) const fn stir(hash: u64, number: u64) -> u64 {
    let product = (hash ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}
