//! Draws a game. A cell is two characters wide, which makes it about square.

use blockfall::{Block, BlockType, Cell, Lock, Phase, Spin, Tetris};
use crossterm::style::{Color, ContentStyle, Stylize};

use crate::screen::{Screen, ink};

pub const WIDTH: u16 = 68;
pub const HEIGHT: u16 = 22;
/// The columns of the field's left border, of the previews and of the keys.
const FIELD: u16 = 16;
const PREVIEWS: u16 = 40;
const KEYS: u16 = 52;
/// A clear wipes its rows from the middle out, two cells a step.
pub const CLEAR_STEPS: u8 = 5;

pub struct View<'a> {
    pub game: &'a Tetris,
    pub title: &'a str,
    pub call_outs: &'a [String],
    pub notice: &'a [&'a str],
    pub takes_moves: bool,
    pub can_restart: bool,
    pub has_color: bool,
}

pub fn fits(width: u16, height: u16) -> bool {
    width >= WIDTH && height >= HEIGHT
}

/// What to shout about a lock, a line at a time.
pub fn call_outs(lock: &Lock) -> Vec<String> {
    let lines = ["", "single", "double", "triple", "quad"][lock.lines().min(4) as usize];
    let mut texts = match (lock.spin(), lock.lines()) {
        (Spin::None, 0) => vec![],
        (Spin::None, _) => vec![lines[..1].to_uppercase() + &lines[1..]],
        (Spin::Mini, _) => vec!["Mini".into(), format!("T-spin {lines}")],
        (Spin::Full, _) => vec![format!("T-spin {lines}")],
    };
    texts.extend(lock.is_back_to_back().then(|| "Back-to-back".into()));
    texts.extend((lock.combo() > 0).then(|| format!("Combo {}", lock.combo())));
    texts.extend(lock.is_perfect_clear().then(|| "Perfect clear".into()));
    texts.extend((lock.points() > 0).then(|| format!("+{}", lock.points())));
    texts
}

/// A screen, and where on it the game's top left corner is.
struct Canvas {
    screen: Screen,
    origin: (u16, u16),
}

impl Canvas {
    fn write(&mut self, x: u16, y: u16, text: &str, style: ContentStyle) {
        self.screen
            .write(self.origin.0 + x, self.origin.1 + y, text, style);
    }

    fn lines(&mut self, x: u16, top: u16, lines: &[impl AsRef<str>], style: ContentStyle) {
        (top..)
            .zip(lines)
            .for_each(|(y, line)| self.write(x, y, line.as_ref(), style));
    }
}

impl View<'_> {
    pub fn draw(&self, width: u16, height: u16) -> Screen {
        let origin = (
            width.saturating_sub(WIDTH) / 2,
            height.saturating_sub(HEIGHT) / 2,
        );
        let mut canvas = Canvas {
            screen: Screen::new(width, height),
            origin,
        };
        if fits(width, height) {
            self.draw_field(&mut canvas);
            self.draw_left_panel(&mut canvas);
            self.draw_right_panel(&mut canvas);
        } else {
            let need = format!("Need {WIDTH}x{HEIGHT}, have {width}x{height}");
            canvas.lines(
                0,
                0,
                &["Window too small", &need, "Enlarge it, or q quits"],
                ContentStyle::default(),
            );
        }
        canvas.screen
    }

    fn draw_field(&self, canvas: &mut Canvas) {
        let (plain, inside) = (ContentStyle::default(), 2 * usize::from(self.game.width()));
        canvas.write(FIELD, 0, &format!("┌{:─^inside$}┐", ""), plain);
        canvas.lines(
            FIELD,
            1,
            &vec![format!("│{:inside$}│", ""); self.game.height().into()],
            plain,
        );
        canvas.write(
            FIELD,
            HEIGHT - 1,
            &format!("└{:─^inside$}┘", format!(" {} ", self.title)),
            plain,
        );
        // A block that is entering shows over the top border.
        for x in 0..self.game.width() {
            if let Some(cell @ Cell::Falling(_)) = self.game.hidden_cell(x, 0) {
                let (text, style) = self.look(cell);
                canvas.write(FIELD + 1 + 2 * u16::from(x), 0, text, style);
            }
        }
        for (x, y, cell) in self.game.cells() {
            let (text, style) = match self.game.phase() {
                Phase::Clearing(rows, progress) if rows.contains(y) => {
                    let from_middle = (2 * x + 1).abs_diff(self.game.width()) / 2;
                    if from_middle < progress.step_of(CLEAR_STEPS) {
                        self.look(Cell::Empty)
                    } else {
                        ("▒▒", plain.bold())
                    }
                }
                _ => self.look(cell),
            };
            canvas.write(FIELD + 1 + 2 * u16::from(x), 1 + u16::from(y), text, style);
        }
        if !self.notice.is_empty() {
            let padded = [&[""], self.notice, &[""]].concat();
            let lines: Vec<_> = padded.iter().map(|line| format!("{line:^22}")).collect();
            canvas.lines(FIELD, 8, &lines, plain.reverse());
        }
    }

    fn draw_left_panel(&self, canvas: &mut Canvas) {
        let (game, plain) = (self.game, ContentStyle::default());
        if game.rules().has_hold() {
            canvas.write(0, 1, "Hold", plain.bold());
            game.held_block()
                .inspect(|&block| self.draw_small(canvas, 0, 2, block));
        }
        let figures = [
            ("Score", game.score()),
            ("Level", game.level().into()),
            ("Lines", game.lines().into()),
        ];
        for (y, (label, value)) in (6..).step_by(3).zip(figures) {
            canvas.write(0, y, label, plain.bold());
            canvas.write(0, y + 1, &value.to_string(), plain);
        }
        canvas.lines(0, 15, self.call_outs, self.tint(Color::Yellow).bold());
    }

    fn draw_right_panel(&self, canvas: &mut Canvas) {
        let (rules, plain) = (self.game.rules(), ContentStyle::default());
        canvas.write(PREVIEWS, 1, "Next", plain.bold());
        for (index, block) in (0..).zip(self.game.previews()) {
            self.draw_small(canvas, PREVIEWS, 2 + 3 * index, block);
        }
        let keys = [
            ("← →    move", self.takes_moves),
            ("↓      soft drop", self.takes_moves),
            ("Space  drop", self.takes_moves && rules.has_hard_drop()),
            ("↑ x    turn", self.takes_moves),
            ("z      turn back", self.takes_moves),
            ("c      hold", self.takes_moves && rules.has_hold()),
            ("p      pause", true),
            ("r      restart", self.can_restart),
            ("q      quit", true),
        ];
        let keys: Vec<_> = keys.iter().filter(|key| key.1).map(|key| key.0).collect();
        canvas.lines(KEYS, HEIGHT - 1 - keys.len() as u16, &keys, plain);
    }

    fn draw_small(&self, canvas: &mut Canvas, left: u16, top: u16, block: Block) {
        let (text, style) = self.look(Cell::Locked(block.kind));
        for (x, y) in block.preview_cells() {
            canvas.write(left + 2 * u16::from(x), top + u16::from(y), text, style);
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
