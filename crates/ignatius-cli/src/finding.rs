//! The report of an input on which somebody's program fails.

use std::time::Duration;

use ignatius::{Message, message};
use ignatius_draw::{Course, Scene};
use ignatius_judge::stress::{Ending, Failure as Finding, IDLE_FACTOR};
use ignatius_judge::{Maze, Problem, View};

use crate::failure::Failure;
use crate::language::{translate, words};
use crate::output;

/// A longer input or output is shown cut.
pub const MOST_LINES: usize = 120;

pub fn report(
    problem: &Problem,
    finding: &Finding,
    input: &str,
    time_limit: Duration,
) -> Result<String, Failure> {
    let Finding { mazes, run, verdict, .. } = finding;
    let headline = match run.ending {
        Ending::Exited(status) if status.success() => {
            message!("Wrong answer: {verdict}.", verdict = &verdict.sentence)
        }
        Ending::Exited(status) => {
            message!("Crash: the program ended with {status}.", status = status.to_string())
        }
        Ending::TimedOut => message!(
            "Time limit: the program was still running after {seconds} s of CPU time.",
            seconds = time_limit.as_secs_f64()
        ),
        Ending::Stalled => message!(
            "Time limit: the program was still sleeping or waiting after {seconds} s.",
            seconds = (time_limit * IDLE_FACTOR).as_secs_f64()
        ),
        Ending::Flooded => "Endless output: the program kept writing, and was stopped.".into(),
    };
    let mut expected = Vec::new();
    mazes.iter().try_for_each(|maze| problem.answer(maze, &mut expected))?;
    let case = verdict.case.unwrap_or(mazes.len() - 1);
    let mut text = format!("{}\n\n{}", words(headline), section("Input:", input.as_bytes()));
    text += &picture(problem, &mazes[case], case + 1)?;
    text += &section("Expected:", &expected);
    text += &section("Got:", &run.output);
    if !run.errors.is_empty() {
        text += &section("Its standard error:", &run.errors);
    }
    Ok(text)
}

fn picture(problem: &Problem, maze: &Maze, number: usize) -> Result<String, Failure> {
    let View { map, planner, route, labels } = problem.view(maze)?;
    let scene = Scene {
        course: route.as_ref().map(Course::from),
        format: map.format,
        floors: &map.floors,
        labels: &labels,
        translate,
        ..Scene::new(&planner, &map.starts, &map.goals, 0.0)?
    };
    let caption = match route {
        Some(_) => message!("The best route of case {number}:", number),
        None => message!("Case {number} has no route:", number),
    };
    Ok(format!("{}\n{}\n", words(caption), output::map(&scene)))
}

/// Somebody's bytes under a heading: cut if long, and with nothing that a terminal would obey.
fn section(heading: &'static str, bytes: &[u8]) -> String {
    let (heading, text) = (words(heading), String::from_utf8_lossy(bytes));
    let safe = |line: &str| output::printable(&String::from_iter(line.chars().take(200))) + "\n";
    let shown: String = text.lines().take(MOST_LINES).map(safe).collect();
    let more = |count: usize| -> Message { message!("... and {count} more lines", count) };
    match text.lines().count() {
        0 => format!("{heading} {}\n\n", words("(nothing)")),
        1..=MOST_LINES => format!("{heading}\n{shown}\n"),
        lines => format!("{heading}\n{shown}{}\n\n", words(more(lines - MOST_LINES))),
    }
}
