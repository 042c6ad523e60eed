//! Each layer of the engine uses only those below it, and no parts of `solve/` use each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const FROM_THE_BOTTOM: [&str; 6] = ["model", "frontier", "kernels", "index", "solve", "planner"];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn no_layer_uses_one_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (height, layer) in FROM_THE_BOTTOM.into_iter().enumerate() {
        for file in files(&source.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                // The crate's root has every public item, so a path through it would hide a use. But the
                // model's macro can only be named there.
                let is_allowed = |path: &str| {
                    path.to_lowercase().starts_with("message")
                        || FROM_THE_BOTTOM[..=height].iter().any(|layer| path.starts_with(layer))
                };
                let is_fine = line.split("crate::").skip(1).all(is_allowed);
                assert!(is_fine && !line.contains("super::super"), "{}: {line}", file.display());
            }
        }
    }
}

/// The first name of each path that follows `prefix` in some code, and of each in a `{list}` there.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_name = |path: &'a str| {
        path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    };
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(first_name).filter(|name| !name.is_empty()).collect()
}

fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let before_tests = text.split("mod in_tests").next().unwrap();
    before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// Checks the files and folders in a folder, which has this path in the crate, and then each of those.
fn assert_no_circle(folder: &Path, path: &str) {
    let parts = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let name = |part: &Path| part.file_stem().unwrap().to_str().unwrap().to_owned();
    let names = BTreeSet::from_iter(parts.iter().map(|part| name(part)));
    let mut uses = BTreeMap::new();
    // The folder's own file uses all its parts, so none may use what that defines or exports.
    for part in parts.iter().filter(|part| name(part) != "mod") {
        let mut used = BTreeSet::new();
        for file in if part.is_dir() { files(part) } else { vec![part.clone()] } {
            let code = code(&file);
            used.extend(names_after(&code, path).into_iter().map(String::from));
            if file == *part || file == part.join("mod.rs") {
                used.extend(names_after(&code, "super::").into_iter().map(String::from));
            }
        }
        assert!(used.is_subset(&names), "{} uses its folder's own file", part.display());
        used.remove(&name(part));
        uses.insert(name(part), used);
        if part.is_dir() {
            assert_no_circle(part, &format!("{path}{}::", name(part)));
        }
    }
    while let Some(lowest) =
        uses.keys().find(|&part| uses[part].iter().all(|it| !uses.contains_key(it)))
    {
        uses.remove(&lowest.clone());
    }
    assert!(uses.is_empty(), "a circle in {}: {uses:?}", folder.display());
}

#[test]
fn no_parts_of_solve_form_a_circle() {
    let solve = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solve");
    assert_no_circle(&solve, "crate::solve::");
    // A method would let a part call one above it with no import to show for it.
    for file in files(&solve).into_iter().filter(|file| !file.ends_with("problem.rs")) {
        let code = code(&file);
        let extends_problem = code.contains("impl Problem") || code.contains("impl<'a> Problem");
        assert!(!extends_problem, "{}", file.display());
    }
}
