use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use ignatius_draw::{Course, Scene, counted};
use ignatius_judge::stress::{
    Build, BuildError, Ending, Failure as Finding, Program, Progress, Stress,
};
use ignatius_judge::{FORGIVEN, Maze, Problem};
use ignatius_maps::internal::Destination;

use crate::failure::{Failure, Outcome};
use crate::{flags, output, signals};

/// A longer input or output is shown cut.
const MOST_LINES: usize = 120;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ignatius stress hdu1072 solution.cpp
  ignatius stress hdu1026 Main.java --save failing.txt
  ignatius stress p2802 --seed 7 -- pypy3 solution.py")]
pub struct Args {
    /// The problem
    #[arg(value_parser = flags::problem())]
    problem: &'static Problem,
    /// A .cpp, .cc, .c, .java or .py file, which is built as a judge builds it
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Repeat an earlier run [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many files to try [default: 60, or 600 where a file holds one case]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// How long the program may take on one file
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// Write the failing input here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Instead of a source file, a program and its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds: f64| Duration::try_from_secs_f64(seconds.clamp(0.0, 1e9)).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("write a number of seconds above 0")
}

pub fn run(args: Args) -> Outcome {
    let Args { problem, time_limit, .. } = args;
    let rounds = args.rounds.unwrap_or(problem.usual_rounds());
    // Standard output gets the failing input anyway.
    let save = args.save.as_deref().filter(|path| path.as_os_str() != "-");
    if let Some(save) = save {
        let files =
            args.source.clone().map_or_else(|| files_of(&args.command), |source| vec![source]);
        Destination::new(save, &files)?;
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let interrupted = signals::as_flag().map_err(|error| error.to_string())?;
    let build = match args.source.as_deref().map(build).transpose() {
        Err(_) if interrupted.load(Ordering::Relaxed) => return Ok(130),
        build => build?,
    };
    let program = Program {
        command: build.as_ref().map_or(&args.command, |build| &build.command),
        folder: build.as_ref().map(|build| build.folder.path()),
        interrupted: &interrupted,
    };
    let mut first_forgiven = None;
    let (bar, mut passed, mut shrinking) = (output::progress(rounds), 0, false);
    bar.suspend(|| {
        output::say(format_args!("Trying {} with --seed {seed}.", counted(rounds as usize, "file")))
    });
    let result =
        Stress { problem, program, seed, rounds, time_limit }.run(|progress| match progress {
            Progress::Passed { cases, forgiven } => {
                first_forgiven = first_forgiven.or(forgiven);
                passed += cases;
                bar.set_message(format!("{passed} cases passed"));
                bar.inc(1);
            }
            Progress::Shrinking(cells) => {
                if !std::mem::replace(&mut shrinking, true) && !io::stderr().is_terminal() {
                    output::say("Found a failure; shrinking it.");
                }
                bar.set_message(format!("found a failure, and shrank it to {cells} cells so far"));
            }
        });
    drop(bar);
    let finding = match result {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(130),
        Err(error) => {
            let program = program.command[0].display();
            return Err(format!("cannot run {program}: {error}; give a compiled program as ./NAME, or a script after its interpreter").into());
        }
        Ok(None) => {
            output::show(&format!(
                "Passed all {passed} cases in {}, with --seed {seed}.\n",
                counted(rounds as usize, "file")
            ))?;
            if let Some(line) = first_forgiven {
                output::warn(format_args!("line {line} of an output {FORGIVEN}"));
            }
            return Ok(0);
        }
        Ok(Some(finding)) => finding,
    };
    let input = problem.input(&finding.mazes);
    let saved = match save {
        Some(path) => {
            std::fs::write(path, &input).map_err(|error| Failure::cannot_write(path, &error))
        }
        None => Ok(()),
    };
    let cause = |cause: String| format!("Likely cause: {}\n", output::printable(&cause));
    let causes: String =
        finding.likely_causes(&program, build.as_ref()).into_iter().map(cause).collect();
    let shown = output::show(&format!(
        "{}{causes}Repeat this run with --seed {seed}.\n",
        report(problem, &finding, &input, time_limit)?
    ));
    saved?;
    output::unless_closed(shown)?;
    Ok(1)
}

fn build(source: &Path) -> Result<Build, Failure> {
    let show = |words: &str| words.lines().take(MOST_LINES).for_each(output::say);
    let build = Build::new(source).map_err(|error| match error {
        BuildError::Refused(words) => {
            show(&words);
            format!("{} does not compile", source.display())
        }
        BuildError::Other(cause) => format!("{}: {cause}", source.display()),
    })?;
    show(&build.warnings);
    if let Some(class) = &build.odd_class {
        output::warn(format_args!(
            "the class with main is {class}; before you submit, call it Main and drop any package"
        ));
    }
    Ok(build)
}

/// What a command's words may name: the program, wherever it is looked for, and its scripts.
fn files_of(command: &[OsString]) -> Vec<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    // Windows runs `./solution` as `./solution.exe`.
    let mut suffixed = command[0].clone();
    suffixed.push(std::env::consts::EXE_SUFFIX);
    let on_path = std::env::split_paths(&folders)
        .flat_map(|folder| [folder.join(&command[0]), folder.join(&suffixed)]);
    let words = command.iter().chain([&suffixed]).filter(|word| *word != "-");
    words.map(PathBuf::from).chain(on_path).collect()
}

fn report(
    problem: &Problem,
    finding: &Finding,
    input: &str,
    time_limit: Duration,
) -> Result<String, Failure> {
    let Finding { mazes, run, verdict } = finding;
    let headline = match run.ending {
        Ending::Exited(status) if status.success() => format!("Wrong answer: {verdict}."),
        Ending::Exited(status) => format!("Crash: the program ended with {status}."),
        Ending::TimedOut => format!(
            "Time limit: the program was still running after {} s.",
            time_limit.as_secs_f64()
        ),
        Ending::Flooded => "Endless output: the program kept writing, and was stopped.".into(),
    };
    let mut expected = Vec::new();
    mazes.iter().try_for_each(|maze| problem.answer(maze, &mut expected))?;
    let case = verdict.case.unwrap_or(mazes.len() - 1);
    let mut text = format!("{headline}\n\n{}", section("Input", input.as_bytes()));
    text += &picture(problem, &mazes[case], case)?;
    text += &section("Expected", &expected);
    text += &section("Got", &run.output);
    if !run.errors.is_empty() {
        text += &section("Its standard error", &run.errors);
    }
    if mazes.len() > 1 {
        text +=
            "It takes more than one case, so look for state that one case leaves to the next.\n";
    }
    Ok(text)
}

fn picture(problem: &Problem, maze: &Maze, case: usize) -> Result<String, Failure> {
    let ((planner, query), [starts, goals]) = (problem.plan(maze)?, problem.ends(maze));
    let route = planner.route(&query)?;
    let course = route.as_ref().map(Course::from);
    let scene =
        Scene { course, format: problem.format, ..Scene::new(&planner, &starts, &goals, 0.0)? };
    let answer = course.map_or("has no route".into(), |course| {
        format!("has a route of {}", course.summary(&planner))
    });
    Ok(format!("Case {} {answer}:\n{}\n", case + 1, output::map(&scene)))
}

/// Somebody's bytes under a heading: cut if long, and with nothing that a terminal would obey.
fn section(heading: &str, bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let safe = |line: &str| output::printable(&String::from_iter(line.chars().take(200))) + "\n";
    let shown: String = text.lines().take(MOST_LINES).map(safe).collect();
    match text.lines().count() {
        0 => format!("{heading}: nothing\n\n"),
        1..=MOST_LINES => format!("{heading}:\n{shown}\n"),
        lines => format!("{heading}:\n{shown}... and {} more lines\n\n", lines - MOST_LINES),
    }
}
