//! What the arena needs of the operating system: pausing a bot, ending all that it has started,
//! and processor time.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};

pub use platform::{bots_time, shell, signal, thread_time, watch_over_bots};

pub enum Order {
    Run,
    Pause,
    End,
}

/// The process ids of the bots.
fn running() -> MutexGuard<'static, Vec<u32>> {
    static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    RUNNING.lock().expect("no thread panics with it")
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut running = running();
    let child = command.spawn()?;
    running.push(child.id());
    Ok(child)
}

/// Whose a stray process is can't be told, so strays are ended when no bot is left to need them.
pub fn end(bot: &mut Child) {
    let mut running = running();
    signal(bot.id(), Order::End);
    _ = bot.kill().and_then(|()| bot.wait());
    running.retain(|&id| id != bot.id());
    if running.is_empty() {
        platform::end_all_children();
    }
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::time::Duration;
    use std::{fs, thread};

    use rustix::process::{self, Pid, Signal, WaitOptions};
    use rustix::time::{ClockId, clock_gettime};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use super::{Command, Order, io, running};

    /// In a process group of its own, so that a signal reaches what it starts.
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
        let group = id.try_into().ok().and_then(Pid::from_raw);
        // It fails only if they have all ended.
        _ = group.map(|group| process::kill_process_group(group, signal));
    }

    /// The terminal's signals don't reach other process groups, so the arena passes them on. On
    /// Linux it also adopts a bot's orphans, which may have left the bot's group.
    pub fn watch_over_bots() -> io::Result<()> {
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(process::getpid()))?;
        let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::Builder::new().spawn(move || {
            if let Some(received) = signals.forever().next() {
                // It stays locked, so that no other bot starts.
                let running = running();
                running.iter().for_each(|&id| signal(id, Order::End));
                end_all_children();
                _ = signal_hook::low_level::emulate_default_handler(received);
            }
        })?;
        Ok(())
    }

    /// Each that ends leaves its own children to the arena, for the next round.
    pub fn end_all_children() {
        loop {
            let ended = children().filter(|&child| {
                process::kill_process(child, Signal::KILL).is_ok()
                    && process::waitpid(Some(child), WaitOptions::empty()).is_ok()
            });
            if ended.count() == 0 {
                return;
            }
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        let arena = u64::from(std::process::id());
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(move |entry| {
            let name = entry.file_name().into_string().ok()?;
            let id = Pid::from_raw(name.parse().ok()?)?;
            (status_field(&name, PARENT)? == arena).then_some(id)
        })
    }

    /// Fields of Linux's `/proc/ID/stat`, numbered as in its manual. Times are in 10 ms.
    const PARENT: usize = 4;
    const CHILDRENS_TIMES: [usize; 2] = [16, 17];

    fn status_field(id: &str, number: usize) -> Option<u64> {
        let status = fs::read(format!("/proc/{id}/stat")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let (_, after_name) = status.rsplit_once(')')?;
        after_name.split_whitespace().nth(number - 3)?.parse().ok()
    }

    /// The processor time of all the bots' processes that have ended.
    pub fn bots_time() -> Option<Duration> {
        let times = CHILDRENS_TIMES.map(|number| status_field("self", number));
        Some(Duration::from_millis(
            10 * times.into_iter().sum::<Option<u64>>()?,
        ))
    }

    pub fn thread_time() -> Duration {
        Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
    }
}

/// Without signals a bot can't be paused, and thinks on its opponent's time too.
#[cfg(not(unix))]
mod platform {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    use super::{Command, Order, io};

    pub fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.args(["/C", command]);
        shell
    }

    pub fn signal(_: u32, _: Order) {}

    pub fn watch_over_bots() -> io::Result<()> {
        Ok(())
    }

    pub fn end_all_children() {}

    pub fn bots_time() -> Option<Duration> {
        None
    }

    /// The clock stands in for it.
    pub fn thread_time() -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
