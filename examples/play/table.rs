//! What is being played: a game that is recorded, a position, a match or a replay.

use std::error::Error;
use std::time::Duration;

use blockfall::input::{Input, Session};
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::replay::{Playback, Recorder};
use blockfall::rules::Goal;
use blockfall::versus::{Match, Side};
use blockfall::{Edit, Event, Pcg32, Tetris, fumen};

use crate::options::{DIG_ROWS, Options};
use crate::rival::Rival;

#[allow(clippy::large_enum_variant, reason = "there is one")]
pub enum Table<'a> {
    Recorded {
        recorder: Recorder<String>,
        holes: Pcg32,
    },
    Position {
        session: Session,
        start: Session,
    },
    Versus {
        versus: Match,
        rival: Rival,
        start: Match,
    },
    Watching(Playback<'a>),
}

impl Table<'_> {
    pub fn new(options: &Options, reports_releases: bool) -> Result<Self, Box<dyn Error>> {
        let (setup, mut holes) = (
            options.setup(reports_releases)?,
            Pcg32::seed_from_u64(!options.seed),
        );
        if options.fumen.is_none() && options.versus.is_none() {
            let mut recorder = Recorder::new(setup, String::new());
            rows_to_dig(recorder.session(), &mut holes)
                .into_iter()
                .for_each(|row| _ = recorder.apply(row));
            return Ok(Self::Recorded { recorder, holes });
        }
        let mut start = setup.session();
        if let Some(text) = &options.fumen {
            fumen::read(text)?.first().load_into(&mut start.game)?;
        }
        rows_to_dig(&start, &mut holes)
            .into_iter()
            .for_each(|row| _ = start.apply(row));
        let Some(strength) = options.versus else {
            return Ok(Self::Position {
                session: start.clone(),
                start,
            });
        };
        let start = Match::new([start.clone(), start], options.seed);
        Ok(Self::Versus {
            versus: start.clone(),
            rival: Rival::new(strength),
            start,
        })
    }

    pub fn session(&self) -> &Session {
        match self {
            Self::Recorded { recorder, .. } => recorder.session(),
            Self::Position { session, .. } => session,
            Self::Versus { versus, .. } => versus.player(Side::Left),
            Self::Watching(playback) => playback.session(),
        }
    }

    pub fn game(&self) -> &Tetris {
        &self.session().game
    }

    pub fn recording(&self) -> Option<String> {
        match self {
            Self::Recorded { recorder, .. } => recorder.clone().finish().ok(),
            _ => None,
        }
    }

    pub fn apply(&mut self, input: Input, on_event: impl FnMut(Event)) {
        match self {
            Self::Recorded { recorder, .. } => _ = recorder.apply_with(input, on_event),
            Self::Position { session, .. } => _ = session.apply_with(input, on_event),
            Self::Versus { versus, .. } => _ = versus.apply_with(Side::Left, input, on_event),
            Self::Watching(_) => {}
        }
    }

    pub fn restart(&mut self) {
        match self {
            Self::Recorded { recorder, holes } => {
                recorder.apply(Input::Restart);
                rows_to_dig(recorder.session(), holes)
                    .into_iter()
                    .for_each(|row| _ = recorder.apply(row));
            }
            Self::Position { session, start } => session.clone_from(start),
            Self::Versus { versus, start, .. } => versus.clone_from(start),
            Self::Watching(playback) => playback.seek(Duration::ZERO),
        }
    }

    pub fn update(&mut self, elapsed: Duration, mut on_event: impl FnMut(Event)) {
        match self {
            Self::Recorded { recorder, .. } => recorder.update_with(elapsed, on_event),
            Self::Position { session, .. } => session.update_with(elapsed, on_event),
            Self::Versus { versus, rival, .. } => {
                versus.update_with(elapsed, |side, event| {
                    if side == Side::Left {
                        on_event(event);
                    }
                });
                rival.go_on(versus, elapsed);
            }
            Self::Watching(playback) => playback.update_with(elapsed, on_event),
        }
    }

    pub fn time_until_next(&self) -> Option<Duration> {
        match self {
            Self::Versus { versus, .. } if versus.is_over() => None,
            Self::Versus { versus, rival, .. } => versus
                .time_until_next()
                .into_iter()
                .chain([rival.time_until_next()])
                .min(),
            Self::Watching(playback) => playback.time_until_next(),
            _ => self.session().time_until_next(),
        }
    }
}

/// The garbage that a dig race starts with. No hole is right above another.
fn rows_to_dig(session: &Session, holes: &mut Pcg32) -> Vec<Input> {
    let is_a_dig = matches!(session.game.rules().goal(), Some(Goal::GarbageLines(_)));
    let mut hole = holes.next_u32() % 10;
    let row = |_| {
        hole = (hole + 1 + holes.next_u32() % 9) % 10;
        Input::Edit(Edit::RaiseRow {
            cells: 0b11_1111_1111 ^ 1 << hole,
        })
    };
    (0..if is_a_dig { DIG_ROWS } else { 0 }).map(row).collect()
}
