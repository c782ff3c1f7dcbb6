//! The JSON of a match, which is a `.ttrm` file, or of a game alone, which is a `.ttr` file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::events::{Event, Timed};
use crate::options::Options;
use crate::player::Figures;

const FILE_VERSION: u64 = 1;
const REPLAY_VERSION: u64 = 19;
/// Before this day, the holes of garbage were drawn in another way.
const FIRST_DAY: &str = "2025-05-06";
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
    let file: FileJson = serde_json::from_str(text).map_err(|error| {
        let version = check_versions(text).err();
        version.unwrap_or_else(|| format!("not a sound TETR.IO replay: {error}"))
    })?;
    check_version("file", &file.version, FILE_VERSION)?;
    let is_league = file.gamemode.as_deref() == Some("league");
    let is_alone = file.replay.rounds.is_none();
    if let Some(time) = (file.ts.as_deref()).filter(|&time| time < FIRST_DAY && !is_alone) {
        return Err(format!(
            "its ts is {time}, and a match from before {FIRST_DAY} is not played: its garbage has other holes"
        ));
    }

    let rounds = file.into_rounds();
    let players = rounds.iter().flatten();
    let frames: u64 = players
        .map(|player| u64::from(player.replay.frames.unwrap_or(0)))
        .sum();
    if frames > LONGEST_PLAY_HOURS * 3600 * 60 {
        return Err(format!(
            "the file has {frames} frames, which is over {LONGEST_PLAY_HOURS} hours of play"
        ));
    }
    if rounds.is_empty() {
        return Err("the file has no rounds".into());
    }
    let rounds = rounds.into_iter().enumerate();
    (rounds.map(|(round, all)| read_round(round, all, is_league, is_alone))).collect()
}

fn read_round(
    round: usize,
    players: Vec<PlayerJson>,
    is_league: bool,
    is_alone: bool,
) -> Result<Vec<Recording>, String> {
    if !(1..=2).contains(&players.len()) {
        let count = players.len();
        return Err(format!(
            "round {round} has {count} players, and only one or two are played"
        ));
    }
    let read = |(player, json): (usize, PlayerJson)| {
        let recording = json.read(is_league, is_alone);
        recording.map_err(|error| format!("round {round}, player {player}: {error}"))
    };
    players.into_iter().enumerate().map(read).collect()
}

/// For a file that could not be read: another version has another layout, which is no damage.
fn check_versions(text: &str) -> Result<(), String> {
    let Ok(file @ Value::Object(_)) = serde_json::from_str(text) else {
        return Ok(());
    };
    check_version("file", &file["version"], FILE_VERSION)?;
    let replays = [&file["replay"], &file["replay"]["rounds"][0][0]["replay"]];
    let mut options = replays.iter().filter_map(|replay| replay.get("options"));
    options.try_for_each(|options| check_version("replay", &options["version"], REPLAY_VERSION))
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

#[derive(Deserialize)]
#[serde(expecting = "an object with a replay and a version")]
struct FileJson {
    version: Value,
    gamemode: Option<String>,
    ts: Option<String>,
    #[serde(default)]
    users: Value,
    replay: ReplayJson,
}

impl FileJson {
    /// A game alone is one round of one player.
    fn into_rounds(mut self) -> Vec<Vec<PlayerJson>> {
        self.replay.rounds.take().unwrap_or_else(|| {
            vec![vec![PlayerJson {
                username: self.users[0]["username"].as_str().map(String::from),
                alive: None,
                replay: self.replay,
            }]]
        })
    }
}

/// That of a match has only rounds, in which each player has a replay with the rest.
#[derive(Deserialize)]
#[serde(expecting = "a replay with rounds, or with options, frames and events")]
struct ReplayJson {
    rounds: Option<Vec<Vec<PlayerJson>>>,
    options: Option<Map<String, Value>>,
    frames: Option<u32>,
    events: Option<Vec<Timed>>,
    results: Option<ResultsJson>,
}

#[derive(Deserialize)]
#[serde(expecting = "a player with a replay")]
struct PlayerJson {
    username: Option<String>,
    alive: Option<bool>,
    replay: ReplayJson,
}

impl PlayerJson {
    fn read(self, is_league: bool, is_alone: bool) -> Result<Recording, String> {
        let replay = self.replay;
        let options = replay.options.ok_or("the replay has no options")?;
        let version = options.get("version").unwrap_or(&Value::Null);
        check_version("replay", version, REPLAY_VERSION)?;
        let options = Options::read(&options, is_alone)?;
        let frames = replay.frames.ok_or("the replay has no frames")?;
        let mut events = replay.events.ok_or("the replay has no events")?;

        let mut has_topped_out = self.alive == Some(false);
        for timed in &events {
            match timed.event {
                Some(Event::End { is_a_top_out }) => has_topped_out = is_a_top_out,
                Some(Event::Attack { .. }) if is_alone => {
                    return Err("garbage in a game alone is not played".into());
                }
                _ => {}
            }
        }
        events.retain(|timed| !matches!(timed.event, None | Some(Event::End { .. })));
        let mut pairs = events.windows(2);
        if let Some([before, after]) = pairs.find(|pair| pair[0].frame > pair[1].frame) {
            return Err(format!(
                "an event of frame {} follows one of frame {}",
                after.frame, before.frame
            ));
        }
        let stats = replay.results.and_then(|results| results.stats);
        Ok(Recording {
            name: self.username.unwrap_or_default(),
            options: Options {
                is_league,
                ..options
            },
            frames: frames + u32::from(is_league && has_topped_out),
            events,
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
