//! Serde's traits for a match: its two sessions, their two inboxes, and the messiness.

use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::sealed::{Stored, open, seal};
use super::{LoadError, SaveRng, SavedSession};
use crate::rules::Rules;
use crate::versus::{Inbox, Match};

impl<R: SaveRng> Serialize for Match<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.players, &self.inboxes, self.inboxes[0].messiness).serialize(serializer)
    }
}

/// Fails if a game uses a table that is not built in: load those as a [`SavedMatch`].
impl<'de, R: SaveRng> Deserialize<'de> for Match<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedMatch::deserialize(deserializer)?;
        (saved.restore([&Rules::CLASSIC; 2])).map_err(de::Error::custom)
    }
}

/// A saved [`Match`] that has been read, and still needs your own tables, as a [`SavedGame`](super::SavedGame) does.
pub struct SavedMatch<R: SaveRng = Pcg32> {
    players: [SavedSession<R>; 2],
    inboxes: [Inbox; 2],
}

impl<R: SaveRng> SavedMatch<R> {
    /// The match. Only tables that are not built in are taken from `own_tables`: the left player's, then the
    /// right one's.
    ///
    /// # Errors
    /// As for [`SavedGame::restore`](super::SavedGame::restore).
    pub fn restore(self, own_tables: [&Rules; 2]) -> Result<Match<R>, LoadError> {
        let [left, right] = self.players;
        Ok(Match {
            players: [left.restore(own_tables[0])?, right.restore(own_tables[1])?],
            inboxes: self.inboxes,
        })
    }
}

impl<'de, R: SaveRng> Deserialize<'de> for SavedMatch<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (players, inboxes, messiness): (_, [SavedInbox; 2], _) =
            Deserialize::deserialize(deserializer)?;
        // No checksum covers the match's own copy.
        let mut sealed = inboxes.iter().filter_map(|inbox| inbox.messiness);
        if sealed.any(|sealed| sealed != messiness) {
            return Err(de::Error::custom(LoadError::Impossible("messiness")));
        }
        Ok(Self {
            players,
            inboxes: inboxes.map(|saved| saved.inbox.with_messiness(messiness)),
        })
    }
}

debug_by_name!(SavedMatch<R: SaveRng>);

struct SavedInbox {
    inbox: Inbox,
    /// `None` in a match of 0.2.0.
    messiness: Option<u8>,
}

type Holes = <Pcg32 as SaveRng>::State;

/// An inbox with its messiness is version 1, as each type's first form is. The shorter form that
/// 0.2.0 kept inside a match has that release's number, 2. The next form is to be 3.
type StoredInbox = Stored<([u64; 8], Holes, u8), ([u64; 8], Holes)>;

impl Serialize for Inbox {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let contents = (self.slots(), self.holes.save(), self.messiness);
        seal(1, &contents, serializer)
    }
}

impl<'de> Deserialize<'de> for Inbox {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedInbox::deserialize(deserializer).map(|saved| saved.inbox)
    }
}

impl<'de> Deserialize<'de> for SavedInbox {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        open(deserializer, |saved: StoredInbox| {
            let (packets, holes, messiness) = match saved {
                Stored::V1((packets, holes, messiness)) => (packets, holes, Some(messiness)),
                Stored::V2((packets, holes)) => (packets, holes, None),
            };
            let inbox = Inbox {
                packets: packets.into_iter().filter(|&rows| rows > 0).collect(),
                holes: Pcg32::load(holes).ok_or(LoadError::Impossible("RNG"))?,
                messiness: messiness.unwrap_or(0),
            };
            Ok(Self { inbox, messiness })
        })
    }
}
