// Solutions as learners write them. `learner PROBLEM MISTAKE` makes that one mistake.

mod states;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::fmt::Write;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let makes = |mistake: &str| args[2] == mistake;
    while makes("never-stops-printing") {
        println!("again");
    }
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words = &mut input.split_whitespace();
    let output = match args[1].as_str() {
        "hdu1072" => bomb(words, 8, &makes),
        "p2802" => bomb(&mut ["1"].into_iter().chain(words), 9, &makes),
        "hdu1026" => castle(words, &makes),
        "hdu1242" => two_costs(words, *b"rax##", 200, &makes),
        "hdu2102" => states::two_floors(words, &makes),
        "hdu1728" => states::turns(words, &makes),
        "hdu1429" => states::keys(words, &makes),
        "uva11624" => states::fire(words, &makes),
        _ => two_costs(words, *b"YTBSR", 300, &makes),
    };
    print!("{output}");
}

fn neighbours(
    row: usize,
    col: usize,
    rows: usize,
    cols: usize,
    ways: usize,
) -> Vec<(usize, usize)> {
    let all =
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))];
    all.into_iter().take(ways).filter(|&(row, col)| row < rows && col < cols).collect()
}

fn bomb<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    side: usize,
    makes: &dyn Fn(&str) -> bool,
) -> String {
    let mut number = || words.next().unwrap().parse::<usize>().unwrap();
    let mut maze = vec![[0; 9]; side - usize::from(makes("array-one-row-short"))];
    let (mut output, mut most) = (String::new(), [[0; 9]; 9]);
    for _ in 0..number() {
        let (rows, cols, mut queue, mut answer) = (number(), number(), VecDeque::new(), -1);
        if !makes("keeps-state") {
            most = [[0; 9]; 9];
        }
        let full = if makes("zero-is-alive") {
            7
        } else if makes("one-is-dead") {
            5
        } else {
            6
        };
        for at in 0..rows * cols {
            maze[at / cols][at % cols] = number();
            if maze[at / cols][at % cols] == 2 {
                queue.push_back((at / cols, at % cols, 0, full));
            }
        }
        while let Some((row, col, time, left)) = queue.pop_front() {
            if maze[row][col] == 3 {
                answer = time;
                break;
            }
            for (row, col) in neighbours(row, col, rows, cols, 4) {
                let rescued = maze[row][col] == 4 && (left > 1 || makes("refills-at-zero"));
                let left = if rescued { full } else { left - 1 };
                let seen =
                    if makes("visits-once") { most[row][col] > 0 } else { left <= most[row][col] };
                if maze[row][col] != 0 && left > 0 && !seen {
                    most[row][col] = left;
                    queue.push_back((row, col, time + 1, left));
                }
            }
        }
        while makes("hangs-with-no-route") && answer < 0 {
            std::hint::spin_loop();
        }
        writeln!(output, "{answer}").unwrap();
    }
    output
}

fn castle<'a>(words: &mut impl Iterator<Item = &'a str>, makes: &dyn Fn(&str) -> bool) -> String {
    let mut output = String::new();
    while let Some(rows) = words.next() {
        let (rows, cols): (usize, usize) =
            (rows.parse().unwrap(), words.next().unwrap().parse().unwrap());
        let mut maze = vec![&b""[..]; if makes("array-one-row-short") { 99 } else { 100 }];
        (0..rows).for_each(|row| maze[row] = words.next().unwrap().as_bytes());
        let goal = (rows - 1, cols - 1);
        let fight = |cell: (usize, usize)| match maze[cell.0][cell.1] {
            _ if cell == goal && makes("spares-the-last-monster") => 0,
            symbol => usize::from(symbol.saturating_sub(b'0')),
        };
        let mut before = vec![vec![None; cols]; rows];
        let mut heap = BinaryHeap::from([Reverse((0, (0, 0)))]);
        while let Some(Reverse((time, here))) = heap.pop() {
            for next in neighbours(
                here.0,
                here.1,
                rows,
                cols,
                if makes("only-down-and-right") { 2 } else { 4 },
            ) {
                if maze[next.0][next.1] != b'X'
                    && next != (0, 0)
                    && before[next.0][next.1].is_none()
                {
                    before[next.0][next.1] = Some(here);
                    heap.push(Reverse((
                        time + 1 + if makes("fewest-steps") { 0 } else { fight(next) },
                        next,
                    )));
                }
            }
        }
        let (mut seconds, mut here) = (Vec::new(), goal);
        while let Some(from) = before[here.0][here.1] {
            seconds.extend((0..fight(here)).map(|_| format!("FIGHT AT ({},{})", here.0, here.1)));
            seconds.push(format!("({},{})->({},{})", from.0, from.1, here.0, here.1));
            here = from;
        }
        if seconds.is_empty() {
            output += "God please help our poor hero.\n";
        } else {
            writeln!(
                output,
                "It takes {} seconds to reach the target position, let me show you the way.",
                seconds.len()
            )
            .unwrap();
            seconds
                .iter()
                .rev()
                .zip(1..)
                .for_each(|(act, clock)| writeln!(output, "{clock}s:{act}").unwrap());
        }
        if !(seconds.is_empty() && makes("no-finish-without-route")) {
            output += "FINISH\n";
        }
    }
    output
}

fn two_costs<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    [start, goal, dear, wall, river]: [u8; 5],
    side: usize,
    makes: &dyn Fn(&str) -> bool,
) -> String {
    let mut output = String::new();
    while let Some(rows) = words.next() {
        let (rows, cols): (usize, usize) =
            (rows.parse().unwrap(), words.next().unwrap().parse().unwrap());
        if rows == 0 && !makes("answers-zeros") {
            break;
        }
        let maze: Vec<&[u8]> = words.take(rows).map(str::as_bytes).collect();
        let rows = if makes("loses-last-row") { rows.min(side - 1) } else { rows };
        let cells = (0..rows * cols).map(|at| (at / cols, at % cols));
        let mut starts: Vec<_> = cells.filter(|&(row, col)| maze[row][col] == start).collect();
        if makes("last-start") {
            starts.reverse();
        }
        if makes("first-start") || makes("last-start") {
            starts.truncate(1);
        }
        // In a plain queue, the turn at which a cell went in decides when it comes out.
        let (mut heap, mut turn) = (BinaryHeap::new(), 0);
        let (mut seen, mut answer) = (vec![vec![false; cols]; rows], None);
        for (row, col) in starts {
            seen[row][col] = true;
            heap.push(Reverse((0, 0, row, col)));
        }
        while let Some(Reverse((_, time, row, col))) = heap.pop() {
            if maze[row][col] == goal {
                answer = Some(if makes("short-time") { i32::from(time as i16) } else { time });
                break;
            }
            for (row, col) in neighbours(row, col, rows, cols, 4) {
                let symbol = maze[row][col];
                let is_open = symbol != wall && (symbol != river || makes("crosses-rivers"));
                if is_open && !std::mem::replace(&mut seen[row][col], true) {
                    let time = time + 1 + i32::from(symbol == dear);
                    turn += 1;
                    heap.push(Reverse((
                        if makes("plain-queue") { turn } else { time },
                        time,
                        row,
                        col,
                    )));
                }
            }
        }
        let none =
            if side == 200 { "Poor ANGEL has to stay in the prison all his life." } else { "-1" };
        writeln!(output, "{}", answer.map_or(none.into(), |time| time.to_string())).unwrap();
    }
    output
}
