use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:
  ignatius completions bash > ~/.local/share/bash-completion/completions/ignatius")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Command::command(), "ignatius", &mut script);
    output::show(&String::from_utf8_lossy(&script))?;
    Ok(0)
}
