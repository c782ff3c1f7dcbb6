//! A bot's process. Whatever it does, it can't hang the referee, fill its memory or outlive its game.

use std::io::{self, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::protocol::{self, FromBot, Line, Move, MoveInfo, ToBot};
use crate::system::{self, Order};

/// More messages than this for one question are a flood.
const MOST_MESSAGES: usize = 1000;
const TIME_TO_QUIT: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Line<FromBot>>,
    timeout: Duration,
    has_died: bool,
}

impl Process {
    pub fn start(command: &str, timeout: Duration) -> Result<Self, String> {
        Self::spawn(command, timeout).map_err(|error| format!("it could not be started: {error}"))
    }

    fn spawn(command: &str, timeout: Duration) -> io::Result<Self> {
        let mut shell = system::shell(command);
        let mut child = system::spawn(shell.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut stdin, stdout) = pipes.expect("both are piped");
        let (input, to_write) = mpsc::channel::<String>();
        let (was_read, output) = mpsc::sync_channel(16);
        // From here on, a failure drops it, which ends the child.
        let process = Self {
            child,
            input,
            output,
            timeout,
            has_died: false,
        };
        thread::Builder::new().spawn(move || {
            to_write
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let stdout = &mut BufReader::new(stdout);
            while was_read
                .send(protocol::read(stdout).unwrap_or(Line::End))
                .is_ok()
            {}
        })?;
        Ok(process)
    }

    /// A bot that has stopped reading shows it by not answering.
    pub fn send(&self, message: &ToBot) {
        _ = self
            .input
            .send(serde_json::to_string(message).expect("messages have only string keys") + "\n");
    }

    pub fn has_died(&self) -> bool {
        self.has_died
    }

    pub fn set_running(&self, runs: bool) {
        system::signal(
            self.child.id(),
            if runs { Order::Run } else { Order::Pause },
        );
    }

    /// A bot that thinks by itself may have nothing yet, so it is asked again for a while.
    pub fn ask_for_moves(&mut self, question: &ToBot) -> Result<(Vec<Move>, MoveInfo), String> {
        let deadline = Instant::now() + self.timeout.min(Duration::from_secs(1));
        loop {
            self.send(question);
            let answer = self.await_answer("suggestion", |message| match message {
                FromBot::Suggestion { moves, move_info } => Some((moves, move_info)),
                _ => None,
            })?;
            if !answer.0.is_empty() || Instant::now() > deadline {
                return Ok(answer);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn await_answer<T>(
        &mut self,
        name: &str,
        answer: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, String> {
        let deadline = Instant::now() + self.timeout;
        for _ in 0..MOST_MESSAGES {
            match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(Line::Message(FromBot::Error { reason })) => {
                    return Err(format!("it reported an error: {reason:.80?}"));
                }
                Ok(Line::Message(message)) => {
                    if let Some(answer) = answer(message) {
                        return Ok(answer);
                    }
                }
                Ok(Line::Bad(cause)) => return Err(format!("it sent bad JSON: {cause:.200}")),
                Ok(Line::TooLong) => return Err("it flooded: a line is over 64 KiB".into()),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("it hung: no {name} within {:?}", self.timeout));
                }
                Ok(Line::End) | Err(RecvTimeoutError::Disconnected) => {
                    self.has_died = true;
                    let status = self
                        .await_exit()
                        .map_or("its output closed".into(), |status| status.to_string());
                    return Err(format!("it died before its {name} ({status})"));
                }
            }
        }
        Err(format!(
            "it flooded: {MOST_MESSAGES} messages and no {name}"
        ))
    }

    fn await_exit(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + TIME_TO_QUIT;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.set_running(true);
        self.send(&ToBot::Quit);
        self.await_exit();
        system::end(&mut self.child);
    }
}
