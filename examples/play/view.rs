//! Draws a game. A cell is two characters wide, which makes it about square.

use blockfall::rules::RotationSystem;
use blockfall::search::lookahead::Choice;
use blockfall::{Block, BlockType, Cell, Phase, Rules, Tetris};
use crossterm::style::{Color, ContentStyle, Stylize};

use crate::display;
use crate::screen::{Screen, ink};
use crate::stats::Stats;

/// The columns of the figures, which a space and the garbage meter part from the field's left wall.
const FIGURES_WIDTH: usize = 15;
const FIELD: u16 = 17;
const PREVIEWS_WIDTH: u16 = 12;
const HELP_WIDTH: u16 = 16;
const NOTICE_WIDTH: u16 = 22;
/// What stands beside the field needs this many, however low the field is.
const FEWEST_ROWS: u8 = 20;
/// A clear wipes its rows from the middle out. This many redraws show each step in a field of ten.
pub const CLEAR_STEPS: u8 = 5;

pub struct View<'a> {
    pub game: &'a Tetris,
    pub title: &'a str,
    pub stats: &'a Stats,
    /// The other game of a match, and whose it is.
    pub rival: Option<(&'a Tetris, &'a str)>,
    pub hint: Option<Choice>,
    pub call_outs: &'a [String],
    pub notice: &'a [String],
    pub help: &'a [String],
    /// Whether the fields and the blocks to come are out of sight.
    pub is_hidden: bool,
    pub has_color: bool,
}

pub fn wants_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The preset that turns blocks as `rules` do.
pub fn rules_name(rules: &Rules) -> &'static str {
    let names = [
        (RotationSystem::CLASSIC, "classic"),
        (RotationSystem::SRS, "guideline"),
        (RotationSystem::NES, "nes"),
        (RotationSystem::SRS_PLUS, "league"),
        (RotationSystem::ARS, "tgm"),
    ];
    let found = names.iter().find(|name| name.0 == *rules.rotation());
    found.map_or("own rules", |name| name.1)
}

/// With its walls.
fn field_width(game: &Tetris) -> u16 {
    2 * u16::from(game.width()) + 2
}

fn previews_column(game: &Tetris) -> u16 {
    FIELD + field_width(game) + 1
}

/// The height is that of the field, its floor, and one of the rows above it where blocks enter.
fn size_needed(game: &Tetris, rival: Option<(&Tetris, &str)>) -> (u16, u16) {
    let (rival_width, rival_rows) =
        rival.map_or((0, 0), |(game, _)| (field_width(game), game.height()));
    (
        previews_column(game) + PREVIEWS_WIDTH + rival_width.max(HELP_WIDTH),
        u16::from(game.height().max(rival_rows).max(FEWEST_ROWS)) + 2,
    )
}

pub fn fits((width, height): (u16, u16), game: &Tetris, rival: Option<(&Tetris, &str)>) -> bool {
    let needed = size_needed(game, rival);
    width >= needed.0 && height >= needed.1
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
        let needed = size_needed(self.game, self.rival);
        let origin = (
            width.saturating_sub(needed.0) / 2,
            height.saturating_sub(needed.1).div_ceil(2) + 1,
        );
        let mut canvas = Canvas {
            screen: Screen::new(width, height),
            origin,
        };
        let plain = ContentStyle::default();
        if !fits((width, height), self.game, self.rival) {
            let need = format!("Need {}x{}, have {width}x{height}", needed.0, needed.1);
            let lines = ["Window too small", &need, "Enlarge it, or Ctrl-C quits"];
            canvas.lines(0, -1, &lines, plain);
            return canvas.screen;
        }
        self.draw_field(&mut canvas, FIELD, self.game, self.title);
        self.draw_hint(&mut canvas);
        self.draw_figures(&mut canvas);
        self.draw_blocks_to_come(&mut canvas);
        let right = previews_column(self.game) + PREVIEWS_WIDTH;
        match self.rival {
            Some((game, name)) if !self.is_hidden => {
                self.draw_field(&mut canvas, right, game, name)
            }
            _ => {
                let top = i16::from(FEWEST_ROWS) - self.help.len() as i16;
                canvas.lines(right, top, self.help, plain);
            }
        }
        self.draw_notice(&mut canvas);
        canvas.screen
    }

    fn draw_notice(&self, canvas: &mut Canvas) {
        if self.notice.is_empty() {
            return;
        }
        let width = usize::from(NOTICE_WIDTH);
        let texts = self.notice.iter().map(String::as_str);
        let padded = [""].into_iter().chain(texts).chain([""]);
        let lines: Vec<String> = padded.map(|line| format!("{line:^width$}")).collect();
        let left = FIELD + field_width(self.game).saturating_sub(NOTICE_WIDTH) / 2;
        let top = 9 - lines.len() as i16 / 2;
        canvas.lines(left, top, &lines, ContentStyle::default().reverse());
    }

    fn draw_hint(&self, canvas: &mut Canvas) {
        let Some(hint) = self.hint.filter(|_| !self.is_hidden) else {
            return;
        };
        let style = self.tint(color_of(hint.placement().kind)).bold();
        for (x, y) in self.game.rules().size().visible_cells(hint.placement()) {
            if matches!(self.game.cell(x, y), Some(Cell::Empty | Cell::Ghost(_))) {
                canvas.write(FIELD + 1 + 2 * u16::from(x), y.into(), "<>", style);
            }
        }
        if hint.holds_first() {
            canvas.write(5, 0, "<> first", style);
        }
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
        let has_ghost = display::has_ghost(game);
        for (x, y, cell) in game.cells() {
            let (text, style) = match (game.phase(), cell) {
                (Phase::Clearing(rows, progress), _) if rows.contains(y) => {
                    let from_middle = (2 * x + 1).abs_diff(game.width()) / 2;
                    if from_middle < progress.step_of(game.width().div_ceil(2)) {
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
        let rows = display::garbage_meter(game);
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
        let plain = ContentStyle::default();
        for (y, (label, value)) in (5..).zip(display::figures(self.game, self.stats)) {
            canvas.write(0, y, label, plain.bold());
            let left = FIGURES_WIDTH.saturating_sub(value.len());
            canvas.write(left as u16, y, &value, plain);
        }
        let notes = display::resting_notes(self.game);
        let top = i16::from(FEWEST_ROWS) + 1 - notes.len() as i16;
        canvas.lines(0, top, &notes, plain.dim());
        canvas.lines(0, 14, self.call_outs, self.tint(Color::Yellow).bold());
    }

    fn draw_blocks_to_come(&self, canvas: &mut Canvas) {
        let (game, bold) = (self.game, ContentStyle::default().bold());
        if game.rules().has_hold() {
            canvas.write(0, 0, "Hold", bold);
        }
        let left = previews_column(game);
        if game.rules().previews() > 0 {
            canvas.write(left, 0, "Next", bold);
        }
        let previews = (0..)
            .zip(game.previews())
            .map(|(index, block)| (left, 1 + 3 * index, block));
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
