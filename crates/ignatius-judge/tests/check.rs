//! The checker, the validator and the generator.

use fastrand::Rng;
use ignatius_judge::{Maze, Outcome, PROBLEMS, Problem, View};

fn problem(name: &str) -> &'static Problem {
    PROBLEMS.into_iter().find(|problem| problem.name == name).unwrap()
}

fn answers(problem: &Problem, mazes: &[Maze]) -> String {
    let mut output = Vec::new();
    mazes.iter().for_each(|maze| problem.answer(maze, &mut output).unwrap());
    String::from_utf8(output).unwrap()
}

fn outcome(problem: &Problem, mazes: &[Maze], output: impl AsRef<[u8]>) -> Outcome {
    problem.check(mazes, output.as_ref()).unwrap().outcome
}

/// Every route without a loop through an hdu1026 maze, as its time and its output.
fn itineraries(maze: &Maze, path: &mut Vec<(usize, usize)>, found: &mut Vec<(usize, String)>) {
    let (row, col) = path[path.len() - 1];
    let symbol = |(row, col): (usize, usize)| maze.symbols[row * maze.cols + col];
    if (row + 1, col + 1) == (maze.rows, maze.cols) {
        let mut seconds = Vec::new();
        for step in path.windows(2) {
            let [from, to] = [step[0], step[1]].map(|(row, col)| format!("({row},{col})"));
            seconds.push(format!("{from}->{to}"));
            seconds.extend((b'0'..symbol(step[1])).map(|_| format!("FIGHT AT {to}")));
        }
        let lines: String =
            seconds.iter().zip(1..).map(|(act, clock)| format!("{clock}s:{act}\n")).collect();
        let time = seconds.len();
        return found.push((time, format!("It takes {time} seconds to reach the target position, let me show you the way.\n{lines}FINISH\n")));
    }
    for next in
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
    {
        if next.0 < maze.rows && next.1 < maze.cols && symbol(next) != b'X' && !path.contains(&next)
        {
            path.push(next);
            itineraries(maze, path, found);
            path.pop();
        }
    }
}

/// A hundred seeded sources of chance.
fn trials() -> impl Iterator<Item = Rng> {
    (0..100).map(Rng::with_seed)
}

#[test]
fn every_optimal_route_is_accepted_and_no_other() {
    for mut rng in trials() {
        let cells = String::from_iter((0..11).map(|_| char::from(b".....X12"[rng.usize(..8)])));
        let mazes = [Maze::new(3, 4, format!(".{cells}").into())];
        let mut found = Vec::new();
        itineraries(&mazes[0], &mut vec![(0, 0)], &mut found);
        let least = found.iter().map(|(time, _)| *time).min();
        let gives_up =
            outcome(problem("hdu1026"), &mazes, "God please help our poor hero.\nFINISH\n");
        assert_eq!(gives_up == Outcome::Accepted, least.is_none());
        for (time, output) in found {
            let expected =
                if Some(time) == least { Outcome::Accepted } else { Outcome::WrongAnswer };
            assert_eq!(outcome(problem("hdu1026"), &mazes, output), expected);
        }
    }
}

#[test]
fn one_line_dropped_repeated_or_altered_is_rejected() {
    for mut rng in trials() {
        let (problem, seed, place) =
            (PROBLEMS[rng.usize(..PROBLEMS.len())], rng.u64(..), rng.usize(..));
        let mazes: Vec<Maze> = problem
            .generate(seed, None)
            .filter(|maze| maze.symbols.len() <= 64)
            .take(if problem.has_one_case() { 1 } else { 3 })
            .collect();
        let right = answers(problem, &mazes);
        assert_eq!(outcome(problem, &mazes, right.replace('\n', " \t\r\n\n")), Outcome::Accepted);
        let lines: Vec<&str> = right.lines().collect();
        for (number, &line) in lines.iter().enumerate() {
            let mut altered = line.as_bytes().to_vec();
            altered[place % line.len()] ^= 1;
            for replacement in
                [String::new(), format!("{line}\n{line}"), String::from_utf8(altered).unwrap()]
            {
                let output = [&lines[..number], &[replacement.as_str()], &lines[number + 1..]]
                    .concat()
                    .join("\n");
                assert_ne!(outcome(problem, &mazes, &output), Outcome::Accepted, "{output}");
            }
        }
    }
}

#[test]
fn any_bytes_give_a_verdict() {
    for mut rng in trials() {
        let problem = PROBLEMS[rng.usize(..PROBLEMS.len())];
        let bytes = Vec::from_iter((0..rng.usize(..100)).map(|_| rng.u8(..)));
        let mazes: Vec<Maze> = problem.generate(0, Some(&problem.kinds[0])).take(3).collect();
        assert_ne!(outcome(problem, &mazes, bytes), Outcome::Accepted);
    }
}

#[test]
fn the_sentence_says_what_is_wrong() {
    let problem = problem("hdu1026");
    let mazes = problem.read(&b"2 3\n.2.\nX1.\n"[..]).unwrap();
    let (wrong, malformed) = (Outcome::WrongAnswer, Outcome::Malformed);
    let fought = "(0,0)->(0,1) FIGHT_AT_(0,1) FIGHT_AT_(0,1)";
    for (claim, acts, end, outcome, sentence) in [
        (5, "(0,0)->(1,0)", "", wrong, "case 1, line 2: a step into the wall at (1,0)"),
        (
            5,
            "(0,0)->(1,1)",
            "",
            wrong,
            "case 1, line 2: a jump from (0,0) to (1,1), which is not its neighbour",
        ),
        (
            5,
            "(0,0)->(-1,0)",
            "",
            wrong,
            "case 1, line 2: a step to (-1,0), which is outside the maze",
        ),
        (
            5,
            "(0,0)->(0,1) (0,1)->(0,2)",
            "",
            wrong,
            "case 1, line 3: the fight at (0,1) is cut short by 2 s",
        ),
        (
            5,
            "(0,0)->(0,1)",
            "3s:FIGHT AT (0,1)",
            wrong,
            "case 1, line 3: the output numbers this second 3, but it is second 2",
        ),
        (
            5,
            "FIGHT_AT_(0,0)",
            "",
            wrong,
            "case 1, line 2: a fight at (0,0), where there is nothing left to fight",
        ),
        (
            5,
            fought,
            "FINISH",
            wrong,
            "case 1, line 5: the route ends at (0,1), not at the target (1,2)",
        ),
        (
            4,
            &format!("{fought} (0,1)->(0,2) (0,2)->(1,2)"),
            "FINISH",
            wrong,
            "case 1, line 1: the output says 4 s, but its own itinerary takes 5 s",
        ),
        (
            6,
            &format!("{fought} (0,1)->(1,1) FIGHT_AT_(1,1) (1,1)->(1,2)"),
            "FINISH",
            wrong,
            "case 1, line 5: the output's route is legal and takes 6 s, but the quickest takes 5 s; it first loses time with the step from (0,1) to (1,1)",
        ),
        (
            5,
            &format!("{fought} (0,1)->(0,2) (0,2)->(1,2)"),
            "",
            malformed,
            "case 1, line 7: the output ends where FINISH should be",
        ),
        (
            5,
            &format!("{fought} (0,1)->(0,2) (0,2)->(1,2)"),
            "FINISH\n0",
            malformed,
            "after case 1, line 8: expected the end of the output, but found `0`",
        ),
    ] {
        let lines: String = acts
            .split(' ')
            .zip(1..)
            .map(|(act, clock)| format!("{clock}s:{}\n", act.replace('_', " ")))
            .collect();
        let output = format!(
            "It takes {claim} seconds to reach the target position, let me show you the way.\n{lines}{end}"
        );
        let verdict = problem.check(&mazes, output.as_bytes()).unwrap();
        assert_eq!((verdict.outcome, verdict.to_string().as_str()), (outcome, sentence));
    }
}

#[test]
fn the_newer_problems_give_their_judges_lines() {
    for (name, input, output) in [
        ("p2802", "2 7\n2 1 1 1 1 1 3\n0 0 0 4 0 0 0\n", "8\n"),
        ("hdu1242", "2 4\nrxxa\nr#.x\n1 3\nr#a\n1 1\na\n", &format!("5\n{POOR}\n{POOR}\n")),
        ("poj2312", "2 3\nYBT\nERE\n2 2\nYS\nRT\n0 0\n", "3\n-1\n"),
        ("hdu2102", "3\n1 3 2\nS#*\n\n*.P\n1 3 9\nS#*\n*#P\n1 3 1\nS#.\n..P\n", "YES\nNO\nNO\n"),
        (
            "hdu1728",
            "3\n2 3\n.*.\n...\n2 1 1 3 1\n2 3\n.*.\n...\n1 1 1 3 1\n1 1\n.\n1 1 1 1 1\n",
            "yes\nno\nyes\n",
        ),
        ("hdu1429", "1 4 5\na@A^\n\n1 4 4\na@A^\n\n1 4 99\n@Aa^\n", "4\n-1\n-1\n"),
        (
            "uva11624",
            "3\n3 4\n####\nFJ..\n####\n3 3\n###\n#J.\n##F\n1 1\nJ\n",
            "3\nIMPOSSIBLE\n1\n",
        ),
    ] {
        assert_eq!(answers(problem(name), &problem(name).read(input.as_bytes()).unwrap()), output);
    }
}

const POOR: &str = "Poor ANGEL has to stay in the prison all his life.";

#[test]
fn a_verdict_says_whose_number_is_whose_and_the_likely_cause() {
    for (name, input, output, words) in [
        (
            "hdu1072",
            "1 1 3 2 1 3",
            "4",
            "the output says 4, but the right answer is 2: there is a quicker route",
        ),
        (
            "hdu1242",
            "2 2 ra r.",
            "2",
            "Likely cause: that is right for one friend, but the maze has 2",
        ),
        ("hdu1429", "1 2 1 @^", "1", "Likely cause: a route must take less than t, which is 1"),
        (
            "hdu2102",
            "1 1 3 1 S.P ...",
            "YES",
            "says YES, but the right answer is NO: the quickest route takes 2, and T is 1",
        ),
        ("hdu1728", "1 1 1 . 1 1 1 1 1", "no", "Likely cause: the start is the goal"),
        ("hdu1728", "1 2 3 .*. ... 1 1 1 3 1", "yes", "the fewest turns are 2, and k is 1"),
    ] {
        let verdict =
            problem(name).check(&problem(name).read(input.as_bytes()).unwrap(), output.as_bytes());
        let sentence = verdict.unwrap().to_string();
        assert!(sentence.contains(words), "{sentence}");
    }
}

#[test]
fn the_route_on_a_map_is_the_one_behind_the_answer() {
    for name in ["hdu1429", "uva11624"] {
        let (problem, mut routes) = (problem(name), 0);
        for maze in problem.generate(1, Some(&problem.kinds[1])).take(40) {
            let maze = Maze { limit: 9999, ..maze };
            let steps = problem.view(&maze).unwrap().route.map(|route| route.path.len() - 1);
            assert_eq!(steps, answers(problem, &[maze]).trim().parse().ok());
            routes += usize::from(steps.is_some());
        }
        assert!(routes > 3);
    }
}

#[test]
fn forgiven_blanks_are_mentioned() {
    let mazes = problem("hdu1072").read(&b"2 1 2 2 3 1 2 2 3"[..]).unwrap();
    for (output, line) in [("1\r\n1", None), ("1\n1 \n", Some(2)), ("1\n1\n\n", Some(3))] {
        let verdict = problem("hdu1072").check(&mazes, output.as_bytes()).unwrap();
        assert_eq!((verdict.outcome, verdict.forgiven), (Outcome::Accepted, line));
        assert_eq!(verdict.to_string().contains("presentation error"), line.is_some());
    }
}

#[test]
fn the_validator_names_the_first_breach() {
    for (name, input, expected) in [
        ("hdu1072", "1\n1 9\n2 1 1 1 1 1 1 1 3\n", "N and M must be from 1 to 8"),
        (
            "hdu1072",
            "2\n1 2\n2 3\n1 3\n2 3 3\n",
            "case 2, which ends on line 5: there must be exactly one exit",
        ),
        ("hdu1072", "2\n1 2\n2 3\n", "promises 2 cases"),
        ("hdu1072", "\u{feff}1\n1 2\n2 3\n", "line 1: byte 0xef"),
        ("hdu1072", "1\n1 2\n2\u{a0}3\n", "line 3: byte 0xc2"),
        ("hdu1026", "1 2\n..\n", "from 2 to 100"),
        ("hdu1026", "2 2\n1.\n..\n", "the start must be"),
        ("hdu1026", "2 2\n..\n.X\n", "the target must not"),
        ("hdu1026", "2 2\n.x\n..\n", "capital"),
        ("hdu1026", "2 2\n.0\n..\n", "from 1 to 9"),
        ("hdu1026", "2 2\n. .\n. .\n", "spaces"),
        ("hdu1026", "", "no cases"),
        ("p2802", "1 2\n2 3\n1 2\n2 3\n", "more after the one case"),
        ("p2802", "1 10\n2 3 1 1 1 1 1 1 1 1\n", "from 1 to 9"),
        ("hdu1242", "1 2\n.a\n", "there must be a friend"),
        ("hdu1242", "1 3\nara\n", "exactly one Angel"),
        ("poj2312", "2 2\nYE\nET\n", "must end with `0 0`"),
        ("poj2312", "2 2\nYE\nET\n0 0\n2 2\n", "more after `0 0`"),
        ("poj2312", "0 2\n", "the end of the input is `0 0`"),
        ("poj2312", "2 2\nYT\nET\n0 0\n", "exactly one target"),
        ("hdu2102", "1\n1 2 5\n.S\n.P\n", "must be the first cell"),
        ("hdu1728", "1\n1 2\n.*\n1 1 1 2 1\n", "on a wall"),
        ("hdu1728", "1\n1 2\n..\n1 1 1 1 2\n", "the column comes first"),
        ("hdu1728", "1\n1 2\n..\n11 1 1 2 1\n", "k must be from 1 to 10"),
        ("hdu1429", "2 2 9\n@K\n.^\n", "`K` is no cell"),
        ("uva11624", "1\n1 2\n.F\n", "0 starts (J)"),
    ] {
        let breach = problem(name).validate(input.as_bytes()).unwrap_err().to_string();
        assert!(breach.contains(expected), "{input:?} gives {breach:?}");
    }
    assert_eq!(problem("hdu1026").validate(b"2 2\r\n.. \r\n\r\n.9"), Ok(1));
}

#[test]
fn every_kind_is_valid_and_hits_its_aim() {
    for (problem, kind) in
        PROBLEMS.iter().flat_map(|problem| problem.kinds.iter().map(move |kind| (problem, kind)))
    {
        let count = if problem.name == "uva11624" { 4 } else { 12 };
        let mazes: Vec<Maze> = problem.generate(3, Some(kind)).take(count).collect();
        for file in mazes.chunks(if problem.has_one_case() { 1 } else { 12 }) {
            assert_eq!(
                problem.validate(problem.input(file).as_bytes()),
                Ok(file.len()),
                "{}",
                kind.name
            );
        }
        let (side, long) = match problem.name {
            "hdu1072" => (8, 14.0),
            "p2802" => (9, 14.0),
            "hdu1026" => (100, 45_000.0),
            "hdu1242" => (200, 32_767.0),
            "poj2312" => (300, 65_535.0),
            "hdu2102" => (10, 0.0),
            "hdu1728" => (100, 0.0),
            "hdu1429" => (20, 0.0),
            _ => (1000, 490_000.0),
        };
        for (number, maze) in mazes.iter().enumerate() {
            let View { map, route, .. } = problem.view(maze).unwrap();
            let is_largest = (maze.rows, maze.cols) == (side, side);
            let hits = match (kind.name, route) {
                ("no-route" | "locked-key", route) => route.is_none(),
                ("large-then-small", _) => is_largest == (number % 2 == 0),
                ("smallest", _) => maze.rows.min(maze.cols) <= 2,
                ("random" | "zero-left" | "river" | "same-moment" | "several-fires", _) => continue,
                ("onto-teleporter" | "onto-wall" | "no-walking-over", _) => {
                    maze.symbols.contains(&b'#')
                }
                ("no-fire", _) => !maze.symbols.contains(&b'F'),
                (_, None) => false,
                ("detour", Some(route)) => {
                    route.path.iter().enumerate().any(|(i, cell)| route.path[..i].contains(cell))
                }
                ("one-left", Some(route)) => route.left.unwrap().contains(&1.0),
                ("monster-on-target", _) => maze.symbols.last().unwrap().is_ascii_digit(),
                ("longest", Some(route)) => route.cost > long,
                ("far-corner", _) => {
                    [map.starts, map.goals].concat().contains(&(side - 1, side - 1))
                }
                ("several-starts", _) => maze.find(b'r').count() > 2,
                ("largest", _) => is_largest,
                ("just-in-time", _) => {
                    !["NO\n", "-1\n"].contains(&&*answers(problem, &mazes[number..=number]))
                }
                ("just-late", _) => {
                    ["NO\n", "-1\n"].contains(&&*answers(problem, &mazes[number..=number]))
                }
                ("same-cell", Some(route)) => route.path.len() == 1,
                ("on-the-edge", Some(route)) => route.cost == 1.0,
                ("all-keys", Some(route)) => {
                    (b'a'..=b'j').all(|key| maze.find(key).all(|it| route.path.contains(&it)))
                }
                (_, Some(route)) => route.path.len() > 2,
            };
            assert!(hits, "{} of {}: {}", kind.name, problem.name, problem.case(maze));
        }
    }
}

#[test]
fn a_seed_means_the_same_on_every_platform() {
    let problem = problem("hdu1072");
    let mazes: Vec<Maze> = problem.generate(5, Some(&problem.kinds[0])).take(1).collect();
    assert_eq!(problem.input(&mazes), "1\n5 3\n1 1 0\n1 1 1\n3 1 1\n1 0 1\n1 2 0\n");
}
