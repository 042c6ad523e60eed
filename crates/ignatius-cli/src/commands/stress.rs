use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use ignatius::{Message, message};
use ignatius_judge::stress::{Build, BuildError, Program, Progress, Stress};
use ignatius_judge::{Problem, cases, forgiven};
use ignatius_maps::internal::{Destination, within};

use crate::failure::{Failure, Outcome};
use crate::finding::{MOST_LINES, report};
use crate::language::words;
use crate::{flags, output, signals};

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
    /// How much CPU time the program may take on one file [default: 3, or 10 for hdu1429 and uva11624]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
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
    let problem = args.problem;
    let time_limit = args.time_limit.unwrap_or(Duration::from_secs_f64(problem.seconds));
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
    let files = if rounds == 1 { "1 file".into() } else { message!("{rounds} files", rounds) };
    output::say(words(message!("Trying {files} with --seed {seed}.", files = &files, seed)));
    let mut tally = Tally::new(rounds);
    let result =
        Stress { problem, program, seed, rounds, time_limit }.run(|progress| tally.note(progress));
    let Tally { passed, warnings, bar, .. } = tally;
    drop(bar);
    let finding = match result {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(130),
        Err(error) => {
            let (program, error) = (program.command[0].display().to_string(), error.to_string());
            return Err(message!("cannot run {program}: {error}; give a compiled program as ./NAME, or a script after its interpreter", program, error).into());
        }
        Ok(None) => {
            let summary = message!(
                "Passed all {cases} in {files}, with --seed {seed}.",
                cases = cases(passed),
                files,
                seed
            );
            output::show(&(words(summary) + "\n"))?;
            warnings.into_iter().flatten().for_each(warn);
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
    let mut text = report(problem, &finding, &input, time_limit)?;
    for cause in finding.likely_causes(&program, build.as_ref()) {
        text += &(output::printable(&words(message!("Likely cause: {cause}.", cause))) + "\n");
    }
    text += &words(message!("Repeat this run with --seed {seed}.", seed));
    let shown = output::show(&(text + "\n"));
    saved?;
    output::unless_closed(shown)?;
    Ok(1)
}

/// What has happened so far.
struct Tally {
    bar: indicatif::ProgressBar,
    passed: usize,
    is_shrinking: bool,
    /// The first of each kind.
    warnings: [Option<Message>; 3],
}

impl Tally {
    fn new(rounds: u64) -> Self {
        Self {
            bar: output::progress(rounds),
            passed: 0,
            is_shrinking: false,
            warnings: [None, None, None],
        }
    }

    fn note(&mut self, progress: Progress) {
        let [blanks, unrepeated, slow] = &mut self.warnings;
        match progress {
            Progress::Passed { cases: count, forgiven: line } => {
                *blanks =
                    blanks.take().or(line
                        .map(|line| message!("in an output, {warning}", warning = forgiven(line))));
                self.passed += count;
                self.bar.set_message(words(message!("{cases} passed", cases = cases(self.passed))));
            }
            Progress::Unrepeated => {
                *unrepeated = Some("a file failed once, and passed when it was tried again. Unless the machine stalled, look for a variable that is never set".into());
            }
            Progress::Slow => {
                *slow = Some("a file of many cases took too long, though each was quick enough, so later files had fewer. The real judge may find the program too slow".into());
            }
            Progress::Shrinking(cells) => {
                if !std::mem::replace(&mut self.is_shrinking, true) && !io::stderr().is_terminal() {
                    output::say(words("Found a failure; shrinking it."));
                }
                return self.bar.set_message(words(message!(
                    "found a failure, and shrank it to {cells} cells so far",
                    cells
                )));
            }
        }
        self.bar.inc(1);
    }
}

fn warn(warning: Message) {
    output::say(words(message!("warning: {warning}", warning)));
}

fn build(source: &Path) -> Result<Build, Failure> {
    let show = |words: &str| words.lines().take(MOST_LINES).for_each(output::say);
    let name = source.display().to_string();
    let build = Build::new(source).map_err(|error| match error {
        BuildError::Refused(words) => {
            show(&words);
            message!("{name} does not compile", name)
        }
        BuildError::Other(cause) => within(name, cause),
    })?;
    show(&build.warnings);
    if build.is_old {
        warn(message!(
            "it compiles only as the old judges had it, and a newer judge may refuse it"
        ));
    }
    if let Some(class) = &build.odd_class {
        warn(message!(
            "the class with main is {class}; before you submit, call it Main and drop any package",
            class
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
