//! The JSON of a `.ttrm` file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::events::Timed;
use crate::options::Options;
use crate::player::Figures;

const FILE_VERSION: u64 = 1;
const REPLAY_VERSION: u64 = 19;
const LARGEST_FILE_MIB: u64 = 64;
/// For all the players and rounds of a file together. A long match has one hour.
const LONGEST_PLAY_HOURS: u64 = 24;

/// One player's part in one round.
pub struct Recording {
    pub name: String,
    pub options: Options,
    pub frames: u32,
    pub events: Vec<Timed>,
    /// How the file says that it ends.
    pub recorded: Option<Figures>,
}

/// The players of each round.
pub fn read(path: &Path) -> Result<Vec<Vec<Recording>>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    let mut bytes = Vec::with_capacity(length.min(LARGEST_FILE_MIB << 20) as usize);
    let mut file = file.take((LARGEST_FILE_MIB << 20) + 1);
    (file.read_to_end(&mut bytes)).map_err(|error| error.to_string())?;
    if file.limit() == 0 {
        return Err(format!("the file is over {LARGEST_FILE_MIB} MiB"));
    }
    parse(std::str::from_utf8(&bytes).or(Err("the file is not UTF-8 text"))?)
}

fn parse(text: &str) -> Result<Vec<Vec<Recording>>, String> {
    let text = text.trim_start_matches('\u{FEFF}');
    let file: FileJson<RecordingJson> = serde_json::from_str(text).map_err(|error| {
        let version = check_versions(text).err();
        version.unwrap_or_else(|| format!("not a sound TETR.IO match: {error}"))
    })?;
    check_version("file", &file.version, FILE_VERSION)?;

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

/// For a file that could not be read: another version has another layout, which is no damage.
fn check_versions(text: &str) -> Result<(), String> {
    if let Ok(file) = serde_json::from_str::<VersionJson>(text) {
        check_version("file", &file.version, FILE_VERSION)?;
    }
    let file = serde_json::from_str::<FileJson<OutlineJson>>(text);
    let mut players = file
        .into_iter()
        .flat_map(|file| file.replay.rounds)
        .flatten();
    players.try_for_each(|it| check_version("replay", &it.replay.options.version, REPLAY_VERSION))
}

fn check_version(of: &str, version: &Value, played: u64) -> Result<(), String> {
    match version {
        _ if *version == played => Ok(()),
        Value::Null => Err(format!(
            "the {of} has no version, and only {played} is played"
        )),
        _ => Err(format!(
            "the {of}'s version is {version}, and only {played} is played"
        )),
    }
}

fn read_round(
    round: usize,
    players: Vec<PlayerJson<RecordingJson>>,
) -> Result<Vec<Recording>, String> {
    if !(1..=2).contains(&players.len()) {
        let count = players.len();
        return Err(format!(
            "round {round} has {count} players, and only one or two are played"
        ));
    }
    let read = |(player, json): (usize, PlayerJson<RecordingJson>)| {
        (json.read()).map_err(|error| format!("round {round}, player {player}: {error}"))
    };
    players.into_iter().enumerate().map(read).collect()
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a replay and a version")]
struct FileJson<R> {
    version: Value,
    replay: MatchJson<R>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with rounds")]
struct MatchJson<R> {
    rounds: Vec<Vec<PlayerJson<R>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a player with a replay")]
struct PlayerJson<R> {
    username: Option<String>,
    replay: R,
}

#[derive(Deserialize)]
#[serde(expecting = "a replay with options, frames and events")]
struct RecordingJson {
    options: Map<String, Value>,
    frames: u32,
    events: Vec<Timed>,
    results: Option<ResultsJson>,
}

/// As much of a recording as tells its version.
#[derive(Deserialize)]
struct OutlineJson {
    options: VersionJson,
}

#[derive(Deserialize)]
struct VersionJson {
    #[serde(default)]
    version: Value,
}

impl PlayerJson<RecordingJson> {
    fn read(self) -> Result<Recording, String> {
        let mut replay = self.replay;
        let version = replay.options.get("version").unwrap_or(&Value::Null);
        check_version("replay", version, REPLAY_VERSION)?;
        replay.events.retain(|timed| timed.event.is_some());
        let mut pairs = replay.events.windows(2);
        if let Some([before, after]) = pairs.find(|pair| pair[0].frame > pair[1].frame) {
            return Err(format!(
                "an event of frame {} follows one of frame {}",
                after.frame, before.frame
            ));
        }
        let stats = replay.results.and_then(|results| results.stats);
        Ok(Recording {
            name: self.username.unwrap_or_default(),
            options: Options::read(&replay.options)?,
            frames: replay.frames,
            events: replay.events,
            recorded: stats.map(StatsJson::figures),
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
