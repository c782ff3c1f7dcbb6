use blockfall::input::Input;
use blockfall::replay::*;

use crate::*;

pub fn keep() {
    keep! {
        Setup: new session;
        Recorder<Sink>: new session apply update finish;
        Replay: parse parse_with_tables setup length play verify;
        Playback: session time has_ended seek update time_until_next;
    }
    keep_calls! {
        (recorder: &mut Recorder<Sink>, input: Input) => Recorder::apply_with(recorder, input, sink);
        (recorder: &mut Recorder<Sink>, time: Duration) => Recorder::update_with(recorder, time, sink);
        (replay: &Replay) => drain(Replay::inputs(replay));
        (playback: &mut Playback, time: Duration) => Playback::update_with(playback, time, sink);
    }
}
