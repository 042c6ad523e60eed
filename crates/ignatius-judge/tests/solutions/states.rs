// The solutions whose search has more to its state than a cell.

use std::collections::VecDeque;
use std::str::SplitWhitespace as Words;

use super::neighbours;

type Makes<'a> = &'a dyn Fn(&str) -> bool;

fn number(words: &mut Words) -> usize {
    words.next().unwrap().parse().unwrap()
}

fn rows_of<'a>(words: &mut Words<'a>, rows: usize) -> Vec<&'a [u8]> {
    words.take(rows).map(str::as_bytes).collect()
}

fn find(maze: &[&[u8]], symbol: u8) -> Vec<(usize, usize)> {
    let cols = maze[0].len();
    let cells = (0..maze.len() * cols).map(|at| (at / cols, at % cols));
    cells.filter(|&(row, col)| maze[row][col] == symbol).collect()
}

pub fn two_floors(words: &mut Words, makes: Makes) -> String {
    let cases = number(words);
    let case = |_| {
        let (rows, cols, limit) = (number(words), number(words), number(words));
        let maze = [rows_of(words, rows), rows_of(words, rows)];
        let (mut seen, mut queue) = ([[[false; 10]; 10]; 2], VecDeque::from([(0, 0, 0, 0)]));
        while let Some((floor, row, col, time)) = queue.pop_front() {
            if maze[floor][row][col] == b'P' && time + usize::from(makes("too-strict")) <= limit {
                return "YES\n";
            }
            for (row, col) in neighbours(row, col, rows, cols, 4) {
                let landings = match (maze[floor][row][col], maze[1 - floor][row][col]) {
                    (b'*', _) => vec![],
                    (b'#', b'#') if !makes("stands-on-teleporters") => vec![],
                    (b'#', b'*') if !makes("lands-in-walls") => vec![],
                    (b'#', b'.' | b'P' | b'S') if makes("walks-over") => vec![0, 1],
                    (b'#', _) => vec![1 - floor],
                    _ => vec![floor],
                };
                for landing in landings {
                    if !std::mem::replace(&mut seen[landing][row][col], true) {
                        let delay = usize::from(landing != floor && makes("teleports-slowly"));
                        queue.push_back((landing, row, col, time + 1 + delay));
                    }
                }
            }
        }
        "NO\n"
    };
    (0..cases).map(case).collect()
}

pub fn turns(words: &mut Words, makes: Makes) -> String {
    let cases = number(words);
    let case = |_| {
        let (rows, cols) = (number(words), number(words));
        let (maze, limit) = (rows_of(words, rows), number(words));
        let [start, goal] = [(); 2].map(|()| {
            let (x, y) = (number(words) - 1, number(words) - 1);
            if makes("x-is-the-row") { (x.min(rows - 1), y.min(cols - 1)) } else { (y, x) }
        });
        if start == goal {
            return if makes("must-move") { "no\n" } else { "yes\n" };
        }
        let (mut fewest, mut queue) = (vec![[usize::MAX; 4]; rows * cols], VecDeque::from([(start, None, 0)]));
        while let Some((here, heading, turns)) = queue.pop_front() {
            if here == goal {
                return "yes\n";
            }
            for next in neighbours(here.0, here.1, rows, cols, 4) {
                let way = 2 * usize::from(next.0 == here.0) + usize::from(next > here);
                let turns = turns + usize::from(heading.map_or(makes("first-step-turns"), |it| it != way));
                let known = &mut fewest[next.0 * cols + next.1];
                let is_better = match *known.iter().min().unwrap() {
                    least if makes("visits-once") => least == usize::MAX,
                    least if makes("forgets-heading") => turns < least,
                    _ => turns < known[way],
                };
                if maze[next.0][next.1] == b'.' && turns <= limit && is_better {
                    known[way] = turns;
                    queue.push_back((next, Some(way), turns));
                }
            }
        }
        "no\n"
    };
    (0..cases).map(case).collect()
}

pub fn keys(words: &mut Words, makes: Makes) -> String {
    let mut output = String::new();
    let [visits_once, adds_keys, has_nine] = ["visits-once", "adds-keys", "nine-keys"].map(makes);
    while let Some(rows) = words.next() {
        let (rows, cols, limit) = (rows.parse().unwrap(), number(words), number(words));
        let maze = rows_of(words, rows);
        let in_sight = (0..10).filter(|&key| makes("any-key-opens") && !find(&maze, b'a' + key).is_empty());
        let mut queue = VecDeque::from([(find(&maze, b'@')[0], in_sight.map(|key| 1 << key).sum::<usize>(), 0)]);
        let (mut seen, mut answer) = (vec![false; 400 << 10], -1);
        while let Some(((row, col), held, time)) = queue.pop_front() {
            if maze[row][col] == b'^' {
                answer = if time < limit + usize::from(makes("in-time-at-t")) { time as i32 } else { -1 };
                break;
            }
            for (row, col) in neighbours(row, col, rows, cols, 4) {
                let held = match maze[row][col] {
                    b'*' => continue,
                    door @ b'A'..=b'J' if held >> (door - b'A') & 1 == 0 => continue,
                    b'j' if has_nine => held,
                    key @ b'a'..=b'j' if adds_keys => (held + (1 << (key - b'a'))) % 1024,
                    key @ b'a'..=b'j' => held | 1 << (key - b'a'),
                    _ => held,
                };
                if !std::mem::replace(&mut seen[400 * if visits_once { 0 } else { held } + 20 * row + col], true) {
                    queue.push_back(((row, col), held, time + 1));
                }
            }
        }
        output += &format!("{answer}\n");
    }
    output
}

pub fn fire(words: &mut Words, makes: Makes) -> String {
    let cases = number(words);
    let case = |_| {
        let (rows, cols) = (number(words), number(words));
        let maze = rows_of(words, rows);
        let times = |sources: &[(usize, usize)]| {
            let (mut times, mut queue) = (vec![None; rows * cols], VecDeque::new());
            for &(row, col) in sources {
                times[row * cols + col] = Some(0);
                queue.push_back((row, col, 0));
            }
            while let Some((row, col, time)) = queue.pop_front() {
                for (row, col) in neighbours(row, col, rows, cols, 4) {
                    if maze[row][col] != b'#' && times[row * cols + col].is_none() {
                        times[row * cols + col] = Some(time + 1);
                        queue.push_back((row, col, time + 1));
                    }
                }
            }
            times
        };
        let mut fires = find(&maze, b'F');
        fires.truncate(if makes("one-fire") { 1 } else { fires.len() });
        let (joe, fire) = (times(&find(&maze, b'J')), times(&fires));
        let never = if makes("unreached-burns") { 0 } else { i32::MAX - 1 };
        let (grace, earliest) = (i32::from(makes("tie-is-safe")), i32::from(makes("must-move")));
        let edge = (0..rows * cols).filter(|at| at < &cols || at / cols == rows - 1 || at % cols == 0 || at % cols == cols - 1);
        let is_safe = |at: usize, time: i32| time >= earliest && time < fire[at].unwrap_or(never) + grace;
        let least = edge.filter_map(|at| joe[at].filter(|&time| is_safe(at, time))).min();
        let shown = |time: i32| if makes("short-time") { i32::from(time as i16) } else { time } + 1;
        least.map_or("IMPOSSIBLE\n".into(), |time| format!("{}\n", shown(time)))
    };
    (0..cases).map(case).collect()
}
