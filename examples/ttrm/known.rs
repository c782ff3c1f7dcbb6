//! The names of the options that are known. Any other might change the game, and is refused.

use serde_json::{Map, Value};

/// Those that `options.rs` reads.
const PLAYED: &str = "
    allclear_b2b allclear_garbage allow180 b2bchaining b2bcharge_at b2bcharge_base b2bcharging clutch g
    garbagecap garbageincrease garbagemargin garbagemultiplier garbagespecialbonus garbagespeed gincrease
    gmargin gravitymay20g handling lockresets locktime no_szo openerphase passthrough seed spinbonuses version";
const PLAYED_ALONE: &str = "
    levelgbase levelgspeed levels levelspeed objective_count objective_time objective_type";
const OF_HANDLING: &str = "arr cancel das dcd ihs irs may20g safelock sdf";

/// Display, sound, the network, and what happens before the first frame.
const HARMLESS: &str = "
    anchorseed bgmnoreset boardskin countdown countdown_count countdown_interval display_fire display_next
    display_shadow display_username forfeit_time fromretry fullinterval fulloffset gameid ghostskin
    latencymode manual_allowed minoskin mission mission_type neverstopbgm nextcount noextrawidth precountdown
    prestart pro pro_alert pro_retry slot_bar1 slot_bar2 slot_counter1 slot_counter2 slot_counter3
    slot_counter4 slot_counter5 song stride username zoominto";
/// A retry starts another replay, and the others matter only where there is garbage.
const HARMLESS_ALONE: &str = "allclear_b2b_dupes allclear_b2b_sends can_retry";

/// Options with the only value that is played, as JSON. A file that lacks one has that value.
const FIXED: &str = r#"{
    "allclear_charges": false, "allclears": true, "allow_harddrop": true, "are": 0, "b2bextras": false,
    "bagtype": "7-bag", "boardheight": 20, "boardwidth": 10, "can_retry": false, "can_undo": false,
    "cancelmultiplier": 1, "combotable": "multiplier", "display_hold": true,
    "garbageblocking": "combo blocking", "garbagecapincrease": 0, "garbagecapmax": 40,
    "garbageentry": "instant", "garbageholesize": 1, "garbagetargetbonus": "none", "hasgarbage": false,
    "infinite_hold": false, "infinite_movement": false, "kickset": "SRS+", "levels": false,
    "lineclear_are": 0, "map": "", "masterlevels": false, "messiness_change": 1, "messiness_inner": 0,
    "objective_type": "none", "receivemultiplier": 1, "room_handling": false, "roundmode": "down",
    "seed_random": false, "stock": 0, "survivalmode": "none", "usebombs": false
}"#;

/// A file that lacks one of these has its opposite. A game alone needs only the first.
const REQUIRED: [(&str, bool); 4] = [
    ("nolockout", true),
    ("hasgarbage", true),
    ("allclear_b2b_sends", true),
    ("allclear_b2b_dupes", false),
];

pub fn check(options: &Map<String, Value>, is_alone: bool) -> Result<(), String> {
    let required = &REQUIRED[..if is_alone { 1 } else { REQUIRED.len() }];
    let mut fixed: Value = serde_json::from_str(FIXED).expect("it is JSON");
    (required.iter()).for_each(|&(name, value)| fixed[name] = value.into());
    let lists = [PLAYED, HARMLESS, PLAYED_ALONE, HARMLESS_ALONE];
    let lists = &lists[..if is_alone { 4 } else { 2 }];

    for (name, value) in options {
        if !lists.iter().any(|list| has(list, name)) && fixed.get(name) != Some(value) {
            return Err(format!("the option {name} = {value} is not played"));
        }
    }
    if let Some((name, value)) = required.iter().find(|it| !options.contains_key(it.0)) {
        return Err(format!(
            "the option {name} is missing, and only {name} = {value} is played"
        ));
    }
    let handling = options.get("handling").and_then(Value::as_object);
    match (handling.into_iter().flatten()).find(|(name, _)| !has(OF_HANDLING, name)) {
        Some((name, value)) => Err(format!("the handling {name} = {value} is not played")),
        None => Ok(()),
    }
}

fn has(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|known| known == name)
}
