use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

const MOST_JOBS: usize = 1024;

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// The value of `--jobs`.
pub fn jobs(parser: &mut lexopt::Parser) -> Result<NonZeroUsize, Box<dyn Error>> {
    let rule = format!("--jobs is 1 to {MOST_JOBS}");
    let jobs: NonZeroUsize = crate::cli::number(parser, &rule)?;
    if jobs.get() > MOST_JOBS {
        return Err(format!("{rule}, not {jobs}").into());
    }
    Ok(jobs)
}

/// Does jobs 0 to `count - 1` on some threads, and returns their results in order. `on_result` sees
/// each as it comes.
pub fn map<T: Send>(
    count: usize,
    threads: NonZeroUsize,
    job: impl Fn(usize) -> T + Sync,
    mut on_result: impl FnMut(&T),
) -> Vec<T> {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    let work = |sender: mpsc::Sender<_>| {
        let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        _ = jobs
            .take_while(|&index| index < count)
            .try_for_each(|index| sender.send((index, job(index))));
    };
    let mut results: Vec<(usize, T)> = thread::scope(|scope| {
        let spawn = |_: &usize| {
            let sender = sender.clone();
            let spawned = thread::Builder::new().spawn_scoped(scope, move || work(sender));
            spawned.is_ok()
        };
        // If the system has fewer threads to give, those do all the jobs.
        match (0..threads.get().min(count)).take_while(spawn).count() {
            0 => work(sender),
            _ => drop(sender),
        }
        results
            .into_iter()
            .inspect(|(_, result)| on_result(result))
            .collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
