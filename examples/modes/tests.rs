//! What each mode promises, as property tests.

use blockfall::input::Session;
use blockfall::mode::ModeSession;
use blockfall::testing::{self, Script, Scripts};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use serde::de::DeserializeOwned;

use super::*;

/// What a test has seen of a game, whatever the mode made of it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Seen {
    /// The lock of the last call, if it had one.
    lock: Option<Lock>,
    garbage_lines: u32,
    /// When the player last slowed the game down.
    slowed_at: Option<Duration>,
}

trait Promises: Mode {
    fn hold(&self, game: &Tetris, seen: &Seen) -> TestCaseResult;
}

impl Promises for DigRace {
    fn hold(&self, game: &Tetris, seen: &Seen) -> TestCaseResult {
        let stack = game.stack().to_string();
        let showing = stack.lines().filter(|row| row.contains('#')).count() as u32;
        let left = 18 - seen.garbage_lines;
        prop_assert_eq!(game.is_won(), left == 0);
        prop_assert!(
            game.is_over() || showing == left.min(6),
            "{showing} of {left} rows show"
        );
        Ok(())
    }
}

impl Promises for Survival {
    fn hold(&self, game: &Tetris, _: &Seen) -> TestCaseResult {
        let due = game.elapsed().as_secs() / 3;
        prop_assert!(
            game.is_over() || u64::from(self.risen) == due,
            "{} of {due} rows rose",
            self.risen
        );
        Ok(())
    }
}

impl Promises for Zen {
    fn hold(&self, game: &Tetris, _: &Seen) -> TestCaseResult {
        prop_assert_eq!(game.game_over(), None);
        prop_assert_eq!(self.history.len(), game.blocks_locked() as usize + 1);
        Ok(())
    }
}

impl Promises for PowerUps {
    fn hold(&self, game: &Tetris, seen: &Seen) -> TestCaseResult {
        let blocks = game.blocks_locked();
        let is_slow = (seen.slowed_at).is_some_and(|time| (game.elapsed() - time).as_secs() < 10);
        prop_assert!(self.charges_spent <= game.lines() / 5);
        prop_assert_eq!(*game.rules() != Self::RULES, is_slow, "is gravity slow?");
        prop_assert_eq!(game.is_won(), blocks == 200, "is the game won?");
        let bomb = seen.lock.filter(|_| blocks % 10 == 0);
        if let Some((x, y)) = bomb.and_then(|lock| lock.cells().next()) {
            let is_left = matches!(game.cell(x, y), Some(Cell::Locked(_) | Cell::Garbage));
            prop_assert!(!is_left, "the bomb at {x}, {y} did not go off");
        }
        Ok(())
    }
}

/// A mode that must keep its promises.
#[derive(Clone, Debug, PartialEq)]
struct Watched<M>(M, Seen);

impl<M: Promises> Mode for Watched<M> {
    fn start(game: &mut Tetris) -> Self {
        Self(M::start(game), Seen::default())
    }

    fn react(&mut self, game: &mut Tetris, events: &[Event]) {
        self.1.lock = locks(events).last();
        self.1.garbage_lines += locks(events).map(|lock| lock.garbage_lines()).sum::<u32>();
        self.0.react(game, events);
    }

    fn command(&mut self, game: &mut Tetris, command: u32) -> bool {
        let is_accepted = self.0.command(game, command);
        if is_accepted && command == PowerUps::SLOW {
            self.1.slowed_at = Some(game.elapsed());
        }
        is_accepted
    }

    fn time_until_next(&self, game: &Tetris) -> Option<Duration> {
        self.0.time_until_next(game)
    }

    fn check(&self, game: &Tetris) -> TestCaseResult {
        self.0.hold(game, &self.1)
    }
}

/// No opponent sends garbage in a race.
fn dig_races() -> Scripts {
    Scripts::under(DigRace::RULES).with_garbage(false)
}

fn a_marathon_is_won_at_150_lines(script: &Script) -> TestCaseResult {
    let game = script.game();
    prop_assert_eq!(game.is_won(), game.lines() >= 150);
    Ok(())
}

fn an_ultra_is_won_at_two_minutes(script: &Script) -> TestCaseResult {
    let game = script.game();
    prop_assert_eq!(game.is_won(), game.elapsed() == Duration::from_secs(120));
    Ok(())
}

fn config(seed: u64) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `BLOCKFALL_EFFORT=20` tries twenty times the cases.
fn assert_holds<S: Strategy>(scripts: S, property: impl Fn(&S::Value) -> TestCaseResult) {
    let effort = std::env::var("BLOCKFALL_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let mut runner = TestRunner::new(Config {
        cases: 8 * effort,
        max_shrink_iters: 1024,
        ..config(0)
    });
    if let Err(failure) = runner.run(&scripts, |script| property(&script)) {
        panic!("{failure}");
    }
}

#[test]
fn each_mode_keeps_its_promises() {
    assert_holds(
        dig_races().with_mode::<Watched<DigRace>>(),
        testing::check_all,
    );
    assert_holds(
        Scripts::under(Survival::RULES).with_mode::<Watched<Survival>>(),
        testing::check_all,
    );
    assert_holds(
        Scripts::under(Zen::RULES).with_mode::<Watched<Zen>>(),
        testing::check_all,
    );
    assert_holds(
        Scripts::under(PowerUps::RULES).with_mode::<Watched<PowerUps>>(),
        testing::check_all,
    );
    assert_holds(Scripts::under(MARATHON), a_marathon_is_won_at_150_lines);
    assert_holds(Scripts::under(ULTRA), an_ultra_is_won_at_two_minutes);
}

#[test]
fn each_mode_is_played_to_its_end() {
    for seed in 1..3 {
        let [goals @ .., zen] = play_each(seed).unwrap().map(|(_, game)| game);
        assert!(goals.iter().all(Tetris::is_won));
        let [sprint, ultra, marathon, dig_race, survival, power_ups] = goals;
        assert!((40..44).contains(&sprint.lines()) && ultra.elapsed() == Duration::from_secs(120));
        assert!(marathon.lines() >= 150 && !dig_race.stack().to_string().contains('#'));
        let cells = |game: &Tetris| {
            game.board().to_string().matches('#').count() as u32 + 10 * game.lines()
        };
        assert_eq!(cells(&survival), 4 * survival.blocks_locked() + 9 * 19);
        assert!(cells(&power_ups) < 4 * 200 - 19, "bombs took cells");
        assert!(!zen.is_over() && zen.blocks_locked() == 70);
    }
}

/// A seed, and inputs with the milliseconds after each. With no input, the bot presses a key.
type Play = (u64, Vec<(Option<Input>, u64)>, prop::sample::Index);

fn plays() -> impl Strategy<Value = Play> {
    let button = || prop::sample::select(Action::ALL);
    let input = prop_oneof![
        60 => Just(None),
        4 => (0..3u32).prop_map(|command| Some(Input::Command(command))),
        1 => button().prop_map(|button| Some(Input::Tap(button))),
        1 => Just(Some(Input::Press(Action::Hold))),
    ];
    let turns = prop::collection::vec((input, 11..200u64), 100..400);
    (0..1000u64, turns, any::<prop::sample::Index>())
}

/// One copy is recorded with no break. Another is played in frames of 7 ms, and in the middle is saved and
/// loaded. A third is recorded, finished and resumed there.
fn goes_on_after_a_break<M>(rules: Rules, (seed, turns, middle): &Play) -> TestCaseResult
where
    M: Mode + Serialize + DeserializeOwned,
{
    let setup = Setup::new(rules, Handling::MODERN, *seed);
    let mut whole = Recorder::with_mode::<M>(setup, String::new());
    let mut resumed = whole.clone();
    let mut loaded = ModeSession::<M>::new(setup.session());
    let mut at_the_break: Option<(Duration, Session, M)> = None;
    let mut now = Duration::ZERO;
    for (turn, &(input, millis)) in turns.iter().enumerate() {
        let key = || Bot::default().next_action(whole.as_ref()).map(Input::Tap);
        if let Some(input) = input.or_else(key) {
            let is_accepted = whole.apply(input);
            prop_assert_eq!(
                [resumed.apply(input), loaded.apply(input)],
                [is_accepted; 2]
            );
        }
        if turn == middle.index(turns.len()) {
            loaded = serde_json::from_str(&serde_json::to_string(&loaded)?)?;
            let text = resumed.finish()?;
            resumed = Recorder::resume(&ModeReplay::parse(&text)?, String::new())?;
            at_the_break = Some((now, whole.session().clone(), whole.mode().clone()));
        }
        let time = Duration::from_millis(millis);
        whole.update(time);
        resumed.update(time);
        (0..millis / 7).for_each(|_| loaded.update(Duration::from_millis(7)));
        loaded.update(Duration::from_millis(millis % 7));
        now += time;
    }
    let text = whole.finish()?;
    prop_assert_eq!(&resumed.finish()?, &text);
    let replay = ModeReplay::<M>::parse(&text)?;
    prop_assert_eq!(replay.verify_under(&Terms::new(rules, *seed))?, loaded);

    let (time, session, mode) = at_the_break.unwrap();
    let mut playback = replay.play();
    playback.seek(now)?;
    playback.seek(time)?;
    prop_assert_eq!((playback.session(), playback.mode()), (&session, &mode));
    Ok(())
}

#[test]
fn each_mode_records_verifies_and_goes_on_after_a_break() {
    assert_holds(plays(), |play| {
        goes_on_after_a_break::<DigRace>(DigRace::RULES, play)?;
        goes_on_after_a_break::<Survival>(Survival::RULES, play)?;
        goes_on_after_a_break::<PowerUps>(PowerUps::RULES, play)
    });
}
