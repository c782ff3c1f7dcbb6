//! A struct as its fields that are not blank: in text a map from names to numbers, and in a binary
//! format a list of places and numbers.

use core::fmt;
use core::marker::PhantomData;

use arrayvec::ArrayString;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::save::LoadError;
use crate::stored::fields::{NamedFields, Numbers};

/// The numbers of a `T`, not yet turned into one.
pub(in crate::save) struct Numbered<T>(Numbers, PhantomData<T>);

impl<T: NamedFields> Numbered<T> {
    pub fn of(value: &T) -> Self {
        Self(Numbers::of(value), PhantomData)
    }

    /// The struct, with any tables of the user's own taken from `own`.
    pub fn on(&self, own: T) -> Result<T, &'static str> {
        own.with_numbers(&self.0)
    }
}

impl<T: NamedFields> Serialize for Numbered<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = Some(self.0.changes::<T>().count());
        let mut changes = self.0.changes::<T>();
        if serializer.is_human_readable() {
            let mut map = serializer.serialize_map(count)?;
            changes
                .try_for_each(|(_, name, number)| map.serialize_entry(name, &TextNumber(number)))?;
            map.end()
        } else {
            let mut list = serializer.serialize_seq(count)?;
            changes.try_for_each(|(place, _, number)| list.serialize_element(&(place, number)))?;
            list.end()
        }
    }
}

impl<'de, T: NamedFields> Deserialize<'de> for Numbered<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let blank = Self::of(&T::BLANK);
        // In a tagged or untagged enum, or a flattened struct, serde reads ahead into a buffer that
        // says that it is text, whatever the format was.
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(blank)
        } else {
            deserializer.deserialize_seq(blank)
        }
    }
}

impl<'de, T: NamedFields> Visitor<'de> for Numbered<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields and their numbers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, TextNumber(number))) = fields.next_entry::<ArrayString<64>, _>()? {
            let unknown =
                || de::Error::custom(format_args!("{}: {name:?}", LoadError::UnknownField));
            *self.0.named::<T>(&name).ok_or_else(unknown)? = number;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((place, number)) = fields.next_element::<(u8, u64)>()? {
            let slot = self.0.0[..T::NAMES.len()].get_mut(usize::from(place));
            *slot.ok_or_else(|| de::Error::custom(LoadError::UnknownField))? = number;
        }
        Ok(self)
    }
}

/// A struct that has no tables, and so can be made as it is read.
#[derive(Debug)]
pub(in crate::save) struct Fields<T>(pub T);

impl<T: NamedFields> Serialize for Fields<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Numbered::of(&self.0).serialize(serializer)
    }
}

impl<'de, T: NamedFields> Deserialize<'de> for Fields<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Numbered::deserialize(deserializer)?.on(T::BLANK);
        let refusal = |field| de::Error::custom(LoadError::Impossible(field));
        value.map(Self).map_err(refusal)
    }
}

/// A number in text. One that JavaScript would round is written as a string.
struct TextNumber(u64);

impl Serialize for TextNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 >> 53 == 0 {
            serializer.serialize_u64(self.0)
        } else {
            serializer.collect_str(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for TextNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl Visitor<'_> for TextNumber {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number that is not negative")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        let refusal = |_| E::invalid_value(de::Unexpected::Signed(number), &self);
        number.try_into().map(Self).map_err(refusal)
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Self, E> {
        let refusal = |_| E::invalid_value(de::Unexpected::Str(digits), &self);
        digits.parse().map(Self).map_err(refusal)
    }
}
