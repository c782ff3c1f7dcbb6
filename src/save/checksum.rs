//! A hash of a value's content that is the same in every format and on every target.

use core::fmt;

use serde::Serialize;
use serde::ser::{self, Serializer};

/// 32-bit FNV-1a over the value's fields in order: numbers as little-endian bytes, variants as
/// their index, and strings and lists followed by a marker. `None` if serializing fails.
///
/// Where a value has two forms, version 1 hashes that for text, and version 2 the binary one.
pub(super) fn checksum(value: &impl Serialize, version: u32) -> Option<u32> {
    let mut hasher = Fnv {
        hash: 0x811C_9DC5,
        is_text: version == 1,
    };
    value.serialize(&mut hasher).ok()?;
    Some(hasher.hash)
}

struct Fnv {
    hash: u32,
    is_text: bool,
}

const END: u8 = 0xFF;

impl Fnv {
    fn eat(&mut self, bytes: &[u8]) -> fmt::Result {
        for &byte in bytes {
            self.hash = (self.hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        Ok(())
    }
}

impl fmt::Write for Fnv {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.eat(text.as_bytes())
    }
}

/// Serde's trait has a method for each kind of value, and most differ only in their signature.
macro_rules! methods {
    (numbers: $($method:ident $type:ty),*) => {$(
        fn $method(self, value: $type) -> fmt::Result {
            self.eat(&value.to_le_bytes())
        }
    )*};
    ($hasher:ident: $($method:ident($($parameter:tt: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        fn $method(self, $($parameter: $type),*) -> Result<$result, fmt::Error> {
            let $hasher = self;
            $body
        }
    )*};
}

type Name = &'static str;

impl Serializer for &mut Fnv {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods!(numbers: serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128);
    methods!(numbers: serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128);
    methods!(numbers: serialize_f32 f32, serialize_f64 f64);
    methods! { hasher:
        serialize_bool(value: bool) -> () = hasher.eat(&[value.into()]);
        serialize_char(value: char) -> () = hasher.serialize_u32(value.into());
        serialize_str(value: &str) -> () = hasher.serialize_bytes(value.as_bytes());
        serialize_bytes(value: &[u8]) -> () = hasher.eat(value).and(hasher.eat(&[END]));
        serialize_none() -> () = hasher.eat(&[0]);
        serialize_unit() -> () = hasher.eat(&[]);
        serialize_unit_struct(_: Name) -> () = hasher.eat(&[]);
        serialize_unit_variant(_: Name, index: u32, _: Name) -> () = hasher.serialize_u32(index);
        serialize_seq(_: Option<usize>) -> Self = Ok(hasher);
        serialize_map(_: Option<usize>) -> Self = Ok(hasher);
        serialize_tuple(_: usize) -> Self = Ok(hasher);
        serialize_tuple_struct(_: Name, _: usize) -> Self = Ok(hasher);
        serialize_struct(_: Name, _: usize) -> Self = Ok(hasher);
        serialize_tuple_variant(_: Name, index: u32, _: Name, _: usize) -> Self = hasher.serialize_u32(index).and(Ok(hasher));
        serialize_struct_variant(_: Name, index: u32, _: Name, _: usize) -> Self = hasher.serialize_u32(index).and(Ok(hasher));
    }

    fn is_human_readable(&self) -> bool {
        self.is_text
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        (1u8, value).serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        value: &T,
    ) -> fmt::Result {
        (index, value).serialize(self)
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> fmt::Result {
        fmt::write(self, format_args!("{value}")).and(self.eat(&[END]))
    }
}

macro_rules! compounds {
    ($($trait:ident: $($method:ident($($name:ty)?)),+;)*) => {$(
        impl ser::$trait for &mut Fnv {
            type Ok = ();
            type Error = fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> fmt::Result {
                value.serialize(&mut **self)
            })+

            fn end(self) -> fmt::Result {
                self.eat(&[END])
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
