//! Ways to simplify a list of steps.
//!
//! Equal steps that follow each other are a *run*, which prints as one line. Each candidate has fewer
//! runs, fewer steps or a plainer step, so shrinking ends.

use core::iter::successors;
use core::mem::discriminant;
use core::ops::Range;
use std::vec::Vec;

use crate::input::Input;
use crate::testing::Step;

pub fn without_end(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    halves(steps.len()).map(|cut| steps[..steps.len() - cut].to_vec())
}

pub fn simpler(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let shorter_runs = runs(steps).into_iter().flat_map(move |run| {
        halves(run.len() - 1).map(move |cut| spliced(steps, run.start..run.start + cut, &[]))
    });
    let plainer_runs = runs(steps).into_iter().flat_map(move |run| {
        let plainer = plainer(steps[run.start]).into_iter();
        plainer.map(move |step| spliced(steps, run.clone(), &vec![step; run.len()]))
    });
    // A plainer step may need none of the others.
    let alone = runs(steps).into_iter().filter(|_| steps.len() > 1);
    let alone = alone.flat_map(|run| plainer(steps[run.start]));
    with_uniform_start(steps)
        .chain(without_a_kind(steps))
        .chain(with_two_added(steps))
        .chain(without_some_runs(steps))
        .chain(shorter_runs)
        .chain(with_two_runs_joined(steps))
        .chain(plainer_runs)
        .chain(alone.map(|step| vec![step]))
}

/// A few of those, and only for a list that is still long.
pub fn bold_cuts(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let most: usize = if runs(steps).len() > 4 { 11 } else { 0 };
    let cuts = without_some_runs(steps).take(6);
    let sums = with_two_added(steps).take(2);
    cuts.chain(sums).chain(with_uniform_start(steps)).take(most)
}

/// `first`, half of it, and so on down to 1.
pub fn halves(first: usize) -> impl Iterator<Item = usize> {
    successors(Some(first), |size| Some(size / 2)).take_while(|&size| size > 0)
}

fn runs(steps: &[Step]) -> Vec<Range<usize>> {
    let mut end: usize = 0;
    let place = |run: &[Step]| {
        end += run.len();
        end - run.len()..end
    };
    steps.chunk_by(PartialEq::eq).map(place).collect()
}

fn spliced(steps: &[Step], old: Range<usize>, new: &[Step]) -> Vec<Step> {
    [&steps[..old.start], new, &steps[old.end..]].concat()
}

/// All but the last few runs become one run, of as many locks or twice that. It is all that a bug needs
/// which waits for some number of blocks, lines or points.
fn with_uniform_start(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let runs = runs(steps);
    let ends = [(0, 1), (1, 1), (0, 2), (2, 1), (4, 1)].into_iter();
    let ends = ends.filter_map(move |(kept, factor): (usize, usize)| {
        let last = runs.len().checked_sub(kept + 1).filter(|&last| last > 0)?;
        Some((runs[last].end, factor))
    });
    ends.flat_map(move |(end, factor)| {
        let count = steps[..end].iter().filter(|step| locks(**step)).count();
        let fillers = [Step::Play, Step::Clear(4), Step::Clear(1), Step::Bot].into_iter();
        let fillers = fillers.filter(|filler| steps.contains(filler));
        fillers.map(move |filler| spliced(steps, 0..end, &vec![filler; factor * count]))
    })
}

fn without_a_kind(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let kind_of = |step: &Step| match step {
        Step::Input(input) => (discriminant(step), Some(discriminant(input))),
        _ => (discriminant(step), None),
    };
    let mut kinds = Vec::new();
    for kind in steps.iter().map(kind_of) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds.into_iter().map(move |kind| {
        let others = steps.iter().filter(|step| kind_of(step) != kind);
        others.copied().collect()
    })
}

/// A wait or an attack is added to the next one.
fn with_two_added(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    (0..steps.len()).filter_map(move |first| {
        let mut later = steps.iter().enumerate().skip(first + 1);
        let (second, sum) = later.find_map(|(at, &step)| Some((at, sum(steps[first], step)?)))?;
        let between = [&steps[first + 1..second], &[sum]].concat();
        Some(spliced(steps, first..second + 1, &between))
    })
}

fn sum(first: Step, second: Step) -> Option<Step> {
    match (first, second) {
        (Step::Wait(first), Step::Wait(second)) => Some(Step::Wait(first.checked_add(second)?)),
        (
            Step::Input(Input::Garbage { rows: more, .. }),
            Step::Input(Input::Garbage { rows, hole }),
        ) => {
            let rows = rows.checked_add(more)?;
            Some(Step::Input(Input::Garbage { rows, hole }))
        }
        _ => None,
    }
}

fn without_some_runs(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let runs = runs(steps);
    let groups = halves(runs.len().next_power_of_two() / 2).flat_map(|size| runs.chunks(size));
    let spans: Vec<Range<usize>> = groups
        .map(|group| group[0].start..group[group.len() - 1].end)
        .collect();
    spans.into_iter().map(|span| spliced(steps, span, &[]))
}

/// A run of locks goes on in place of the next one, or of the one before.
fn with_two_runs_joined(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let pairs = runs(steps).into_iter().zip(runs(steps).into_iter().skip(1));
    pairs.flat_map(move |(first, second)| {
        let both = first.start..second.end;
        let fillers = [steps[first.start], steps[second.start]];
        let both_lock = fillers.into_iter().all(locks);
        let usable = fillers.into_iter().filter(move |_| both_lock);
        usable.map(move |filler| spliced(steps, both.clone(), &vec![filler; both.len()]))
    })
}

fn locks(step: Step) -> bool {
    matches!(
        step,
        Step::Bot | Step::Play | Step::Clear(_) | Step::SpinClear(_) | Step::PerfectClear(_)
    )
}

fn plainer(step: Step) -> Vec<Step> {
    match step {
        Step::SpinClear(lines) | Step::PerfectClear(lines) => vec![Step::Play, Step::Clear(lines)],
        Step::Clear(lines) => [Step::Play]
            .into_iter()
            .chain((1..lines).map(Step::Clear))
            .collect(),
        Step::Input(Input::Garbage { rows, hole }) => (1..rows.min(4))
            .map(|rows| Step::Input(Input::Garbage { rows, hole }))
            .collect(),
        Step::Input(Input::Press(button)) => vec![Step::Input(Input::Tap(button))],
        // Round numbers, down to a millisecond.
        Step::Wait(nanos) => [1_000_000_000, 1_000_000]
            .into_iter()
            .flat_map(|unit| [nanos / 2 / unit * unit, nanos / unit * unit])
            .filter(|shorter| (1..nanos).contains(shorter))
            .map(Step::Wait)
            .collect(),
        _ => Vec::new(),
    }
}
