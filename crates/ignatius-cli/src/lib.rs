//! The `ignatius` command. Each subcommand parses, calls a library, and prints.
//!
//! It is a library only so that the Python package can carry it, and is not for other use.

mod commands;
mod diagnosis;
mod failure;
mod finding;
mod flags;
mod help;
mod inputs;
mod itinerary;
mod json;
mod language;
mod loopholes;
mod output;
mod overdue;
mod places;
mod remarks;
mod saving;
mod settings;
mod setup;
mod signals;
mod verbose;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};
use commands::{
    batch, check, completions, field, generate, matrix, reach, route, solve, stress, validate,
};
use failure::Failure;

/// Exact routes on game maps, robot maps and rasters, on a budget that refills
#[derive(Parser)]
#[command(name = "ignatius", version, max_term_width = 100)]
#[command(after_help = "Examples:
  ignatius route depot.yaml --from 2,3 --to 25,12 --radius 0.25 --draw route.html
  ignatius field dem.tif --elevation dem.tif --from 600400,5201300 --out seconds.tif
  ignatius route level.txt --capacity 6 --json
  ignatius stress hdu1026 solution.cpp

After a command, -h shows its common flags, and --help all of them. --version prints the version.")]
enum Command {
    /// Find the cheapest route on a map
    Route(route::Args),
    /// Answer a file of queries on one map, on all cores
    Batch(batch::Args),
    /// Print the cost from each of some points to each of some others
    Matrix(matrix::Args),
    /// Give the least cost to or from every cell: a cost surface, catchments or isochrones
    Field(field::Args),
    /// Print which cells a budget reaches, and from which a station can still be reached
    Reach(reach::Args),
    /// Print the judge's answers to a contest input
    Solve(solve::Args),
    /// Judge somebody's output, and say what is wrong with it
    Check(check::Args),
    /// Test whether an input is within the judge's limits
    Validate(validate::Args),
    /// Generate test input that aims at common mistakes
    Gen(generate::Args),
    /// Find the smallest input that breaks a program
    Stress(stress::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

fn parse(words: &[OsString]) -> Result<Command, clap::Error> {
    let mut parser = help::laid_out(Command::command());
    let matches = parser.try_get_matches_from_mut([&"ignatius".into()].into_iter().chain(words))?;
    Command::from_arg_matches(&matches).map_err(|error| error.format(&mut parser))
}

/// Runs the command on the words after its name, and returns its exit code.
#[doc(hidden)]
pub fn run(words: &[OsString]) -> u8 {
    // To a judge, 2 from a checker would blame the contestant.
    let checking = words.first().is_some_and(|word| word == "check");
    let bad_input = if checking { check::NOT_THE_CONTESTANTS_FAULT } else { 2 };
    let result = match parse(words) {
        Ok(Command::Route(args)) => route::run(args),
        Ok(Command::Batch(args)) => batch::run(args),
        Ok(Command::Matrix(args)) => matrix::run(args),
        Ok(Command::Field(args)) => field::run(args),
        Ok(Command::Reach(args)) => reach::run(args),
        Ok(Command::Solve(args)) => solve::run(args),
        Ok(Command::Check(args)) => check::run(args),
        Ok(Command::Validate(args)) => validate::run(args),
        Ok(Command::Gen(args)) => generate::run(args),
        Ok(Command::Stress(args)) => stress::run(args),
        Ok(Command::Completions(args)) => completions::run(args),
        Err(usage) if usage.use_stderr() => Err(Failure::usage(usage, words)),
        Err(help) => help.print().map(|()| 0).map_err(Into::into),
    };
    result.unwrap_or_else(|failure| if failure.report() { bad_input } else { 0 })
}
