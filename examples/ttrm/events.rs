//! The events of a round, and their JSON.

use std::fmt;

use blockfall::Action;
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub struct Timed {
    pub frame: u32,
    /// `None` if it has no effect on the game.
    pub event: Option<Event>,
}

#[derive(Clone, Copy)]
pub enum Event {
    Key(Key),
    /// An attack arrives. Its sender had got our packets up to the number `acknowledged`.
    Attack {
        id: u32,
        rows: u32,
        acknowledged: u32,
    },
    /// The server confirms an attack, which starts its travel.
    Confirm {
        id: u32,
    },
    /// The round ends, for a reason that the event names.
    End {
        is_a_top_out: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Key {
    /// `None` for a key that does nothing in a match. It still cuts a frame in two.
    pub button: Option<Action>,
    pub is_down: bool,
    /// How far into the frame.
    pub tenths: u8,
    /// It has been down since the countdown.
    pub is_hoisted: bool,
}

/// A derived reader would copy each event's data before it looks at the type, and events are
/// nearly all of a file.
impl<'de> Deserialize<'de> for Timed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TimedVisitor)
    }
}

struct TimedVisitor;

impl<'de> Visitor<'de> for TimedVisitor {
    type Value = Timed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an event with a frame, a type and data")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Timed, A::Error> {
        let mut frame = None;
        let mut kind: Option<Kind> = None;
        let mut event = None;
        // Data that comes before its type, as it does once a tool has sorted the keys.
        let mut early = Value::Null;
        while let Some(field) = fields.next_key()? {
            match (field, kind) {
                (Field::Frame, _) => frame = Some(fields.next_value()?),
                (Field::Type, _) => kind = Some(fields.next_value()?),
                (Field::Data, Some(kind)) => event = Some(fields.next_value_seed(kind)?),
                (Field::Data, None) => early = fields.next_value()?,
                (Field::Other, _) => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let kind = kind.ok_or_else(|| de::Error::missing_field("type"))?;
        Ok(Timed {
            frame: frame.ok_or_else(|| de::Error::missing_field("frame"))?,
            event: match event {
                Some(event) => event,
                None => de::DeserializeSeed::deserialize(kind, early).map_err(de::Error::custom)?,
            },
        })
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Frame,
    Type,
    Data,
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(
    field_identifier,
    rename_all = "lowercase",
    expecting = "an event's type"
)]
enum Kind {
    KeyDown,
    KeyUp,
    /// An "in-game event": a message from the server.
    Ige,
    End,
    /// The start, a copy of the game's state, or a choice of whom to attack.
    #[serde(alias = "full", alias = "strategy", alias = "manual_target")]
    Start,
}

/// Reads the data of an event of this kind.
impl<'de> de::DeserializeSeed<'de> for Kind {
    type Value = Option<Event>;

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<Self::Value, D::Error> {
        let event = match self {
            Self::KeyDown => KeyJson::deserialize(data)?.read(true).map(Some),
            Self::KeyUp => KeyJson::deserialize(data)?.read(false).map(Some),
            Self::Ige => MessageJson::deserialize(data)?.read(),
            Self::End => {
                let data = Value::deserialize(data)?;
                return Ok(data["gameoverreason"].as_str().map(|reason| Event::End {
                    is_a_top_out: matches!(reason, "topout" | "garbagesmash"),
                }));
            }
            Self::Start => return IgnoredAny::deserialize(data).map(|_| None),
        };
        event.map_err(de::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a key and a subframe")]
struct KeyJson {
    key: KeyName,
    subframe: f64,
    #[serde(default)]
    hoisted: bool,
}

#[derive(Deserialize)]
#[serde(
    variant_identifier,
    rename_all = "camelCase",
    expecting = "a key's name"
)]
enum KeyName {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    RotateCW,
    RotateCCW,
    Rotate180,
    Hold,
    #[serde(alias = "retry", alias = "undo", alias = "redo")]
    Exit,
}

impl KeyJson {
    fn read(self, is_down: bool) -> Result<Event, String> {
        let button = match self.key {
            KeyName::MoveLeft => Some(Action::MoveLeft),
            KeyName::MoveRight => Some(Action::MoveRight),
            KeyName::SoftDrop => Some(Action::MoveDown),
            KeyName::HardDrop => Some(Action::HardDrop),
            KeyName::RotateCW => Some(Action::Rotate),
            KeyName::RotateCCW => Some(Action::RotateBack),
            KeyName::Rotate180 => Some(Action::RotateHalf),
            KeyName::Hold => Some(Action::Hold),
            KeyName::Exit => None,
        };
        let tenths = (10.0 * self.subframe + 0.5) as u8;
        if tenths > 9 || (f64::from(tenths) - 10.0 * self.subframe).abs() > 1e-9 {
            return Err(format!(
                "the subframe {:?} is not 0, 0.1 … 0.9",
                self.subframe
            ));
        }
        Ok(Event::Key(Key {
            button,
            is_down,
            tenths,
            is_hoisted: self.hoisted,
        }))
    }
}

/// What the server tells a client.
#[derive(Deserialize)]
#[serde(expecting = "a message with a type")]
struct MessageJson {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    data: Value,
}

impl MessageJson {
    fn read(self) -> Result<Option<Event>, String> {
        let number = |name| {
            u32::deserialize(&self.data[name]).map_err(|error| format!("its {name}: {error}"))
        };
        Ok(match &*self.kind {
            // Who may be attacked, who is, and who has been knocked out.
            "allow_targeting" | "target" | "kev" => None,
            "interaction" | "interaction_confirm" if self.data["type"] != "garbage" => {
                let kind = &self.data["type"];
                return Err(format!("an interaction of the type {kind} is not played"));
            }
            "interaction" if number("size").is_ok_and(|size| size != 1) => {
                return Err("only garbage with a hole of size 1 is played".into());
            }
            "interaction" => Some(Event::Attack {
                id: number("iid")?,
                rows: number("amt")?,
                acknowledged: number("ackiid")?,
            }),
            "interaction_confirm" => Some(Event::Confirm { id: number("iid")? }),
            kind => return Err(format!("an ige event of the type {kind:?} is not played")),
        })
    }
}
