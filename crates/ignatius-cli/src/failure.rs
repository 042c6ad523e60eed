//! Why a command could not do its job, and how that is told.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use ignatius::Message;
use ignatius::memory::OutOfMemory;
use ignatius_judge::PROBLEMS;

use crate::language::words;
use crate::output::{printable, say_styled};

/// A command's exit code, or its failure.
pub type Outcome = Result<u8, Failure>;

pub enum Failure {
    /// What the parser of flags says, ready to show.
    Usage(String),
    /// A file that was read.
    Input(ignatius_maps::Error),
    /// Standard output.
    Output(io::Error),
    Other(String),
}

impl Failure {
    /// Clap repeats the `words` as they are, among its own colours.
    pub fn usage(mut error: clap::Error, words: &[OsString]) -> Self {
        // These are the libraries' words, for which clap would suggest `--station` and nothing.
        for (guess, flag) in [("--start", "--from"), ("--goal", "--to")] {
            if error.get(ContextKind::InvalidArg) == Some(&ContextValue::String(guess.into())) {
                error.insert(ContextKind::SuggestedArg, ContextValue::String(flag.into()));
                error.remove(ContextKind::Suggested);
                error.remove(ContextKind::Usage);
            }
        }
        // For the second number of `--from 10 -5`, clap would suggest `-- -5`.
        if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg)
            && error.kind() == ErrorKind::UnknownArgument
            && word.parse::<f64>().is_ok()
        {
            let tip = "a position is one word with a comma, such as 10,-5";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        // Problems with names that are alike have nothing else in common.
        let is_a_problem = |kind| {
            PROBLEMS.iter().any(|it| error.get(kind) == Some(&ContextValue::String(it.name.into())))
        };
        let (gives_one, suggests_one) =
            (is_a_problem(ContextKind::InvalidValue), is_a_problem(ContextKind::SuggestedValue));
        if suggests_one {
            error.remove(ContextKind::SuggestedValue);
        }
        if gives_one
            && error
                .get(ContextKind::InvalidArg)
                .is_some_and(|flag| flag.to_string().starts_with("--format"))
        {
            return "this problem's maze is no map, since its keys open its doors; `ignatius solve` answers it".into();
        }
        let is_plain = |word: &str| printable(word) == word;
        Self::Usage(if words.iter().all(|word| is_plain(&word.to_string_lossy())) {
            error.render().ansi().to_string()
        } else {
            error.render().to_string().lines().map(|line| printable(line) + "\n").collect()
        })
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::Other(format!("cannot write {}: {error}", path.display()))
    }

    /// Tells the user. False for a closed pipe, which only means that the reader has had enough.
    pub fn report(&self) -> bool {
        let (message, excerpt) = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return false,
            Self::Usage(usage) => {
                say_styled(usage.trim_end());
                return true;
            }
            Self::Output(error) => (format!("cannot write the output: {error}"), None),
            Self::Input(error) => (words(error.message()), error.excerpt()),
            Self::Other(message) => (message.clone(), None),
        };
        let mut report = Group::with_title(Level::ERROR.primary_title(printable(&message)));
        if let Some(excerpt) =
            excerpt.filter(|excerpt| excerpt.before.len() + excerpt.after.len() > 0)
        {
            let line =
                [&excerpt.before, &excerpt.after].map(|part| printable(&part.replace('\t', " ")));
            let place = AnnotationKind::Primary.span(line[0].len()..line[0].len());
            report = report
                .element(Snippet::source(line.concat()).line_start(excerpt.line).annotation(place));
        }
        say_styled(Renderer::styled().render(&[report]));
        true
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<ignatius_maps::Error> for Failure {
    fn from(error: ignatius_maps::Error) -> Self {
        Self::Input(error)
    }
}

impl From<ignatius::Error> for Failure {
    fn from(error: ignatius::Error) -> Self {
        Self::Other(error.message().to_string())
    }
}

impl From<OutOfMemory> for Failure {
    fn from(error: OutOfMemory) -> Self {
        ignatius::Error::from(error).into()
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Other(words(message))
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::Other(message.into())
    }
}
