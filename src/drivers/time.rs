//! Saturating arithmetic on times. `Duration`'s own has a panic that the optimiser can't always
//! rule out.

use core::time::Duration;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

pub(super) fn plus(time: Duration, more: Duration) -> Duration {
    from_nanos(time.as_nanos() + more.as_nanos())
}

pub(super) fn minus(time: Duration, less: Duration) -> Duration {
    from_nanos(time.as_nanos().saturating_sub(less.as_nanos()))
}

fn from_nanos(nanos: u128) -> Duration {
    u64::try_from(nanos / NANOS_PER_SECOND).map_or(Duration::MAX, |seconds| {
        Duration::new(seconds, (nanos % NANOS_PER_SECOND) as u32 % 1_000_000_000)
    })
}
