//! A bot's process. Whatever it does, it can't hang the referee, fill its memory or outlive its game.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::protocol::{self, FromBot, Line, Move, MoveInfo, ToBot};

/// More messages than this for one question are a flood.
const MOST_MESSAGES: usize = 1000;
const TIME_TO_QUIT: Duration = Duration::from_millis(200);

static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Line<FromBot>>,
    timeout: Duration,
}

impl Process {
    pub fn start(command: &str, timeout: Duration) -> Result<Self, String> {
        let mut running = RUNNING.lock().expect("no thread panics with it");
        let spawned = system::shell(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = spawned.map_err(|error| format!("it could not be started: {error}"))?;
        running.push(child.id());

        let (mut stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("both are piped");
        let ((input, to_write), (was_read, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(16));
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        thread::spawn(move || {
            let stdout = &mut BufReader::new(stdout);
            while was_read
                .send(protocol::read(stdout).unwrap_or(Line::End))
                .is_ok()
            {}
        });
        Ok(Self {
            child,
            input,
            output,
            timeout,
        })
    }

    /// A bot that has stopped reading shows it by not answering.
    pub fn send(&self, message: &ToBot) {
        _ = self
            .input
            .send(serde_json::to_string(message).expect("messages have only string keys") + "\n");
    }

    pub fn set_running(&self, runs: bool) {
        system::signal(
            self.child.id(),
            if runs { Order::Run } else { Order::Pause },
        );
    }

    /// A bot that thinks by itself may have nothing yet, so it is asked again for a while.
    pub fn ask_for_moves(&mut self) -> Result<(Vec<Move>, MoveInfo), String> {
        let deadline = Instant::now() + self.timeout.min(Duration::from_secs(1));
        loop {
            self.send(&ToBot::Suggest);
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
        system::signal(self.child.id(), Order::End);
        _ = self.child.kill().and_then(|()| self.child.wait());
        RUNNING
            .lock()
            .expect("no thread panics with it")
            .retain(|&id| id != self.child.id());
    }
}

enum Order {
    Run,
    Pause,
    End,
}

pub use system::end_all_on_a_signal;

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use super::{Command, Order, RUNNING, io, thread};

    /// In a process group of its own, so that a signal reaches all that it starts.
    pub fn shell(command: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).process_group(0);
        shell
    }

    pub fn signal(id: u32, order: Order) {
        let signal = match order {
            Order::Run => Signal::CONT,
            Order::Pause => Signal::STOP,
            Order::End => Signal::KILL,
        };
        // It fails only if they have all ended.
        _ = Pid::from_raw(id as i32).map(|group| kill_process_group(group, signal));
    }

    /// The terminal's signals don't reach other process groups.
    pub fn end_all_on_a_signal() -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::spawn(move || {
            if let (Some(received), Ok(running)) = (signals.forever().next(), RUNNING.lock()) {
                running.iter().for_each(|&id| signal(id, Order::End));
                _ = signal_hook::low_level::emulate_default_handler(received);
            }
        });
        Ok(())
    }
}

/// Without signals a bot can't be paused, and thinks on its opponent's time too.
#[cfg(not(unix))]
mod system {
    use super::{Command, Order, io};

    pub fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.args(["/C", command]);
        shell
    }

    pub fn signal(_: u32, _: Order) {}

    pub fn end_all_on_a_signal() -> io::Result<()> {
        Ok(())
    }
}
