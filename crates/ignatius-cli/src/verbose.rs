//! The engine's log, on standard error.

use std::io::Write;

use log::{LevelFilter, Log, Metadata, Record};

struct ToStderr;

impl Log for ToStderr {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target() == "ignatius"
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            _ = writeln!(std::io::stderr().lock(), "{}", record.args());
        }
    }

    fn flush(&self) {}
}

pub fn turn_on() {
    if log::set_logger(&ToStderr).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
}
