//! Reading a value to its end even when it is refused, so that what follows it can still be read.
//! With no allocator, that is the only way to a version that comes after its data.

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserializer, forward_to_deserialize_any};

/// Wraps a seed, a deserializer or a sequence.
pub(super) struct Patiently<T>(pub T);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Patiently<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Patiently(deserializer))
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Patiently<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(Draining {
            visitor,
            is_enum: false,
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_option(Draining {
            visitor,
            is_enum: false,
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(Draining {
            visitor,
            is_enum: true,
        })
    }

    fn deserialize_u128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_u128(visitor)
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_i128(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

struct Draining<V> {
    visitor: V,
    is_enum: bool,
}

macro_rules! pass_on {
    ($($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: de::Error>(self, $($value: $type)?) -> Result<V::Value, E> {
            self.visitor.$method($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Draining<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    pass_on! {
        visit_bool(value: bool) visit_i64(value: i64) visit_u64(value: u64) visit_f64(value: f64)
        visit_bytes(value: &[u8]) visit_unit() visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<V::Value, E> {
        if self.is_enum {
            self.visitor.visit_enum(text.into_deserializer())
        } else {
            self.visitor.visit_str(text)
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.visitor.visit_some(Patiently(deserializer))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<V::Value, A::Error> {
        (self.visitor.visit_seq(Patiently(&mut items)))
            .inspect_err(|_| _ = IgnoredAny.visit_seq(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        let mut fields = Fields {
            fields,
            is_at_a_value: false,
        };
        let result = match self.is_enum {
            true => self
                .visitor
                .visit_enum(MapAccessDeserializer::new(&mut fields)),
            false => self.visitor.visit_map(&mut fields),
        };
        if result.is_err() {
            if fields.is_at_a_value {
                _ = fields.next_value::<IgnoredAny>();
            }
            _ = IgnoredAny.visit_map(fields.fields);
        }
        result
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Patiently<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Patiently(seed))
    }
}

struct Fields<A> {
    fields: A,
    is_at_a_value: bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let key = self.fields.next_key_seed(seed);
        self.is_at_a_value = !matches!(key, Ok(None));
        key
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.is_at_a_value = false;
        self.fields.next_value_seed(Patiently(seed))
    }
}
