//! The envelope around saved data: a version before it and a checksum after.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::LoadError;
use super::checksum::checksum;

const UNSERIALIZABLE: &str = "the RNG failed to serialize";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sealed<T> {
    version: Version,
    data: T,
    checksum: u32,
}

/// Refuses as soon as it is read, before a newer layout can fail in some confusing way.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = LoadError;

    fn try_from(version: u32) -> Result<Self, LoadError> {
        if version == u32::from(Self) {
            Ok(Self)
        } else {
            Err(LoadError::UnknownVersion(version))
        }
    }
}

pub(super) fn seal<T: Serialize, S: Serializer>(
    data: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let checksum = checksum(data).ok_or_else(|| ser::Error::custom(UNSERIALIZABLE))?;
    Sealed {
        version: Version,
        data,
        checksum,
    }
    .serialize(serializer)
}

/// Checks the envelope, and makes a value of what is in it.
pub(super) fn open<'de, T: Serialize + Deserialize<'de>, U, D: Deserializer<'de>>(
    deserializer: D,
    load: impl FnOnce(T) -> Result<U, LoadError>,
) -> Result<U, D::Error> {
    let sealed = Sealed::<T>::deserialize(deserializer)?;
    let found = checksum(&sealed.data).ok_or_else(|| de::Error::custom(UNSERIALIZABLE))?;
    if found != sealed.checksum {
        return Err(de::Error::custom(LoadError::Altered(found)));
    }
    load(sealed.data).map_err(de::Error::custom)
}
