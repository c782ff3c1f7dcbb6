//! What is printed about a match.

use std::error::Error;
use std::io::Write;

use blockfall::{Action, Event, Spin, Tetris};

use crate::file::Recording;
use crate::player::{Figures, Observer, Player};
use crate::stats::{Presses, Stats};
use crate::{in_round, printable};

/// Prints a line for each player of each round, and returns how many did not end as recorded.
pub fn table(rounds: &[Vec<Recording>], out: &mut impl Write) -> Result<usize, Box<dyn Error>> {
    let mut wrong = 0;
    for (round, player, recording) in all(rounds) {
        let played = Player::after(recording, ()).map_err(in_round(round, player))?;
        writeln!(out, "round={round} player={player} {}", played.figures)?;
        wrong += usize::from(difference(recording, played.figures).is_some());
    }
    Ok(wrong)
}

/// The same, for a person to read.
pub fn summary(rounds: &[Vec<Recording>], out: &mut impl Write) -> Result<usize, Box<dyn Error>> {
    let mut wrong = 0;
    writeln!(
        out,
        "Round  Player              Pieces/s  Attack/min  Singles  Doubles  Triples  Quads  Spins  Faults  Ending"
    )?;
    for (round, player, recording) in all(rounds) {
        let played = Player::after(recording, Style::new()).map_err(in_round(round, player))?;
        let (figures, style) = (played.figures, &played.observer);
        let difference = difference(recording, figures);
        let verdict = match (difference, recording.recorded) {
            (Some(recorded), _) => {
                format!("NOT as recorded\n  played:   {figures}\n  recorded: {recorded}")
            }
            (None, Some(_)) => "as recorded".into(),
            (None, None) => "no results to compare".into(),
        };
        wrong += usize::from(difference.is_some());

        let seconds = f64::from(played.frame.max(1)) / 60.0;
        let [singles, doubles, triples, quads] = style.clears;
        writeln!(
            out,
            "{round:>5}  {player} {:<16.16}  {:>8.2}  {:>10.1}  {singles:>7}  {doubles:>7}  {triples:>7}  \
             {quads:>5}  {:>5}  {:>6}  {}, {verdict}",
            printable(&recording.name),
            figures.pieces as f64 / seconds,
            figures.attack as f64 / seconds * 60.0,
            style.spins,
            style.finesse.faults().unwrap_or(0),
            played.ending().unwrap_or("alive"),
        )?;
    }
    Ok(wrong)
}

/// The recorded figures, if they are not the ones that were played.
fn difference(recording: &Recording, played: Figures) -> Option<Figures> {
    recording.recorded.filter(|&recorded| recorded != played)
}

fn all(rounds: &[Vec<Recording>]) -> impl Iterator<Item = (usize, usize, &Recording)> {
    rounds.iter().enumerate().flat_map(|(round, players)| {
        let players = players.iter().enumerate();
        players.map(move |(player, recording)| (round, player, recording))
    })
}

/// How a player clears lines, and how cleanly they move.
struct Style {
    /// Of one to four lines, spins included.
    clears: [u32; 4],
    /// Those that clear a line.
    spins: u32,
    finesse: Stats,
}

impl Style {
    fn new() -> Self {
        Self {
            clears: [0; 4],
            spins: 0,
            finesse: Stats::new(Presses::Exact),
        }
    }
}

impl Observer for Style {
    fn press(&mut self, button: Action, game: &Tetris) {
        self.finesse.press(button, game);
    }

    fn hear(&mut self, event: Event) {
        self.finesse.hear(event);
        match event {
            Event::Locked(lock) if lock.lines() > 0 => {
                self.clears[lock.lines().min(4) as usize - 1] += 1;
                self.spins += u32::from(lock.spin() != Spin::None);
            }
            _ => {}
        }
    }
}
