//! The map as text, two characters a cell. It reads the same without its colours, and is plain
//! ASCII unless a step is diagonal. Hexagons are staggered: rows by a character, and columns by a line.

use anstyle::{AnsiColor, Style};
use ignatius::{Cell, Hex, OneWay, Window};

use crate::{Scene, Shading, Stride, short};

/// The key lists the amounts of up to so many refills.
const MOST_AMOUNTS: usize = 6;

/// What stands in one place of the picture: a cell, or a block of them.
#[derive(Clone, Copy, Default)]
struct Place {
    cells: usize,
    walls: usize,
    keepout: usize,
    closed: usize,
    reached: bool,
    cost: Option<f64>,
    station: bool,
    arrow: OneWay,
    /// Where a link ends, the letter that both its ends show, or a space if links are too many.
    link: Option<char>,
    /// The direction in which the route leaves, the first time and the last.
    passes: [Option<char>; 2],
    /// A stroke, where a long step passes without landing.
    crossed: Option<char>,
    mark: Option<char>,
    /// The number of the first via here, from 1.
    via: Option<usize>,
    label: Option<char>,
}

impl Scene<'_> {
    /// The map and a key, with ANSI colours, in at most `width` by `height` characters. A larger
    /// map is shown in blocks of cells.
    pub fn terminal(&self, width: usize, height: usize) -> String {
        let (panes, hex) = (self.panes(), self.planner.rules().hex);
        let lines = height.saturating_sub(2 + self.floors.len()).max(1);
        let rows: usize = panes.iter().map(|pane| pane.window.rows.len()).sum();
        let cols = self.planner.grid().shape().1;
        let mut block = cols.div_ceil((width / 2).max(1)).max(rows.div_ceil(lines));
        let has_room = match hex {
            Some(hex) if hex.shifts_rows() => 2 * cols < width,
            Some(_) => 2 * rows <= lines,
            None => true,
        };
        block = block.max(if has_room { 1 } else { 2 });

        let (mut text, mut key) = (String::new(), Vec::new());
        for (number, window) in panes.iter().map(|pane| &pane.window).enumerate() {
            if !self.floors.is_empty() {
                text += &format!(
                    "{}\n",
                    (self.translate)("floor {number}").replace("{number}", &number.to_string())
                );
            }
            let across = window.cols.len().div_ceil(block);
            let mut places = vec![Place::default(); window.rows.len().div_ceil(block) * across];
            self.fill(window, &mut places, |(row, col)| {
                window
                    .rows
                    .contains(&row)
                    .then(|| (row - window.rows.start) / block * across + col / block)
            });
            for (row, line) in places.chunks(across).enumerate() {
                let mut looks = Vec::new();
                for (glyphs, style, meaning) in
                    line.iter().map(|it| it.look(block > 1, self.fights()))
                {
                    looks.push(format!("{style}{glyphs:2}{style:#}"));
                    key.extend(meaning.filter(|meaning| !key.contains(meaning)));
                }
                for line in staggered(hex.filter(|_| block == 1), row, &looks) {
                    text = text + line.trim_end_matches(' ') + "\n";
                }
            }
        }
        key.sort_unstable_by_key(|meaning| KEY.iter().position(|other| other == meaning));
        let amounts = self.course.map_or(&[][..], |course| course.refilled);
        let refills =
            amounts.iter().take(MOST_AMOUNTS).map(|&amount| format!(" +{}", short(amount)));
        let more = if amounts.len() > MOST_AMOUNTS { " ..." } else { "" };
        let refills = format!("{}{}{more}", (self.translate)(REFILL), refills.collect::<String>());
        let closed = format!("{CLOSED} {}", self.closed_words());
        let worded = |entry| match entry {
            REFILL => refills.as_str(),
            CLOSED => closed.as_str(),
            _ => (self.translate)(entry),
        };
        let mut key = Vec::from_iter(key.into_iter().map(worded));
        let scale = (self.translate)("({block}x{block} cells a place)")
            .replace("{block}", &block.to_string());
        key.extend((block > 1).then_some(scale.as_str()));
        let mut used = 0;
        for meaning in key {
            let gap = if used == 0 {
                ""
            } else if used + 2 + meaning.len() > width {
                "\n"
            } else {
                "  "
            };
            used = if gap == "  " { used + 2 } else { 0 } + meaning.len();
            text += gap;
            text += meaning;
        }
        text + "\n"
    }

    /// `place_of` gives `None` for a cell of another floor.
    fn fill(
        &self,
        window: &Window,
        places: &mut [Place],
        place_of: impl Fn(Cell) -> Option<usize>,
    ) {
        let grid = self.planner.grid();
        let mut change = |cell: Cell, change: &dyn Fn(&mut Place)| {
            place_of(cell).into_iter().for_each(|place| change(&mut places[place]));
        };
        for cell in window.cells() {
            change(cell, &|place| {
                place.cells += 1;
                place.walls += usize::from(grid.cost(cell).is_none());
                place.keepout += usize::from(grid.is_keepout(cell));
                place.closed += usize::from(!self.planner.is_open(cell));
                place.reached |=
                    matches!(self.shading, Shading::Reached(is_reached) if is_reached(cell));
                if place.arrow == OneWay::None {
                    place.arrow = grid.one_way(cell);
                }
                place.cost = self.shown_cost(cell);
            });
        }
        self.labels
            .iter()
            .for_each(|&(cell, label)| change(cell, &|place| place.label = Some(label)));
        self.stations.iter().for_each(|&cell| change(cell, &|place| place.station = true));
        // A judge's maze has labels where its own symbols make the links.
        let links = if self.labels.is_empty() { grid.links() } else { &[] };
        for (number, link) in links.iter().enumerate().rev() {
            let letter = ('a'..='z').nth(number).filter(|_| links.len() <= 26);
            for end in [link.from, link.to] {
                change(end, &|place| place.link = Some(letter.unwrap_or(' ')));
            }
        }
        if let Some(course) = self.course {
            for (arrival, step) in (1..).zip(course.path.windows(2)) {
                let stride = course.stride(self.planner, arrival);
                if let Stride::Step(offset) = stride {
                    let stroke = if offset[0].abs() > offset[1].abs() { '|' } else { '-' };
                    for cell in passed(step[0], offset) {
                        change(cell, &|place| place.crossed = Some(stroke));
                    }
                }
                let pass = match stride {
                    _ if place_of(step[0]) == place_of(step[1]) => continue,
                    Stride::Step(heading) | Stride::Seam(heading) => arrow(heading),
                    Stride::Link => LINK,
                };
                change(step[0], &|place| {
                    place.passes[usize::from(place.passes[0].is_some())] = Some(pass)
                });
            }
            change(course.path[course.path.len() - 1], &|place| place.mark = Some('*'));
            for &stop in course.refills {
                change(course.path[stop], &|place| place.mark = Some('@'));
            }
        }
        for (number, &cell) in self.vias.iter().enumerate().rev() {
            change(cell, &|place| (place.mark, place.via) = (Some('V'), Some(number + 1)));
        }
        self.goals.iter().for_each(|&cell| change(cell, &|place| place.mark = Some('G')));
        self.starts.iter().for_each(|&cell| change(cell, &|place| place.mark = Some('S')));
    }
}

/// The lines of one row of places.
fn staggered(hex: Option<Hex>, row: usize, looks: &[String]) -> Vec<String> {
    match hex {
        None => vec![looks.concat()],
        Some(hex) if hex.shifts_rows() => {
            vec![" ".repeat(hex.is_shifted((row, 0)).into()) + &looks.concat()]
        }
        Some(hex) => {
            let line = |is_lower: bool| {
                let shown = |(col, look): (usize, &'_ String)| {
                    if hex.is_shifted((row, col)) == is_lower { look.clone() } else { "  ".into() }
                };
                looks.iter().enumerate().map(shown).collect()
            };
            vec![line(false), line(true)]
        }
    }
}

const LINK: char = '%';
const CLOSED: &str = "::";
const REFILL: &str = "@ refill";

const KEY: [&str; 18] = [
    "S start",
    "G goal",
    "V1 via",
    "Va via 10",
    "* end",
    "> route",
    "- long step",
    REFILL,
    "+ station",
    "% link",
    "=> one way",
    "o reached",
    "## wall",
    "XX keep-out",
    CLOSED,
    "2-99 cost",
    "1-9 monster",
    "~ other cost",
];

impl Place {
    /// Its characters, their style, and their entry in the key.
    fn look(&self, is_block: bool, fights: bool) -> (String, Style, Option<&'static str>) {
        let entry = |symbol: char| KEY.into_iter().find(|entry| entry.starts_with(symbol));
        let bold = |colour: AnsiColor| colour.on_default().bold();
        let number = self.cost.filter(|cost| !is_block && cost.fract() == 0.0 && *cost < 100.0);
        let (glyphs, style, meaning) = match (self.mark, self.passes) {
            (Some('V'), _) => {
                let digit = self.via.and_then(|number| char::from_digit(number as u32, 36));
                let meaning =
                    if digit.is_some_and(char::is_alphabetic) { "Va via 10" } else { "V1 via" };
                (format!("V{}", digit.unwrap_or('+')), bold(AnsiColor::Magenta), Some(meaning))
            }
            (Some(mark), [first, last]) => {
                let colour = if mark == '@' { AnsiColor::Green } else { AnsiColor::Magenta };
                (
                    String::from_iter([Some(mark), last.or(first)].into_iter().flatten()),
                    bold(colour),
                    entry(mark),
                )
            }
            (None, [Some(LINK), None]) => {
                (format!("{LINK}{}", self.link.unwrap_or(' ')), bold(AnsiColor::Cyan), entry(LINK))
            }
            (None, [Some(first), last]) => {
                // Beside the arrow goes the second pass, or else the link that led here, or the monster that is fought.
                let beside =
                    self.label.or(last).or(self.link.filter(char::is_ascii_alphabetic)).or(number
                        .filter(|_| fights)
                        .and_then(|cost| char::from_digit(cost as u32, 10)));
                (
                    String::from_iter([Some(first), beside].into_iter().flatten()),
                    bold(AnsiColor::Cyan),
                    entry('>'),
                )
            }
            _ if self.crossed.is_some() => {
                (String::from_iter(self.crossed), bold(AnsiColor::Cyan), entry('-'))
            }
            _ if self.label.is_some() && !is_block => {
                (String::from_iter(self.label), AnsiColor::Yellow.on_default(), None)
            }
            _ if self.station => ("+".into(), AnsiColor::Green.on_default(), entry('+')),
            _ if self.link.is_some() => (
                format!("{LINK}{}", self.link.unwrap_or(' ')),
                AnsiColor::Blue.on_default(),
                entry(LINK),
            ),
            _ if 2 * self.keepout > self.cells => {
                ("XX".into(), AnsiColor::Red.on_default(), entry('X'))
            }
            // A wall much thinner than a block would otherwise not show.
            _ if 10 * self.walls >= 3 * self.cells => {
                ("##".into(), Style::new().dimmed(), entry('#'))
            }
            _ if 2 * self.closed > self.cells => ("::".into(), Style::new().dimmed(), entry(':')),
            _ if self.arrow != OneWay::None => {
                let glyphs = ["", "/\\", "\\/", "<=", "=>"][self.arrow as usize];
                (glyphs.into(), AnsiColor::Blue.on_default(), entry('='))
            }
            _ if self.reached => ("o".into(), AnsiColor::Cyan.on_default(), entry('o')),
            _ => match number {
                Some(cost) => (
                    cost.to_string(),
                    AnsiColor::Yellow.on_default(),
                    Some(if fights { "1-9 monster" } else { "2-99 cost" }),
                ),
                None if self.cost.is_some() && !is_block => {
                    ("~".into(), AnsiColor::Yellow.on_default(), entry('~'))
                }
                None => (".".into(), Style::new(), None),
            },
        };
        (glyphs, style, meaning)
    }
}

fn arrow(offset: [isize; 2]) -> char {
    // A long step gets the arrow that is nearest in direction.
    let longest = offset[0].abs().max(offset[1].abs());
    let [down, across] =
        offset.map(|part| if 2 * part.abs() < longest { 1 } else { 1 + part.signum() });
    [['↖', '^', '↗'], ['<', '*', '>'], ['↙', 'v', '↘']][down as usize][across as usize]
}

/// A cell under a step's line for each row or column between its ends.
fn passed(from: Cell, offset: [isize; 2]) -> impl Iterator<Item = Cell> {
    let longest = offset[0].abs().max(offset[1].abs());
    (1..longest).map(move |so_far| {
        let [down, across] =
            offset.map(|part| ((part * so_far) as f64 / longest as f64).round() as isize);
        (from.0.wrapping_add_signed(down), from.1.wrapping_add_signed(across))
    })
}
