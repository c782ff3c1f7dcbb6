//! The networked core. ggrs guesses the other player's buttons, and asks for the frames again when it
//! has guessed wrong. All that it needs of the game is `clone`, `frame` and `checksum`.

use std::error::Error;
use std::time::Duration;

use blockfall::versus::Side;
use ggrs::{
    Config, DesyncDetection, Frame, GgrsEvent, GgrsRequest, NULL_FRAME, NonBlockingSocket,
    P2PSession, PlayerType, PredictRepeatLast, SessionBuilder, SessionState,
};

use crate::duel::{Buttons, Duel};

pub const LONGEST_SILENCE: Duration = Duration::from_secs(5);

pub struct Types;

impl Config for Types {
    type Input = Buttons;
    type InputPredictor = PredictRepeatLast;
    type State = Duel;
    /// The socket knows where the one other player is.
    type Address = ();
}

pub struct Peer {
    pub duel: Duel,
    pub side: Side,
    session: P2PSession<Types>,
    pub frames_to_skip: u32,
    /// The last frame that `duel` has played with buttons that are known. The session can know of later
    /// ones, but it rolls back only when it advances.
    settled_frame: Frame,
}

impl Peer {
    pub fn new(
        duel: Duel,
        side: Side,
        socket: impl NonBlockingSocket<()> + 'static,
        input_delay: u8,
    ) -> Result<Self, Box<dyn Error>> {
        let session = SessionBuilder::new()
            .add_player(PlayerType::Local, side as usize)?
            .add_player(PlayerType::Remote(()), side.other() as usize)?
            .with_input_delay(input_delay.into())
            .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
            .with_disconnect_timeout(LONGEST_SILENCE)
            .start_p2p_session(socket)?;
        Ok(Self {
            duel,
            side,
            session,
            frames_to_skip: 0,
            settled_frame: NULL_FRAME,
        })
    }

    /// Call it sixty times a second. It tells whether it took `buttons`, or had to wait.
    pub fn tick(&mut self, buttons: Buttons) -> Result<bool, Box<dyn Error>> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.frames_to_skip = skip_frames,
                GgrsEvent::Disconnected { .. } => Err("the other player no longer answers")?,
                GgrsEvent::DesyncDetected { frame, .. } => Err(format!(
                    "the two games differ at frame {frame}: are both programs of one version?"
                ))?,
                _ => {}
            }
        }
        if self.frames_to_skip > 0 || self.session.current_state() != SessionState::Running {
            self.frames_to_skip = self.frames_to_skip.saturating_sub(1);
            return Ok(false);
        }
        let before = self.session.current_frame();
        self.session.add_local_input(self.side as usize, buttons)?;
        fulfil(self.session.advance_frame()?, &mut self.duel);
        self.settled_frame = self.session.confirmed_frame();
        Ok(self.session.current_frame() > before)
    }

    /// Whether the match has ended on buttons that are known, so that no rollback can revive it.
    pub fn has_ended(&self) -> bool {
        (self.duel.last_frame()).is_some_and(|last| last <= self.settled_frame)
    }

    pub fn wins(&self, side: Side) -> u32 {
        let has_just_won = self.has_ended() && self.duel.versus().winner() == Some(side);
        self.duel.earlier_wins(side) + u32::from(has_just_won)
    }
}

pub fn fulfil(requests: Vec<GgrsRequest<Types>>, duel: &mut Duel) {
    for request in requests {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let checksum = duel.versus().checksum();
                cell.save(frame, Some(duel.clone()), Some(checksum.into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => *duel = cell.load().expect("it was saved"),
            GgrsRequest::AdvanceFrame { inputs } => duel.frame([inputs[0].0, inputs[1].0]),
        }
    }
}
