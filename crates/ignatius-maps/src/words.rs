//! Lines of a user's text, and that text in a message.

use std::path::Path;

/// Like `str::lines`, except that a lone carriage return ends a line too.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest);
        Some(line)
    })
}

/// The user's text for a message: short, in quotes, and with no control character left raw.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from("`");
    for symbol in text.chars().take(100) {
        if matches!(symbol, '"' | '\'' | '\\') {
            shown.push(symbol);
        } else {
            shown.extend(symbol.escape_debug());
        }
    }
    shown + if text.chars().nth(100).is_some() { "...`" } else { "`" }
}

pub(crate) fn file_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// Whether a command takes this path for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name as a word of a command.
pub(crate) fn in_a_shell(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.chars().all(|symbol| symbol.is_alphanumeric() || "._-/:".contains(symbol)) {
        return name.into();
    }
    format!("'{}'", name.replace('\'', r"'\''"))
}
