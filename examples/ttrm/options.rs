//! The options of a round: those that the library plays as `Rules`, and those of the client's timing.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Duration;

use blockfall::Rules;
use blockfall::rules::{AttackTable, EntryDelay, Goal, GravityCurve, Growth, SpinRule};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::known;
use crate::levels::Levels;

/// A pause after each lock, so that garbage can rise before the next piece enters.
pub const ENTRY_DELAY: Duration = Duration::from_nanos(1);

/// Times are in frames, and speeds in rows a frame.
#[derive(Clone, Copy)]
pub struct Options {
    /// Nothing falls, locks or rises by itself under them: the client says when.
    pub rules: Rules,
    pub seed: u64,
    pub handling: Handling,
    pub gravity: Growing,
    pub multiplier: Growing,
    pub sinks_at_20g: bool,
    pub lock_time: f64,
    pub lock_resets: u32,
    pub garbage_cap: u32,
    pub garbage_travel: u32,
    /// Whether attacks that pass each other on the network cancel.
    pub attacks_cross: bool,
    pub has_garbage: bool,
    /// League takes its results at the instant of a top-out: before it counts that frame, or a hold
    /// whose piece has no room. Other games take them after.
    pub is_league: bool,
    /// Whether an S, Z or O at the front of the first bag goes to its back.
    pub avoids_szo_first: bool,
    pub levels: Option<Levels>,
    /// When a timed game ends.
    pub frame_limit: u32,
}

#[derive(Clone, Copy)]
pub struct Handling {
    pub das: f64,
    pub arr: f64,
    pub das_cut: f64,
    /// `None` goes straight to the floor.
    pub soft_drop_factor: Option<f64>,
    pub guards_hard_drop: bool,
    pub release_cancels_das: bool,
    pub soft_drop_sinks: bool,
    pub turns_at_entry: bool,
    pub holds_at_entry: bool,
}

/// A number that grows late in a round. The client sums it frame by frame, rounding errors and all.
#[derive(Clone, Copy)]
pub struct Growing {
    pub value: f64,
    per_second: f64,
    after_frame: f64,
}

impl Growing {
    pub fn begin_frame(&mut self, frame: u32) {
        if f64::from(frame) > self.after_frame {
            self.value += self.per_second / 60.0;
        }
    }
}

const SPIN_RULES: [(&str, SpinRule); 7] = [
    ("T-spins", SpinRule::TSpins),
    ("T-spins+", SpinRule::TSpinsPlus),
    ("all", SpinRule::All),
    ("all+", SpinRule::AllPlus),
    ("all-mini", SpinRule::AllMini),
    ("all-mini+", SpinRule::AllMiniPlus),
    ("none", SpinRule::Off),
];

/// With no delay between pieces, "tap" has no time in which to act.
const ENTRY_MODES: [(&str, bool); 3] = [("tap", false), ("off", false), ("hold", true)];
const CROSSINGS: [(&str, bool); 4] = [
    ("zero", true),
    ("consistent", true),
    ("limited", false),
    ("full", false),
];

impl Options {
    pub fn read(json: &Map<String, Value>, is_alone: bool) -> Result<Self, String> {
        let named = Named(json);
        known::check(json, is_alone)?;
        let multiplier = Growing {
            value: named.number("garbagemultiplier", Some(1.0), 0.0..=50.0)?,
            per_second: named.number("garbageincrease", Some(0.0), 0.0..=50.0)?,
            after_frame: named.optional("garbagemargin", 0.0)?,
        };
        let mut rules = Rules::TETRA_LEAGUE
            .with_spins(named.choice("spinbonuses", &SPIN_RULES)?)
            .with_half_turns(named.optional("allow180", false)?)
            .with_clutch(named.optional("clutch", true)?)
            .with_opener_locks(named.optional("openerphase", 0)?)
            .with_attack(attack_table(&named, multiplier.value)?)
            .with_gravity(&GravityCurve::ZERO_GRAVITY)
            .with_endless_lock_delay(true)
            .with_garbage_cap(0)
            .with_garbage_travel(Duration::ZERO)
            .and_then(|rules| rules.with_entry_delay(EntryDelay::Fixed(ENTRY_DELAY)))
            .map_err(|error| error.to_string())?;
        let mut frame_limit = u32::MAX;
        match &*named.optional("objective_type", String::from("none"))? {
            "none" => {}
            "lines" => rules = rules.with_goal(Goal::Lines(named.required("objective_count")?)),
            "timed" => {
                frame_limit =
                    (named.number("objective_time", None, 0.0..=1e9)? * 0.06).round() as u32
            }
            other => {
                return Err(format!(
                    "the option objective_type = {other:?} is not played"
                ));
            }
        }
        let levels = Levels {
            length: named.number("levelspeed", Some(1.0), 0.01..=1000.0)?,
            base: named.number("levelgbase", Some(0.8), 0.0..=1.0)?,
            step: named.number("levelgspeed", Some(0.007), 0.0..=1.0)?,
        };
        Ok(Self {
            rules,
            seed: named.required("seed")?,
            handling: Handling::read(&Named(&named.required("handling")?))?,
            gravity: Growing {
                value: named.number("g", Some(0.02), 0.0..=1e9)?,
                per_second: named.number("gincrease", Some(0.0), 0.0..=1e9)?,
                after_frame: named.optional("gmargin", 0.0)?,
            },
            multiplier,
            sinks_at_20g: named.optional("gravitymay20g", true)?,
            lock_time: named.number("locktime", Some(30.0), 0.0..=1e9)?,
            lock_resets: named.optional::<u16>("lockresets", 15)?.into(),
            garbage_cap: named.optional::<u16>("garbagecap", 8)?.min(40).into(),
            garbage_travel: named.optional("garbagespeed", 20)?,
            attacks_cross: named.choice("passthrough", &CROSSINGS)?,
            has_garbage: !is_alone,
            is_league: false,
            avoids_szo_first: named.optional("no_szo", false)?,
            levels: named.optional("levels", false)?.then_some(levels),
            frame_limit,
        })
    }

    /// The rules under which an attack is multiplied by `multiplier`.
    ///
    /// The client's sum falls a hair short of the library's exact growth, which shows where a product
    /// is whole. So the game's clock is kept in the first frame of a growth whose one step is that sum.
    pub fn rules_with(&self, multiplier: f64) -> Rules {
        let start = self.multiplier.value;
        let step = 60e6 * (multiplier - f64::from(table_percent(start)) / 100.0);
        let step = if multiplier == start {
            step.round()
        } else {
            step
        };
        self.rules.with_attack_growth(Growth {
            after_seconds: 0,
            millionths_per_second: step as u32,
        })
    }
}

/// The part of a multiplier that the table has. Growth, which can only add, has the rest.
fn table_percent(multiplier: f64) -> u16 {
    (100.0 * multiplier).min(100.0) as u16
}

impl Handling {
    fn read(named: &Named) -> Result<Self, String> {
        let factor = named.number("sdf", None, 1.0..=41.0)?;
        Ok(Self {
            das: named.number("das", None, 0.0..=1000.0)?,
            arr: named.number("arr", None, 0.0..=1000.0)?,
            das_cut: named.number("dcd", Some(0.0), 0.0..=1000.0)?,
            soft_drop_factor: (factor < 41.0).then_some(factor),
            guards_hard_drop: named.optional("safelock", false)?,
            release_cancels_das: named.optional("cancel", false)?,
            soft_drop_sinks: named.optional("may20g", true)?,
            turns_at_entry: named.choice("irs", &ENTRY_MODES)?,
            holds_at_entry: named.choice("ihs", &ENTRY_MODES)?,
        })
    }
}

fn attack_table(named: &Named, multiplier: f64) -> Result<&'static AttackTable, String> {
    /// Rules hold their table for ever, so rounds with the same options share one.
    static LAST: Mutex<&AttackTable> = Mutex::new(&AttackTable::TETRA_LEAGUE);

    let threshold = named.optional("b2bcharge_at", 4)?;
    let base = named.optional("b2bcharge_base", 0)?;
    let surge = (named.optional("b2bcharging", false)?).then_some((threshold, base));
    let all_clear_counts = match named.optional("allclear_b2b", 0)? {
        count @ 0..=1_u32 => count == 1,
        count => return Err(format!("the option allclear_b2b = {count} is not played")),
    };
    let table = AttackTable::TETRA_LEAGUE
        .with_logarithmic_chaining(named.optional("b2bchaining", false)?)
        .with_surge(surge)
        .with_perfect_clear_bonus(named.optional("allclear_garbage", 10)?)
        .with_chained_perfect_clears(all_clear_counts)
        .with_garbage_clear_bonus(named.optional("garbagespecialbonus", false)?.into())
        .with_multiplier_percent(table_percent(multiplier));
    let mut last = LAST.lock().map_err(|error| error.to_string())?;
    if **last != table {
        *last = Box::leak(Box::new(table));
    }
    Ok(*last)
}

/// Reads options so that each error has the name.
struct Named<'a>(&'a Map<String, Value>);

impl Named<'_> {
    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, String> {
        let value = self.0.get(name);
        let value = value.ok_or_else(|| format!("the option {name} is missing"))?;
        T::deserialize(value).map_err(|error| format!("the option {name}: {error}"))
    }

    fn optional<T: DeserializeOwned>(&self, name: &str, default: T) -> Result<T, String> {
        match self.0.contains_key(name) {
            true => self.required(name),
            false => Ok(default),
        }
    }

    fn number(
        &self,
        name: &str,
        default: Option<f64>,
        range: RangeInclusive<f64>,
    ) -> Result<f64, String> {
        let number = match default {
            Some(default) => self.optional(name, default)?,
            None => self.required(name)?,
        };
        let (least, most) = (range.start(), range.end());
        (range.contains(&number).then_some(number))
            .ok_or_else(|| format!("the option {name} is {number:?}, not {least} to {most}"))
    }

    /// The first choice is the default.
    fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let text = self.optional(name, choices[0].0.to_owned())?;
        let found = choices.iter().find(|choice| choice.0 == text);
        (found.map(|choice| choice.1))
            .ok_or_else(|| format!("the option {name} = {text:?} is not played"))
    }
}
