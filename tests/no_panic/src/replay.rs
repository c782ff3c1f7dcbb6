use blockfall::input::Input;
use blockfall::replay::*;
use blockfall::versus::Side;

use crate::drivers::{Opaque, WithMode};
use crate::*;

pub fn keep() {
    keep! {
        Setup: new session;
        Recorder<Sink>: new session apply update finish resume release_all;
        Recorder<Sink, WithMode>: mode apply update finish resume;
        Recording<WithMode>: parse verify verify_under;
        Playback<&str, WithMode>: mode seek update time_until_next;
        Recording<input::Session>: parse parse_with_tables setup length with_max_steps play verify verify_under;
        Playback: session time length has_ended seek update time_until_next;
        Terms: new with_handling with_messiness with_max_length with_max_inputs with_max_presses_per_second;
        MatchSetup: new with_messiness new_match;
        MatchRecorder<Sink>: new versus apply update finish;
        MatchReplay: parse parse_with_tables setup length play verify verify_under;
        MatchPlayback: versus time length has_ended seek update time_until_next;
    }
    keep_calls! {
        (setup: Setup) => Recorder::with_mode::<Opaque>(setup, Sink);
        (recorder: &mut Recorder<Sink>, input: Input) => Recorder::apply_with(recorder, input, sink);
        (recorder: &mut Recorder<Sink>, time: Duration) => Recorder::update_with(recorder, time, sink);
        (replay: &Replay) => drain(Replay::inputs(replay));
        (replay: &MatchReplay, side: Side) => drain(MatchReplay::inputs(replay, side));
        (playback: &mut Playback, time: Duration) => Playback::<_, input::Session>::update_with(playback, time, sink);
        (playback: Playback) => Playback::into_owned::<&str>(playback);
        (recorder: &mut Recorder<Sink>, held: Held) => Recorder::frame(recorder, held);
        (recorder: &mut Recorder<Sink>, held: Held) => Recorder::frame_with(recorder, held, sink);
        (recorder: &mut MatchRecorder<Sink>, held: [Held; 2]) => MatchRecorder::frame(recorder, held);
        (recorder: &mut MatchRecorder<Sink>, held: [Held; 2]) => MatchRecorder::frame_with(recorder, held, sink_both);
        (recorder: &mut MatchRecorder<Sink>, inputs: [(Side, Input); 2]) => MatchRecorder::apply_together(recorder, inputs);
        (recorder: &mut MatchRecorder<Sink>, inputs: [(Side, Input); 2]) => MatchRecorder::apply_together_with(recorder, inputs, sink_both);
        (recorder: &mut MatchRecorder<Sink>, time: Duration) => MatchRecorder::update_with(recorder, time, sink_both);
        (playback: &mut MatchPlayback, time: Duration) => MatchPlayback::update_with(playback, time, sink_both);
        (playback: MatchPlayback) => MatchPlayback::into_owned::<&str>(playback);
    }
}
