use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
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
    let mut results: Vec<(usize, T)> = thread::scope(|scope| {
        for sender in vec![sender; threads.get().min(count)] {
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let job = &job;
            scope.spawn(move || {
                jobs.take_while(|&index| index < count)
                    .try_for_each(|index| sender.send((index, job(index))))
            });
        }
        results
            .into_iter()
            .inspect(|(_, result)| on_result(result))
            .collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
