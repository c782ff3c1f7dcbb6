//! The JSON of a `.ttrm` file.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use blockfall::Action;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::options::Options;
use crate::player::Figures;

const LARGEST_FILE_MIB: u64 = 64;
/// For all the players and rounds of a file together. A long match has one hour.
const LONGEST_PLAY_HOURS: u64 = 24;

/// One player's part in one round.
pub struct Recording {
    pub name: String,
    pub options: Options,
    pub frames: u32,
    /// Each after its frame, in the order of play.
    pub events: Vec<(u32, Event)>,
    /// How the file says that it ends.
    pub recorded: Option<Figures>,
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

/// The players of each round.
pub fn read(path: &Path) -> Result<Vec<Vec<Recording>>, String> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| error.to_string())?;
    let mut file = file.take((LARGEST_FILE_MIB << 20) + 1);
    (file.read_to_end(&mut bytes)).map_err(|error| error.to_string())?;
    if file.limit() == 0 {
        return Err(format!("the file is over {LARGEST_FILE_MIB} MiB"));
    }
    parse(std::str::from_utf8(&bytes).or(Err("the file is not UTF-8 text"))?)
}

pub fn parse(text: &str) -> Result<Vec<Vec<Recording>>, String> {
    let text = text.trim_start_matches('\u{FEFF}');
    let file = serde_json::from_str::<FileJson>(text).map_err(|error| {
        // Another version has another layout, which is no damage.
        let header = serde_json::from_str::<Header>(text).ok();
        let version = header.and_then(|header| check_version(&header.version).err());
        version.unwrap_or_else(|| format!("not a sound TETR.IO match: {error}"))
    })?;
    check_version(&file.version)?;

    let rounds = file.replay.rounds;
    let players = rounds.iter().flatten();
    let frames: u64 = players.map(|player| u64::from(player.replay.frames)).sum();
    if frames > LONGEST_PLAY_HOURS * 3600 * 60 {
        return Err(format!(
            "the file has {frames} frames, which is over {LONGEST_PLAY_HOURS} hours of play"
        ));
    }
    if rounds.is_empty() {
        return Err("the file has no rounds".into());
    }
    let rounds = rounds.into_iter().enumerate();
    rounds.map(|(round, all)| read_round(round, all)).collect()
}

fn check_version(version: &Value) -> Result<(), String> {
    match version.as_u64() {
        Some(1) => Ok(()),
        _ => Err(format!(
            "the file's version is {:.40}, and only 1 is played",
            version.to_string()
        )),
    }
}

fn read_round(round: usize, players: Vec<PlayerJson>) -> Result<Vec<Recording>, String> {
    if !(1..=2).contains(&players.len()) {
        let count = players.len();
        return Err(format!(
            "round {round} has {count} players, and only one or two are played"
        ));
    }
    let read = |(player, json): (usize, PlayerJson)| {
        (json.read()).map_err(|error| format!("round {round}, player {player}: {error}"))
    };
    players.into_iter().enumerate().map(read).collect()
}

#[derive(Deserialize)]
struct Header {
    version: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a replay and a version")]
struct FileJson<'a> {
    version: Value,
    #[serde(borrow)]
    replay: MatchJson<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with rounds")]
struct MatchJson<'a> {
    #[serde(borrow)]
    rounds: Vec<Vec<PlayerJson<'a>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a player with a replay")]
struct PlayerJson<'a> {
    username: Option<String>,
    #[serde(borrow)]
    replay: RecordingJson<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "a replay with options, frames and events")]
struct RecordingJson<'a> {
    options: Map<String, Value>,
    frames: u32,
    #[serde(borrow)]
    events: Vec<EventJson<'a>>,
    results: Option<ResultsJson>,
}

impl PlayerJson<'_> {
    fn read(self) -> Result<Recording, String> {
        let options = Options::read(&self.replay.options)?;
        let mut events = Vec::with_capacity(self.replay.events.len());
        for (index, json) in self.replay.events.iter().enumerate() {
            let event = json.read().map_err(|why| format!("event {index}: {why}"))?;
            let Some(event) = event else { continue };
            if events.last().is_some_and(|&(last, _)| json.frame < last) {
                return Err(format!("event {index}: its frame goes back in time"));
            }
            events.push((json.frame, event));
        }
        Ok(Recording {
            name: self.username.unwrap_or_default(),
            options,
            frames: self.replay.frames,
            events,
            recorded: (self.replay.results)
                .and_then(|results| results.stats)
                .map(StatsJson::figures),
        })
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an event with a frame and a type")]
struct EventJson<'a> {
    frame: u32,
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    /// Its layout depends on the type, which may come after it.
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

impl<'a> EventJson<'a> {
    /// `None` if it has no effect on the game.
    fn read(&self) -> Result<Option<Event>, String> {
        match &*self.kind {
            "keydown" => self.data::<KeyJson>()?.read(true).map(Some),
            "keyup" => self.data::<KeyJson>()?.read(false).map(Some),
            "ige" => self.data::<MessageJson>()?.read(),
            _ => Ok(None),
        }
    }

    fn data<T: Deserialize<'a>>(&self) -> Result<T, String> {
        let text = self.data.ok_or("it has no data")?.get();
        serde_json::from_str(text).map_err(|error| format!("{error} of its data"))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a key and a subframe")]
struct KeyJson<'a> {
    #[serde(borrow)]
    key: Cow<'a, str>,
    subframe: f64,
    #[serde(default)]
    hoisted: bool,
}

impl KeyJson<'_> {
    fn read(self, is_down: bool) -> Result<Event, String> {
        let button = match &*self.key {
            "moveLeft" => Some(Action::MoveLeft),
            "moveRight" => Some(Action::MoveRight),
            "softDrop" => Some(Action::MoveDown),
            "hardDrop" => Some(Action::HardDrop),
            "rotateCW" => Some(Action::Rotate),
            "rotateCCW" => Some(Action::RotateBack),
            "rotate180" => Some(Action::RotateHalf),
            "hold" => Some(Action::Hold),
            "exit" | "retry" | "undo" | "redo" => None,
            other => return Err(format!("{:?} is not a key", shortened(other))),
        };
        let tenths = (0..10)
            .find(|&tenths| (f64::from(tenths) / 10.0 - self.subframe).abs() < 1e-9)
            .ok_or_else(|| format!("the subframe {:?} is not 0, 0.1 … 0.9", self.subframe))?;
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
            _ if self.data["type"] != "garbage" => None,
            "interaction" if number("size").is_ok_and(|size| size != 1) => {
                return Err("only garbage with a hole of size 1 is played".into());
            }
            "interaction" => Some(Event::Attack {
                id: number("iid")?,
                rows: number("amt")?,
                acknowledged: number("ackiid")?,
            }),
            "interaction_confirm" => Some(Event::Confirm { id: number("iid")? }),
            _ => None,
        })
    }
}

#[derive(Deserialize)]
#[serde(expecting = "the results")]
struct ResultsJson {
    stats: Option<StatsJson>,
}

#[derive(Deserialize)]
#[serde(expecting = "the stats of the results")]
struct StatsJson {
    piecesplaced: u64,
    lines: u64,
    holds: u64,
    garbage: GarbageJson,
}

#[derive(Deserialize)]
#[serde(expecting = "the garbage of the results")]
struct GarbageJson {
    attack: u64,
    sent: u64,
    cleared: u64,
}

impl StatsJson {
    fn figures(self) -> Figures {
        Figures {
            pieces: self.piecesplaced,
            lines: self.lines,
            holds: self.holds,
            attack: self.garbage.attack,
            sent: self.garbage.sent,
            cleared: self.garbage.cleared,
        }
    }
}

/// The start of a text from the file, for a message.
pub fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}
