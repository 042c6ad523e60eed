//! The layout of the help. Each kind of user needs a few of the commands and flags, and should see those first.

use std::fmt::Write;

use clap::{Arg, Command};

const GROUPS: [(&str, &[&str]); 3] = [
    ("Maps and rasters", &["route", "field", "matrix", "reach", "batch"]),
    ("Contest problems", &["solve", "stress", "check", "gen", "validate"]),
    ("Other", &["completions", "help"]),
];

/// Of the flags under a heading, `-h` shows only these.
const COMMON: [&str; 12] = [
    "legend",
    "keepout",
    "moves",
    "speed",
    "radius",
    "snap",
    "elevation",
    "capacity",
    "station",
    "stations",
    "via",
    "deadline",
];

pub fn laid_out(command: Command) -> Command {
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{}{{after-help}}",
        grouped_commands(&command)
    );
    command.help_template(template).mut_subcommands(|command| command.mut_args(hidden_if_rare))
}

/// clap lists all commands under one heading.
fn grouped_commands(command: &Command) -> String {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut text = String::new();
    for (heading, names) in GROUPS {
        _ = write!(text, "\n{header}{heading}:{header:#}");
        for name in names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or("Print a command's flags".into(), ToString::to_string);
            _ = write!(text, "\n  {literal}{name:12}{literal:#} {about}");
        }
        text.push('\n');
    }
    text.trim_end().into()
}

fn hidden_if_rare(flag: Arg) -> Arg {
    let is_common = flag.get_long().is_some_and(|name| COMMON.contains(&name));
    let is_rare = flag.get_help_heading().is_some() && !is_common;
    flag.hide_short_help(is_rare)
}
