//! Random boards, blocks and settings.

use std::time::Duration;

use blockfall::input::*;
use blockfall::rand_core::{Rng, SeedableRng};
use blockfall::rules::*;
use blockfall::*;
use proptest::prelude::*;
use proptest::sample::select;

use super::{leak, ms, size};

/// Builds a value from many small choices without a deep tower of strategies.
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn size(&mut self) -> Size {
        let any = 4 + self.below(37) as u8;
        let total = self.pick(&[any, any, any, 4, 40]);
        let hidden = self.below(u32::from(total) - 3) as u8;
        size(4 + self.below(11) as u8, total - hidden, hidden)
    }

    /// A stack of up to `height` rows, sparse or dense, with tall columns, and full rows if allowed.
    pub fn board(&mut self, size: Size, height: u8, with_full_rows: bool) -> Board {
        let density = self.pick(&[10, 25, 40, 60, 85]);
        let width = u32::from(size.width());
        let (shaft, height) = (self.below(2 * width), self.below(u32::from(height) + 1));
        let mut picture = String::new();
        for _ in 0..height {
            let is_full = with_full_rows && self.below(3) == 0;
            let gap = if shaft < width {
                shaft
            } else {
                self.below(width)
            };
            picture.extend((0..width).map(|x| {
                if is_full || x != gap && self.below(100) < density {
                    '#'
                } else {
                    '.'
                }
            }));
            picture.push('\n');
        }
        let mut board = Board::with_size(size);
        board.load_stack(&picture).unwrap();
        board
    }

    /// A block in or just around the board.
    pub fn block(&mut self, board: &Board) -> Block {
        let row = self.below(u32::from(board.total_rows()) + 3) as i32 - 2;
        let col = self.below(u32::from(board.width()) + 2) as i32 - 1;
        Block::new(
            self.pick(&BlockType::ALL),
            self.pick(&BlockState::ALL),
            row,
            col,
        )
    }

    /// A built-in system, or one with wild kicks.
    pub fn rotation(&mut self) -> &'static RotationSystem {
        let base = self.pick(&[
            &RotationSystem::CLASSIC,
            &RotationSystem::SRS,
            &RotationSystem::SRS_PLUS,
            &RotationSystem::NES,
        ]);
        if self.below(4) > 0 {
            return base;
        }
        let mut lists = || {
            [(); 4].map(|()| {
                let len = self.below(7);
                let mut offset = || self.pick(&[0, 0, 1, 1, -1, -1, 2, -2, 3, -5, 17, i8::MIN]);
                &*(0..len)
                    .map(|_| (offset(), offset()))
                    .collect::<Vec<_>>()
                    .leak()
            })
        };
        let kicks = leak(
            KickTable::new(lists(), lists())
                .unwrap()
                .with_half_turns(lists())
                .unwrap(),
        );
        leak(
            BlockType::ALL
                .into_iter()
                .fold(*base, |system, kind| system.with_kicks(kind, kicks)),
        )
    }

    pub fn rules(&mut self) -> Rules {
        let preset = self.pick(&[Rules::CLASSIC, Rules::GUIDELINE, Rules::NES]);
        if self.below(4) == 0 {
            return preset;
        }
        let any_size = self.size();
        let (resets, delay) = (
            self.below(16) as u8,
            self.pick(&[Duration::from_nanos(1), ms(100), ms(500)]),
        );
        let reset = self.pick(&[
            LockReset::Extended(resets),
            LockReset::Infinite,
            LockReset::Step,
        ]);
        let rules = preset
            .with_size(self.pick(&[any_size, preset.size()]))
            .with_rotation(self.rotation())
            .with_half_turns(self.flip())
            .with_randomizer(self.pick(&[
                Randomizer::Uniform,
                Randomizer::SevenBag,
                Randomizer::Nes,
            ]))
            .with_random_spawn_state(self.flip())
            .with_spawn_drop(self.flip())
            .with_hold(self.flip())
            .with_hard_drop(self.flip())
            .with_gravity(self.pick(&[
                &GravityCurve::GUIDELINE,
                &GravityCurve::NES,
                &GravityCurve::ZERO_GRAVITY,
            ]))
            .with_steady_gravity_clock(self.flip())
            .with_scoring(self.pick(&[
                &ScoreTable::CLASSIC,
                &ScoreTable::GUIDELINE,
                &ScoreTable::NES,
            ]))
            .with_spins(self.pick(&[SpinRule::Off, SpinRule::TSpins]))
            .with_garbage_cap(self.pick(&[0, 1, 8, 255]))
            .with_start_level(self.pick(&[0, 1, 5, 12, 19, u32::MAX]))
            .with_first_level_up(self.pick(&[
                FirstLevelUp::AfterOneGoal,
                FirstLevelUp::AfterCatchingUp,
                FirstLevelUp::Nes,
                FirstLevelUp::Never,
            ]))
            .with_lock_out(self.pick(&[
                LockOut::Never,
                LockOut::WhollyHidden,
                LockOut::PartlyHidden,
                LockOut::HiddenAfterClear,
            ]))
            .with_previews(self.below(7) as u8)
            .and_then(|rules| rules.with_lines_per_level(self.pick(&[1, 10])))
            .and_then(|rules| rules.with_clear_delay(self.pick(&[ms(0), ms(300)])))
            .and_then(|rules| {
                rules.with_entry_delay(self.pick(&[
                    EntryDelay::Fixed(ms(0)),
                    EntryDelay::Fixed(ms(120)),
                    EntryDelay::Nes,
                ]))
            })
            .and_then(|rules| rules.with_lock_delay(delay, reset))
            .unwrap();
        if self.below(3) == 0 {
            rules.without_lock_delay()
        } else {
            rules
        }
    }

    pub fn handling(&mut self) -> Handling {
        let preset = self.pick(&[Handling::MODERN, Handling::NES]);
        if self.flip() {
            return preset;
        }
        preset
            .with_both_directions(self.pick(&[BothDirections::Newest, BothDirections::Right]))
            .with_charging_in_delays(self.flip())
            .with_wall_charge(self.flip())
            .with_strict_soft_drop(self.flip())
            .with_das(self.pick(&[ms(0), ms(100)]))
            .and_then(|handling| handling.with_arr(self.pick(&[ms(0), ms(20), ms(150)])))
            .and_then(|handling| {
                handling.with_soft_drop(self.pick(&[
                    SoftDrop::Factor(1),
                    SoftDrop::Factor(6),
                    SoftDrop::Every(ms(0)),
                    SoftDrop::Every(ms(40)),
                ]))
            })
            .unwrap()
    }
}

/// Any `i32`, but mostly near a board or at the very ends.
pub fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![6 => -6..46, 1 => any::<i32>(), 1 => select(vec![i32::MIN, i32::MIN + 3, i32::MAX - 3, i32::MAX, 16, 32, 64, 256, 65_536])]
}
