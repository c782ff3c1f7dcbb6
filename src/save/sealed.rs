//! The envelope around saved data: a version before it and a checksum after.
//!
//! Each version has a key of its own for the data, so that it can be read before the version is:
//! tools sort the keys of JSON.

use core::fmt;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::LoadError;
use super::checksum::checksum;

const UNSERIALIZABLE: &str = "the RNG failed to serialize";
const DATA_KEYS: [&str; 2] = ["data", "state"];

/// What can be sealed: it is serialized for its checksum as it is read, too.
pub(super) trait Form<'de>: Serialize + Deserialize<'de> {}

impl<'de, T: Serialize + Deserialize<'de>> Form<'de> for T {}

/// Data in the form of one version or the other.
#[derive(Debug)]
pub(super) enum Stored<V1, V2> {
    V1(V1),
    V2(V2),
}

impl<V1: Serialize, V2: Serialize> Stored<V1, V2> {
    const fn version(&self) -> u32 {
        match self {
            Self::V1(_) => 1,
            Self::V2(_) => 2,
        }
    }

    fn checksum(&self) -> Option<u32> {
        match self {
            Self::V1(data) => checksum(data, 1),
            Self::V2(data) => checksum(data, 2),
        }
    }
}

pub(super) fn seal<S: Serializer>(
    version: u32,
    data: &impl Serialize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let checksum = checksum(data, version).ok_or_else(|| ser::Error::custom(UNSERIALIZABLE))?;
    let mut sealed = serializer.serialize_struct("Sealed", 3)?;
    sealed.serialize_field("version", &version)?;
    sealed.serialize_field(DATA_KEYS[usize::from(version > 1)], data)?;
    sealed.serialize_field("checksum", &checksum)?;
    sealed.end()
}

/// Checks the envelope, and makes a value of what is in it.
pub(super) fn open<'de, V1: Form<'de>, V2: Form<'de>, T, D: Deserializer<'de>>(
    deserializer: D,
    load: impl FnOnce(Stored<V1, V2>) -> Result<T, LoadError>,
) -> Result<T, D::Error> {
    open_up_to(2, deserializer, load)
}

/// [`open`] for a type whose form is still that of version 1.
pub(super) fn open_v1<'de, V1: Form<'de>, T, D: Deserializer<'de>>(
    deserializer: D,
    load: impl FnOnce(V1) -> Result<T, LoadError>,
) -> Result<T, D::Error> {
    open_up_to(1, deserializer, |stored| match stored {
        Stored::V1(data) => load(data),
        Stored::V2(()) => Err(LoadError::UnknownVersion(2)),
    })
}

fn open_up_to<'de, V1: Form<'de>, V2: Form<'de>, T, D: Deserializer<'de>>(
    latest: u32,
    deserializer: D,
    load: impl FnOnce(Stored<V1, V2>) -> Result<T, LoadError>,
) -> Result<T, D::Error> {
    let mut slot = None;
    read_into(&mut slot, latest, deserializer)?;
    let stored = slot.ok_or_else(|| de::Error::missing_field("data"))?;
    load(stored).map_err(de::Error::custom)
}

/// Checks the envelope, and puts what is in it in `slot`. Returned, a game's data would be copied at
/// each step, which is kilobytes of a microcontroller's stack.
#[inline(never)]
pub(super) fn read_into<'de, V1: Form<'de>, V2: Form<'de>, D: Deserializer<'de>>(
    slot: &mut Option<Stored<V1, V2>>,
    latest: u32,
    deserializer: D,
) -> Result<(), D::Error> {
    // A flattened struct hands over only the keys that are named here, and says that it is text.
    // A binary format may go by their count.
    let fields: &[&str] = if latest > 1 && deserializer.is_human_readable() {
        &["version", "data", "checksum", "state"]
    } else {
        &["version", "data", "checksum"]
    };
    let expected = deserializer.deserialize_struct("Sealed", fields, Envelope { latest, slot })?;
    match slot.as_ref().and_then(Stored::checksum) {
        Some(found) if found == expected => Ok(()),
        Some(found) => Err(de::Error::custom(LoadError::Altered(found))),
        None => Err(de::Error::custom(UNSERIALIZABLE)),
    }
}

/// Reads the data into `slot`, and returns the checksum.
struct Envelope<'a, V1, V2> {
    latest: u32,
    slot: &'a mut Option<Stored<V1, V2>>,
}

impl<V1, V2> Envelope<'_, V1, V2> {
    #[inline(never)] // So that only one version's data is on the stack.
    fn fill<T, E>(
        &mut self,
        version: fn(T) -> Stored<V1, V2>,
        read: impl FnOnce() -> Result<Option<T>, E>,
    ) -> Result<(), E> {
        read().map(|data| *self.slot = data.map(version))
    }

    /// Refuses as soon as the version is read, before a newer layout can fail in some confusing way.
    fn known<E: de::Error>(&self, version: u32) -> Result<u32, E> {
        let is_known = (1..=self.latest).contains(&version);
        is_known
            .then_some(version)
            .ok_or_else(|| E::custom(LoadError::UnknownVersion(version)))
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Version,
    Data,
    Checksum,
    State,
    #[serde(other)]
    Unknown,
}

impl<'de, V1: Form<'de>, V2: Form<'de>> Visitor<'de> for Envelope<'_, V1, V2> {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a save, with a version, data and a checksum")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut parts: A) -> Result<u32, A::Error> {
        let version = parts.next_element()?;
        match self.known(version.ok_or_else(|| de::Error::invalid_length(0, &self))?)? {
            1 => self.fill(Stored::V1, || parts.next_element())?,
            _ => self.fill(Stored::V2, || parts.next_element())?,
        }
        let parts_read = 1 + usize::from(self.slot.is_some());
        (parts.next_element()?).ok_or_else(|| de::Error::invalid_length(parts_read, &self))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<u32, A::Error> {
        let mut version = None;
        let mut checksum = None;
        // Until the version is known, a fault may only mean that it is a newer one.
        let mut fault = None;
        while fault.is_none() || version.is_none() {
            let result = match fields.next_key() {
                Ok(None) => break,
                // A parser may be unable to go on after a fault.
                Err(_) if fault.is_some() => break,
                Err(error) => return Err(error),
                Ok(Some(Key::Version)) => {
                    version = Some(self.known(fields.next_value()?)?);
                    Ok(())
                }
                Ok(Some(Key::Checksum)) => fields.next_value().map(|sum| checksum = Some(sum)),
                Ok(Some(Key::Data)) => self.fill(Stored::V1, || fields.next_value().map(Some)),
                Ok(Some(Key::State)) => self.fill(Stored::V2, || fields.next_value().map(Some)),
                Ok(Some(Key::Unknown)) => (fields.next_value::<IgnoredAny>())
                    .and(Err(de::Error::custom("the save has an unknown field"))),
            };
            fault = fault.or(result.err());
        }
        let version = match (fault, version) {
            (None, Some(version)) => version,
            (None, None) => return Err(de::Error::missing_field("version")),
            (Some(fault), Some(_)) => return Err(fault),
            (Some(fault), None) => {
                return Err(de::Error::custom(format_args!(
                    "the save is damaged, or has format version {} or later: {fault}",
                    self.latest + 1
                )));
            }
        };
        if self.slot.as_ref().map(Stored::version) != Some(version) {
            let key = DATA_KEYS[usize::from(version > 1)];
            return Err(de::Error::missing_field(key));
        }
        checksum.ok_or_else(|| de::Error::missing_field("checksum"))
    }
}
