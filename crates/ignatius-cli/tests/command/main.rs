//! The command, run as a user runs it.

mod areas;
mod crowds;
mod files;
mod help;
mod judge;
mod misreads;
mod pairs;
mod pictures;
mod places;
mod rasters;
mod refusals;
mod routes;
mod shapes;
mod straighter;
mod tiled;
mod trips;
mod vehicles;
mod worlds;

use serde_json::Value;

/// A folder to work in.
struct Desk(tempfile::TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, words: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ignatius"));
        command.current_dir(self.0.path()).args(words.split_whitespace()).env("LANGUAGE", "en");
        command
    }

    fn run(&self, words: &str) -> Ran {
        self.feed(words, "")
    }

    fn feed(&self, words: &str, input: &str) -> Ran {
        let output =
            assert_cmd::Command::from_std(self.command(words)).write_stdin(input).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in {}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
