//! Replay files on disk.

use std::error::Error;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use blockfall::replay::{Replay, ReplayError};
use tempfile::NamedTempFile;

/// Over a day of fast play.
const LARGEST_FILE: u64 = 64 << 20;
const MOST_LINKS: usize = 40;

pub fn read(path: &Path) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    if File::open(path)?
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)? as u64
        > LARGEST_FILE
    {
        return Err("the file is over 64 MiB, too large for a replay".into());
    }
    Ok(String::from_utf8(bytes).map_err(|_| "not a replay: the file is not UTF-8 text")?)
}

/// Where a replay will go. It is written beside that and then renamed, so a failure destroys nothing.
pub struct Destination(PathBuf);

impl Destination {
    /// Fails now, not after the game, if the file could not be written.
    pub fn check(given: &Path) -> Result<Self, String> {
        let checked = behind_links(given)
            .map(Self)
            .and_then(|this| this.draft().map(|_| this));
        checked.map_err(|error| format!("can't record to {}: {error}", given.display()))
    }

    pub fn is_taken(&self) -> bool {
        self.0.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// If the replay can't go there after all, the error says where it went instead.
    pub fn save(&self, text: &str) -> Result<(), String> {
        let saved = self
            .draft()
            .and_then(|draft| Ok(filled(draft, text)?.persist(&self.0)?));
        let Err(error) = saved else {
            return Ok(());
        };
        let rescue = |folder: PathBuf| -> io::Result<PathBuf> {
            let file = tempfile::Builder::new()
                .prefix("blockfall-replay-")
                .suffix(".txt")
                .tempfile_in(folder)?;
            Ok(filled(file, text)?.keep()?.1)
        };
        let place = match rescue(std::env::temp_dir()).or_else(|_| rescue(".".into())) {
            Ok(path) => format!("The replay is in {} instead.", path.display()),
            Err(_) => {
                format!("No other file could be written either, so here is the replay:\n{text}")
            }
        };
        Err(format!(
            "can't record to {}: {error}\n{place}",
            self.0.display()
        ))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let existing = match self.0.metadata() {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            existing => existing.ok(),
        };
        if existing.as_ref().is_some_and(|file| !file.is_file())
            || self.0.as_os_str().as_encoded_bytes().ends_with(b"/")
        {
            return Err(io::Error::other("it is not a regular file"));
        }
        let is_a_replay =
            |text: String| Replay::parse(&text).err() != Some(ReplayError::NotAReplay);
        if self.is_taken() && !read(&self.0).is_ok_and(is_a_replay) {
            return Err(io::Error::other("it holds something other than a replay"));
        }
        // Not the private permissions of a temporary file: those of a new file, or of the old one.
        let folder = self.0.parent().unwrap_or(&self.0);
        let draft = tempfile::Builder::new()
            .prefix(".replay")
            .make_in(folder, |draft| File::create_new(draft));
        let draft = draft.map_err(|error| error.kind())?;
        if let Some(permissions) = existing.map(|file| file.permissions()) {
            if permissions.readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(draft)
    }
}

/// Through a link it is the file behind it that is written, whether or not that exists yet.
fn behind_links(given: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(given)?;
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn filled(mut file: NamedTempFile, text: &str) -> io::Result<NamedTempFile> {
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
