use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use ignatius_judge::Problem;
use ignatius_maps::internal::open;

use crate::failure::Outcome;
use crate::flags;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ignatius solve hdu1072 input.txt
  ignatius gen hdu1026 --cases 3 | ignatius solve hdu1026")]
pub struct Args {
    /// The problem
    #[arg(value_parser = flags::problem())]
    problem: &'static Problem,
    /// The judge's input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(Args { problem, file }: Args) -> Outcome {
    let pending = RefCell::new(Pending { answers: Vec::new(), written: Ok(()) });
    let mut cases = problem.cases(Prompt { input: open(&file)?, pending: &pending });
    let mut solve_all = || {
        while let Some(maze) = cases.read()? {
            problem.answer(maze, &mut pending.borrow_mut().answers)?;
        }
        Ok(0)
    };
    let solved = solve_all().map_err(|error: ignatius_maps::Error| error.in_file(&file));
    drop(cases);
    let mut pending = pending.into_inner();
    pending.print();
    pending.written?;
    Ok(solved?)
}

/// Answers not yet printed, and how printing has gone.
struct Pending {
    answers: Vec<u8>,
    written: io::Result<()>,
}

impl Pending {
    fn print(&mut self) {
        if self.written.is_ok() {
            let mut stdout = io::stdout().lock();
            self.written = stdout.write_all(&self.answers).and_then(|()| stdout.flush());
        }
        self.answers.clear();
    }
}

/// Prints the answers before each wait for input. A pasted case is then answered at once, and a
/// file of many cases still takes few writes.
struct Prompt<'a> {
    input: Box<dyn Read>,
    pending: &'a RefCell<Pending>,
}

impl Read for Prompt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut pending = self.pending.borrow_mut();
        pending.print();
        // With nobody left to answer, the input may as well end.
        if pending.written.is_ok() { self.input.read(buffer) } else { Ok(0) }
    }
}
