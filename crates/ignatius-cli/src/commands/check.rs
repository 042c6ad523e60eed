use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use ignatius::{Message, message};
use ignatius_judge::{Maze, Outcome as Verdict, Problem};
use ignatius_maps::internal::Destination;
use ignatius_maps::internal::{decode, open};

use crate::failure::{Failure, Outcome};
use crate::language::words;
use crate::output::say;
use crate::{flags, inputs};

pub const NOT_THE_CONTESTANTS_FAULT: u8 = 3;

#[derive(clap::Args)]
#[command(override_usage = "ignatius check <PROBLEM> <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]
       ignatius check --kattis <PROBLEM> <INPUT> <ANSWER> <FEEDBACK_DIR> [IGNORED]... < OUTPUT")]
#[command(
    after_help = "Exit codes are testlib's: 0 accepted, 1 wrong answer, 2 unreadable, cut or surplus output, \
3 bad usage, input or answer. With --kattis they are 42 accepted, 43 not, and 3.

Example:
  ./solution < input.txt | ignatius check hdu1026 input.txt -"
)]
pub struct Args {
    /// Follow the conventions of Kattis and DOMjudge
    #[arg(long)]
    kattis: bool,
    /// The problem
    #[arg(value_parser = flags::problem())]
    problem: &'static Problem,
    /// The judge's input
    input: PathBuf,
    /// The other files, as the usage shows; - is standard input
    #[arg(required = true, allow_hyphen_values = true, value_name = "FILE")]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    files: Vec<PathBuf>,
    #[command(flatten)]
    polygon: flags::Polygon,
}

/// Where a judge wants the sentence.
enum Report {
    Nowhere,
    Plain(PathBuf),
    /// The XML of testlib's `-appes`.
    Xml(PathBuf),
}

pub fn run(Args { kattis, problem, input, mut files, .. }: Args) -> Outcome {
    // Among the files, Polygon's flags look like more of them.
    while let Some(flag) =
        files.iter().position(|word| word == Path::new("--testset") || word == Path::new("--group"))
    {
        files.drain(flag..files.len().min(flag + 2));
    }
    let (output, answer, report) = match (kattis, &files[..]) {
        (true, [answer, feedback, ..]) => {
            (Path::new("-"), Some(answer), Report::Plain(feedback.join("judgemessage.txt")))
        }
        (false, [output]) => (output.as_path(), None, Report::Nowhere),
        (false, [output, answer]) => (output.as_path(), Some(answer), Report::Nowhere),
        (false, [output, answer, report]) => {
            (output.as_path(), Some(answer), Report::Plain(report.clone()))
        }
        (false, [output, answer, report, flag])
            if flag.as_os_str().eq_ignore_ascii_case("-appes") =>
        {
            (output.as_path(), Some(answer), Report::Xml(report.clone()))
        }
        _ => return Err("the files do not fit either form of `ignatius check --help`".into()),
    };
    let read = [&input, output].into_iter().chain(answer.map(PathBuf::as_path));
    inputs::at_most_one_stdin(read.clone())?;
    if let Report::Plain(path) | Report::Xml(path) = &report {
        Destination::new(path, &Vec::from_iter(read.map(PathBuf::from)))?;
    }
    let judged =
        read_trusted(problem, &input, answer).and_then(|mazes| judge(problem, &mazes, output));
    let (code, [opening, outcome], sentence) = match judged {
        Ok((Verdict::Accepted, sentence)) => {
            (if kattis { 42 } else { 0 }, ["ok", "accepted"], sentence)
        }
        Ok((Verdict::WrongAnswer, sentence)) => {
            (if kattis { 43 } else { 1 }, ["wrong answer", "wrong-answer"], sentence)
        }
        Ok((Verdict::Malformed, sentence)) => {
            (if kattis { 43 } else { 2 }, ["wrong output format", "presentation-error"], sentence)
        }
        Err(sentence) => (NOT_THE_CONTESTANTS_FAULT, ["FAIL", "fail"], sentence),
    };
    // Hydro reads these words, and obeys a line that begins with `score(`. So the sentence is one
    // line, and never begins with the contestant's text.
    let sentence = words(sentence);
    say(format_args!("{opening} {sentence}"));
    let (path, text) = match report {
        Report::Nowhere => return Ok(code),
        Report::Plain(path) => (path, format!("{sentence}\n")),
        Report::Xml(path) => (
            path,
            format!(
                "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{}</result>\n",
                xml_text(&sentence)
            ),
        ),
    };
    std::fs::write(&path, text).map_err(|error| Failure::cannot_write(&path, &error))?;
    Ok(code)
}

/// Reads the input, and makes sure of the jury's own answer.
fn read_trusted(
    problem: &Problem,
    input: &Path,
    answer: Option<&PathBuf>,
) -> Result<Vec<Maze>, Message> {
    let mazes = open(input)
        .and_then(|bytes| problem.read(bytes))
        .map_err(|error| error.in_file(input).message())?;
    let Some(path) = answer.filter(|path| !path.as_os_str().is_empty()) else { return Ok(mazes) };
    let text = open(path).and_then(|bytes| Ok(io::read_to_string(decode(bytes))?));
    let text = text.map_err(|error| error.in_file(path).message())?;
    let verdict = problem.check(&mazes, text.as_bytes()).map_err(|error| error.message())?;
    if text.trim().is_empty() || verdict.outcome == Verdict::Accepted {
        Ok(mazes)
    } else {
        Err(message!(
            "the answer file {path} is itself wrong: {verdict}",
            path = path.display().to_string(),
            verdict = verdict.message()
        ))
    }
}

fn judge(problem: &Problem, mazes: &[Maze], output: &Path) -> Result<(Verdict, Message), Message> {
    match open(output) {
        Ok(bytes) => {
            let verdict = problem.check(mazes, bytes).map_err(|error| error.message())?;
            Ok((verdict.outcome, verdict.message()))
        }
        Err(error) => Ok((
            Verdict::Malformed,
            message!("there is no output: {error}", error = error.message()),
        )),
    }
}

/// Character references keep the text ASCII, and so right in the encoding that testlib declares.
fn xml_text(text: &str) -> String {
    let write = |symbol: char| match symbol {
        _ if symbol.is_control() => ".".into(),
        '&' | '<' | '>' | '"' | '\u{80}'.. => format!("&#{};", u32::from(symbol)),
        _ => symbol.to_string(),
    };
    text.chars().map(write).collect()
}
