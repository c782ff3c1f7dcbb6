//! Draws a game. A cell is two characters wide, which makes it about square.

use blockfall::rules::{Goal, RotationSystem};
use blockfall::{Block, BlockType, Cell, Lock, Phase, Spin, Tetris};
use crossterm::style::{Color, ContentStyle, Stylize};

use crate::options::PRESETS;
use crate::screen::{Screen, ink};

const WIDTH: u16 = 68;
const VERSUS_WIDTH: u16 = 74;
/// The field, its floor, and one of the two rows above it where blocks enter.
const HEIGHT: u16 = 22;
/// The columns of the field's left wall, of the previews, and of the keys or the rival's wall.
const FIELD: u16 = 16;
const PREVIEWS: u16 = 40;
const RIGHT: u16 = 52;
/// A clear wipes its rows from the middle out, two cells a step.
pub const CLEAR_STEPS: u8 = 5;

pub struct View<'a> {
    pub game: &'a Tetris,
    pub rival: Option<&'a Tetris>,
    pub call_outs: &'a [String],
    pub notice: &'a [String],
    pub help: &'a [String],
    /// Whether the fields and the blocks to come are out of sight.
    pub is_hidden: bool,
    pub has_color: bool,
}

const fn width_needed(has_rival: bool) -> u16 {
    if has_rival { VERSUS_WIDTH } else { WIDTH }
}

pub fn fits((width, height): (u16, u16), has_rival: bool) -> bool {
    width >= width_needed(has_rival) && height >= HEIGHT
}

/// What to shout about a lock, a line at a time.
pub fn call_outs(lock: &Lock) -> Vec<String> {
    let lines = ["", "single", "double", "triple", "quad"][lock.lines().min(4) as usize];
    let spin = format!("{}-spin {lines}", lock.block().kind);
    let mut texts = match (lock.spin(), lock.lines()) {
        (Spin::None, 0) => vec![],
        (Spin::None, _) => vec![lines[..1].to_uppercase() + &lines[1..]],
        (Spin::Mini, _) => vec!["Mini".into(), spin],
        (Spin::Full, _) => vec![spin],
    };
    texts.extend(lock.is_back_to_back().then(|| "Back-to-back".into()));
    texts.extend((lock.combo() > 0).then(|| format!("Combo {}", lock.combo())));
    texts.extend(lock.is_perfect_clear().then(|| "Perfect clear".into()));
    texts.extend((lock.points() > 0).then(|| format!("+{}", lock.points())));
    texts
}

/// A screen, and where on it the left edge of the game and the top row of the field are.
struct Canvas {
    screen: Screen,
    origin: (u16, u16),
}

impl Canvas {
    fn write(&mut self, x: u16, y: i16, text: &str, style: ContentStyle) {
        if let Some(y) = self.origin.1.checked_add_signed(y) {
            self.screen.write(self.origin.0 + x, y, text, style);
        }
    }

    fn lines(&mut self, x: u16, top: i16, lines: &[impl AsRef<str>], style: ContentStyle) {
        (top..)
            .zip(lines)
            .for_each(|(y, line)| self.write(x, y, line.as_ref(), style));
    }
}

impl View<'_> {
    pub fn draw(&self, (width, height): (u16, u16)) -> Screen {
        let needed = width_needed(self.rival.is_some());
        let origin = (
            width.saturating_sub(needed) / 2,
            height.saturating_sub(HEIGHT).div_ceil(2) + 1,
        );
        let mut canvas = Canvas {
            screen: Screen::new(width, height),
            origin,
        };
        if !fits((width, height), self.rival.is_some()) {
            let need = format!("Need {needed}x{HEIGHT}, have {width}x{height}");
            canvas.lines(
                0,
                -1,
                &["Window too small", &need, "Enlarge it, or Ctrl-C quits"],
                ContentStyle::default(),
            );
            return canvas.screen;
        }
        let preset = PRESETS
            .iter()
            .find(|preset| preset.1.rotation() == self.game.rules().rotation());
        self.draw_field(
            &mut canvas,
            FIELD,
            self.game,
            preset.map_or("own rules", |preset| preset.0),
        );
        self.draw_figures(&mut canvas);
        self.draw_blocks_to_come(&mut canvas);
        match self.rival {
            Some(rival) if !self.is_hidden => self.draw_field(&mut canvas, RIGHT, rival, "the bot"),
            _ => canvas.lines(
                RIGHT,
                20 - self.help.len() as i16,
                self.help,
                ContentStyle::default(),
            ),
        }
        if !self.notice.is_empty() {
            let padded = [""]
                .into_iter()
                .chain(self.notice.iter().map(String::as_str))
                .chain([""]);
            let lines: Vec<String> = padded.map(|line| format!("{line:^22}")).collect();
            canvas.lines(FIELD, 7, &lines, ContentStyle::default().reverse());
        }
        canvas.screen
    }

    /// It is open at the top, where blocks enter.
    fn draw_field(&self, canvas: &mut Canvas, left: u16, game: &Tetris, title: &str) {
        let (plain, inside) = (ContentStyle::default(), 2 * usize::from(game.width()));
        canvas.lines(
            left,
            0,
            &vec![format!("│{:inside$}│", ""); game.height().into()],
            plain,
        );
        canvas.write(
            left,
            game.height().into(),
            &format!("└{:─^inside$}┘", format!(" {title} ")),
            plain,
        );
        if self.is_hidden {
            return;
        }
        self.draw_garbage_meter(canvas, left - 1, game);
        for (x, above) in (0..game.width()).flat_map(|x| [(x, 0), (x, 1)]) {
            if let Some(cell @ (Cell::Falling(_) | Cell::Locked(_) | Cell::Garbage)) =
                game.hidden_cell(x, above)
            {
                let (text, style) = self.look(cell);
                canvas.write(
                    left + 1 + 2 * u16::from(x),
                    -1 - i16::from(above),
                    text,
                    style,
                );
            }
        }
        // The NES has no ghost, and TGM none from level 100.
        let has_ghost = *game.rules().rotation() != RotationSystem::NES
            && (game.grade().is_none() || game.level() < 100);
        for (x, y, cell) in game.cells() {
            let (text, style) = match (game.phase(), cell) {
                (Phase::Clearing(rows, progress), _) if rows.contains(y) => {
                    let from_middle = (2 * x + 1).abs_diff(game.width()) / 2;
                    if from_middle < progress.step_of(CLEAR_STEPS) {
                        self.look(Cell::Empty)
                    } else {
                        ("▒▒", plain.bold())
                    }
                }
                (_, Cell::Ghost(_)) if !has_ghost => self.look(Cell::Empty),
                _ => self.look(cell),
            };
            canvas.write(left + 1 + 2 * u16::from(x), y.into(), text, style);
        }
    }

    /// Rows that are ready to rise are solid, and those still on their way are shaded.
    fn draw_garbage_meter(&self, canvas: &mut Canvas, x: u16, game: &Tetris) {
        let rows = game.garbage_queue().flat_map(|attack| {
            (0..attack.rows()).map(move |_| attack.time_until_ready().is_zero())
        });
        for (y, is_ready) in (0..i16::from(game.height())).rev().zip(rows) {
            canvas.write(
                x,
                y,
                if is_ready { "█" } else { "░" },
                self.tint(Color::Red),
            );
        }
    }

    fn draw_figures(&self, canvas: &mut Canvas) {
        let (game, plain) = (self.game, ContentStyle::default());
        let (tenths, seconds) = (
            game.elapsed().as_millis() / 100,
            game.elapsed().as_secs_f64(),
        );
        let lines = match game.rules().goal() {
            Some(Goal::Lines(goal)) => format!("{}/{goal}", game.lines()),
            _ => game.lines().to_string(),
        };
        let figures = [
            ("Score", game.score().to_string()),
            ("Level", game.level().to_string()),
            ("Lines", lines),
            (
                "Time",
                format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10),
            ),
            (
                "Pace",
                format!(
                    "{:.2}/s",
                    f64::from(game.blocks_locked()) / seconds.max(0.1)
                ),
            ),
        ];
        let grade = game.grade().map(|grade| ("Grade", grade.to_string()));
        for (y, (label, value)) in (5..).zip(figures.into_iter().chain(grade)) {
            canvas.write(0, y, label, plain.bold());
            canvas.write(6, y, &format!("{value:>8}"), plain);
        }
        canvas.lines(0, 13, self.call_outs, self.tint(Color::Yellow).bold());
    }

    fn draw_blocks_to_come(&self, canvas: &mut Canvas) {
        let (game, bold) = (self.game, ContentStyle::default().bold());
        if game.rules().has_hold() {
            canvas.write(0, 0, "Hold", bold);
        }
        canvas.write(PREVIEWS, 0, "Next", bold);
        let previews = (0..)
            .zip(game.previews())
            .map(|(index, block)| (PREVIEWS, 1 + 3 * index, block));
        for (left, top, block) in previews
            .chain(game.held_block().map(|block| (0, 1, block)))
            .filter(|_| !self.is_hidden)
        {
            self.draw_small(canvas, left, top, block);
        }
    }

    fn draw_small(&self, canvas: &mut Canvas, left: u16, top: i16, block: Block) {
        let (text, style) = self.look(Cell::Locked(block.kind));
        for (x, y) in block.preview_cells() {
            canvas.write(left + 2 * u16::from(x), top + i16::from(y), text, style);
        }
    }

    fn look(&self, cell: Cell) -> (&'static str, ContentStyle) {
        match cell {
            Cell::Empty => (" ·", self.tint(Color::AnsiValue(240))),
            Cell::Garbage => ("██", self.tint(Color::Grey)),
            Cell::Ghost(kind) => ("░░", self.tint(color_of(kind))),
            Cell::Locked(_) if !self.has_color => ("[]", ContentStyle::default()),
            Cell::Locked(kind) | Cell::Falling(kind) => ("██", self.tint(color_of(kind))),
        }
    }

    fn tint(&self, color: Color) -> ContentStyle {
        if self.has_color {
            ink(color)
        } else {
            ContentStyle::default()
        }
    }
}

fn color_of(kind: BlockType) -> Color {
    Color::AnsiValue(match kind {
        BlockType::Z => 196,
        BlockType::S => 40,
        BlockType::L => 208,
        BlockType::J => 27,
        BlockType::I => 44,
        BlockType::T => 129,
        BlockType::O => 220,
    })
}
