//! The table of ratios, from what criterion has written.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::cases::Group;
use crate::{BATCH, Entry};

/// Where criterion keeps its results.
pub fn folder() -> PathBuf {
    let usual = || Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
    env::var_os("CRITERION_HOME").map_or_else(usual, PathBuf::from)
}

/// The median time of one lock; `None` if this run, which began at `start`, did not measure it.
fn nanos(group: &Group, entry: &Entry, start: SystemTime) -> Option<f64> {
    let path = folder().join(format!(
        "lock/{}/{}/new/estimates.json",
        group.name, entry.name
    ));
    let written = fs::metadata(&path).ok()?.modified().ok()?;
    let text = fs::read(&path).ok().filter(|_| written >= start)?;
    let estimates: serde_json::Value = serde_json::from_slice(&text).ok()?;
    Some(estimates["median"]["point_estimate"].as_f64()? / BATCH as f64)
}

pub fn print(groups: &[Group], entries: &[Entry], start: SystemTime) {
    let mut rows = String::new();
    for group in groups {
        let times = Vec::from_iter(entries.iter().map(|entry| nanos(group, entry, start)));
        if times.iter().any(Option::is_some) {
            rows += &format!("\n{:12}", group.name);
            for time in &times {
                let ratio = times[0]
                    .zip(*time)
                    .map(|(plain, own)| format!(" ({:.2}x)", plain / own));
                let time = time.map_or("-".into(), |time| format!("{time:.1}"));
                rows += &format!("{:>18}", time + &ratio.unwrap_or_default());
            }
        }
    }
    if !rows.is_empty() {
        println!(
            "Nanoseconds for one lock, and how many times as fast as the first column that is.\n"
        );
        let names = entries.iter().map(|entry| format!("{:>18}", entry.name));
        println!("{:12}{}{rows}", "", String::from_iter(names));
    }
}
