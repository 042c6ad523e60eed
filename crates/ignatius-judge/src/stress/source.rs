//! Building a source file as a judge does: optimised, with `ONLINE_JUDGE` defined, and in a folder
//! of its own.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ignatius::{Message, message};
use ignatius_maps::internal::decode;
use tempfile::TempDir;

/// The flags to try in turn. These judges are old, and their solutions use `gets`, globals named `end` or `next`, and
/// functions whose headers came with others then.
const CPP_DIALECTS: [&str; 3] = [
    "",
    "-std=gnu++11 -fpermissive -include cstdio -include cstring -include cstdlib",
    "-std=gnu++98 -fpermissive -include cstdio -include cstring -include cstdlib",
];
const C_DIALECTS: [&str; 2] =
    ["", "-std=gnu99 -Wno-error=implicit-function-declaration -Wno-error=implicit-int"];

/// A program that was built. Its folder goes when this is dropped.
pub struct Build {
    /// What runs it.
    pub command: Vec<OsString>,
    /// Where it runs, so that the files that it opens are nobody's.
    pub folder: TempDir,
    /// What the compiler warned of.
    pub warnings: String,
    /// Whether today's compiler refused it, and an old dialect took it.
    pub is_old: bool,
    /// The class that has `main`, if a judge would not find it by that name.
    pub odd_class: Option<String>,
}

/// Why there is no program.
pub enum BuildError {
    /// The compiler's words.
    Refused(String),
    /// Anything else, in a sentence.
    Other(Message),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Other(message!("cannot build it: {error}", error = error.to_string()))
    }
}

impl Build {
    /// The extension tells the language.
    pub fn new(source: &Path) -> Result<Self, BuildError> {
        let extension = source.extension().unwrap_or_default().to_ascii_lowercase();
        let build: fn(&Path, TempDir) -> _ = match extension.to_str() {
            Some("cpp" | "cc" | "cxx") => |source, folder| native(source, folder, "CXX", "c++"),
            Some("c") => |source, folder| native(source, folder, "CC", "c"),
            Some("java") => java,
            Some("py") => python,
            _ => {
                return Err(BuildError::Other("this is no source file: give a .cpp, .cc, .c, .java or .py file, or a command after --".into()));
            }
        };
        File::open(source).map_err(|error| {
            BuildError::Other(message!("cannot read it: {error}", error = error.to_string()))
        })?;
        build(source, tempfile::tempdir()?)
    }
}

/// `variable` may name another compiler than GCC.
fn native(
    source: &Path,
    folder: TempDir,
    variable: &str,
    language: &str,
) -> Result<Build, BuildError> {
    let (usual, dialects) =
        if language == "c" { ("gcc", &C_DIALECTS[..]) } else { ("g++", &CPP_DIALECTS[..]) };
    let compiler = std::env::var(variable).unwrap_or_default();
    let program = folder.path().join("solution.exe");
    let build = |dialect: &str| {
        let mut words = compiler.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or(usual));
        command.args(words).args(dialect.split_whitespace());
        command.args(["-O2", "-DONLINE_JUDGE", "-Wreturn-type", "-Wno-unused-result"]);
        // Joined to `.`, no name can pass for a flag.
        command.args(["-x", language]).arg(Path::new(".").join(source));
        compile(command.arg("-o").arg(&program).arg("-lm"))
    };
    // If none builds it, today's compiler has the clearest words.
    let today = build(dialects[0]);
    let is_old = today.is_err();
    let warnings =
        today.or_else(|error| dialects[1..].iter().find_map(|old| build(old).ok()).ok_or(error))?;
    Ok(Build { command: vec![program.into()], folder, warnings, is_old, odd_class: None })
}

fn python(source: &Path, folder: TempDir) -> Result<Build, BuildError> {
    let interpreter = if cfg!(windows) { "python" } else { "python3" };
    let source = std::path::absolute(source)?;
    let mut command = Command::new(interpreter);
    command.env("PYTHONPYCACHEPREFIX", folder.path()).current_dir(&folder);
    let warnings = compile(command.args(["-m", "py_compile"]).arg(&source))?;
    let command = vec![interpreter.into(), "-B".into(), source.into()];
    Ok(Build { command, folder, warnings, is_old: false, odd_class: None })
}

fn java(source: &Path, folder: TempDir) -> Result<Build, BuildError> {
    // A public class must be in a file of its name, whatever the learner called the file.
    let text = io::read_to_string(decode(File::open(source)?))?;
    let copy = format!("{}.java", public_class(&text).unwrap_or("Main"));
    fs::write(folder.path().join(&copy), &text)?;
    let mut command = Command::new("javac");
    let warnings =
        compile(command.current_dir(&folder).args(["-encoding", "UTF-8", "-d", ".", &copy]))?;

    let mut classes = classes_with_main(folder.path(), "")?;
    classes
        .sort_by_key(|class| (class != "Main", !copy.starts_with(class.as_str()), class.clone()));
    let class = classes.into_iter().next();
    let class = class.ok_or(BuildError::Other("no class has a `main(String[] args)`".into()))?;
    let words =
        ["java", "-DONLINE_JUDGE=true", "-Xss64m", "-XX:TieredStopAtLevel=1", "-cp", ".", &class];
    let command = words.map(OsString::from).into();
    Ok(Build {
        command,
        folder,
        warnings,
        is_old: false,
        odd_class: (class != "Main").then_some(class),
    })
}

/// The first public class that is in no braces and no comment.
fn public_class(text: &str) -> Option<&str> {
    let (mut depth, mut is_public, mut rest) = (0_isize, false, text);
    let is_name = |symbol: char| symbol.is_alphanumeric() || "_$".contains(symbol);
    let mut last = "";
    while let Some(symbol) = rest.chars().next() {
        let past = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let length = match symbol {
            '/' if rest.starts_with("//") => past("\n"),
            '/' if rest.starts_with("/*") => past("*/"),
            '"' => past("\""),
            '\'' => past("'"),
            _ if is_name(symbol) => rest.find(|symbol| !is_name(symbol)).unwrap_or(rest.len()),
            _ => symbol.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        match token {
            "{" => (depth, is_public) = (depth + 1, false),
            "}" => depth -= 1,
            "public" => is_public = depth == 0,
            _ if is_public && last == "class" && is_name(symbol) => return Some(token),
            _ => {}
        }
        (last, rest) = (if is_name(symbol) { token } else { last }, after);
    }
    None
}

/// A class file spells out the names and types of its methods.
fn classes_with_main(folder: &Path, package: &str) -> io::Result<Vec<String>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path: PathBuf = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            classes.extend(classes_with_main(&path, &format!("{name}."))?);
        } else if path.extension() == Some(OsStr::new("class")) {
            let bytes = fs::read(&path)?;
            let has = |part: &[u8]| memchr::memmem::find(&bytes, part).is_some();
            if has(b"\x00\x04main") && has(b"([Ljava/lang/String;)V") {
                classes.push(name);
            }
        }
    }
    Ok(classes)
}

/// Returns the compiler's warnings.
fn compile(command: &mut Command) -> Result<String, BuildError> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        let (compiler, error) = (command.get_program().display().to_string(), error.to_string());
        BuildError::Other(message!(
            "cannot run {compiler}: {error}; install it, and put it on the PATH",
            compiler,
            error
        ))
    })?;
    let words = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(words) } else { Err(BuildError::Refused(words)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_public_class_is_found_among_comments_and_other_classes() {
        for (text, class) in [
            ("import a.b;\npublic final class 回家{}", Some("回家")),
            ("// public class A\n/* public class B */ public class\nC {}", Some("C")),
            ("class A { public class B {} char c = '{'; } public class D {}", Some("D")),
            ("class Main { public static class Inner {} }", None),
        ] {
            assert_eq!(super::public_class(text), class, "{text}");
        }
    }
}
