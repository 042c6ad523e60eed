use std::io::Read;
use std::path::PathBuf;

use ignatius_judge::{Problem, cases};
use ignatius_maps::internal::open;

use crate::failure::Outcome;
use crate::flags;
use crate::language::words;
use crate::output::say;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if the input is valid and 1 if not, or 42 and 43 with --kattis.

Example:
  ignatius validate hdu1072 input.txt"
)]
pub struct Args {
    /// Follow the conventions of Kattis and DOMjudge
    #[arg(long)]
    kattis: bool,
    /// The problem
    #[arg(value_parser = flags::problem())]
    problem: &'static Problem,
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    polygon: flags::Polygon,
    /// Where testlib would list the bounds that the input reaches. Polygon passes it.
    #[arg(long = "testOverviewLogFileName", hide = true)]
    overview: Option<PathBuf>,
}

pub fn run(Args { kattis, problem, file, .. }: Args) -> Outcome {
    let mut input = Vec::new();
    open(&file)?
        .read_to_end(&mut input)
        .map_err(|error| ignatius_maps::Error::from(error).in_file(&file))?;
    let validity = problem.validate(&input);
    say(match &validity {
        Ok(count) => format!("valid: {}", words(cases(*count))),
        Err(breach) => format!("invalid: {}", words(breach)),
    });
    Ok(u8::from(validity.is_err()) + if kattis { 42 } else { 0 })
}
