//! Stress runs against real programs, each with one typical mistake.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ignatius_judge::stress::{Ending, Failure, Program, Progress, Stress};
use ignatius_judge::{Outcome, PROBLEMS};

fn learner() -> &'static Path {
    static BUILT: OnceLock<&Path> = OnceLock::new();
    BUILT.get_or_init(|| {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/learner.rs");
        let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/learner.exe");
        let built = std::process::Command::new("rustc")
            .args(["--edition=2024", "-O", source, "-o", program])
            .status();
        assert!(built.unwrap().success());
        Path::new(program)
    })
}

/// With the command's default settings.
fn stress(name: &str, command: &[OsString]) -> Option<Failure> {
    let problem = PROBLEMS.into_iter().find(|problem| problem.name == name).unwrap();
    // A hang need not be waited for so long.
    let hangs = command.iter().any(|word| word == "hangs-with-no-route");
    let program = Program { command, folder: None, interrupted: &AtomicBool::new(false) };
    let failure = Stress {
        problem,
        program,
        seed: 1,
        rounds: problem.usual_rounds(),
        time_limit: Duration::from_secs_f64(if hangs { 0.5 } else { problem.seconds }),
    }
    .run(|_| {})
    .unwrap()?;
    assert_eq!(problem.validate(problem.input(&failure.mazes).as_bytes()), Ok(failure.mazes.len()));
    Some(failure)
}

fn stress_learner(problem: &str, mistake: &str) -> Option<Failure> {
    stress(problem, &[learner().into(), problem.into(), mistake.into()])
}

#[test]
fn right_solutions_pass() {
    for problem in PROBLEMS {
        assert!(stress_learner(problem.name, "none").is_none(), "{}", problem.name);
    }
}

#[test]
fn wrong_solutions_are_caught_on_nearly_the_smallest_input() {
    for (problem, mistake, how, cases, most_cells) in [
        ("hdu1072", "visits-once", "wrong", 1, 14),
        ("hdu1072", "zero-is-alive", "wrong", 1, 8),
        ("hdu1072", "one-is-dead", "wrong", 1, 6),
        ("hdu1072", "refills-at-zero", "wrong", 1, 12),
        ("hdu1072", "keeps-state", "wrong", 2, 4),
        ("hdu1072", "array-one-row-short", "crash", 1, 8),
        ("hdu1072", "hangs-with-no-route", "hang", 1, 3),
        ("hdu1072", "never-stops-printing", "flood", 1, 2),
        ("p2802", "visits-once", "wrong", 1, 18),
        ("hdu1242", "first-start", "wrong", 1, 4),
        ("poj2312", "plain-queue", "wrong", 1, 6),
        ("hdu1026", "fewest-steps", "wrong", 1, 4),
        ("hdu1026", "spares-the-last-monster", "wrong", 1, 4),
        ("hdu1026", "only-down-and-right", "wrong", 1, 15),
        ("hdu1026", "no-finish-without-route", "wrong", 1, 4),
        ("hdu1026", "array-one-row-short", "crash", 1, 200),
        ("hdu2102", "stands-on-teleporters", "wrong", 1, 8),
        ("hdu1728", "visits-once", "wrong", 1, 16),
        ("hdu1429", "any-key-opens", "wrong", 1, 6),
        ("uva11624", "tie-is-safe", "wrong", 1, 9),
    ] {
        let Failure { mazes, run, verdict, needs_earlier_case } =
            stress_learner(problem, mistake).expect(mistake);
        let seen = match run.ending {
            Ending::Exited(status) if !status.success() => "crash",
            Ending::Exited(_) if verdict.outcome != Outcome::Accepted => "wrong",
            Ending::Exited(_) => "nothing",
            // On a slow machine, the time runs out before the output's limit does.
            Ending::TimedOut if run.output.is_empty() => "hang",
            Ending::Stalled => "stall",
            Ending::TimedOut | Ending::Flooded => "flood",
        };
        let cells: usize = mazes.iter().map(|maze| maze.symbols.len()).sum();
        assert_eq!((seen, mazes.len()), (how, cases), "{mistake}");
        assert_eq!(needs_earlier_case, mistake == "keeps-state");
        assert!(cells <= most_cells, "{mistake} needs {cells} cells");
    }
}

/// Some of these need the largest maze, which would take long to shrink.
#[test]
fn each_trap_of_the_newer_problems_is_found() {
    for (name, mistakes) in [
        ("p2802", &["visits-once", "zero-is-alive", "one-is-dead", "array-one-row-short"][..]),
        ("hdu1242", &["first-start", "last-start", "plain-queue", "loses-last-row", "short-time"]),
        (
            "poj2312",
            &["plain-queue", "crosses-rivers", "loses-last-row", "short-time", "answers-zeros"],
        ),
        ("hdu2102", &["lands-in-walls", "walks-over", "too-strict", "teleports-slowly"]),
        ("hdu1728", &["forgets-heading", "x-is-the-row", "first-step-turns", "must-move"]),
        ("hdu1429", &["visits-once", "in-time-at-t", "adds-keys", "nine-keys"]),
        ("uva11624", &["one-fire", "unreached-burns", "must-move", "short-time"]),
    ] {
        let problem = PROBLEMS.into_iter().find(|problem| problem.name == name).unwrap();
        for (mistake, seed) in mistakes.iter().flat_map(|mistake| [(mistake, 1), (mistake, 2)]) {
            let (command, found) =
                ([learner().into(), name.into(), mistake.into()], AtomicBool::new(false));
            let program = Program { command: &command, folder: None, interrupted: &found };
            let (rounds, time_limit) =
                (problem.usual_rounds(), Duration::from_secs_f64(problem.seconds));
            let stopped = Stress { problem, program, seed, rounds, time_limit }.run(|progress| {
                found.store(matches!(progress, Progress::Shrinking(_)), Ordering::Relaxed);
            });
            assert!(found.into_inner() && !matches!(stopped, Ok(None)), "{name} {mistake}");
        }
    }
}

#[cfg(unix)]
#[test]
fn children_end_with_a_program_that_never_reads() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("outlived");
    let script = format!("(sleep 1; touch '{}') & exit 0", trace.display());
    assert!(stress("hdu1026", &["sh".into(), "-c".into(), script.into()]).is_some());
    std::thread::sleep(Duration::from_millis(1500));
    assert!(!trace.exists());
}

/// Runs a shell script, in which `$0` is a right solution and `$1` a file that is not there yet.
#[cfg(unix)]
fn stress_script(script: &str, seconds: f64) -> (Option<Failure>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let command = [
        "sh".into(),
        "-c".into(),
        script.into(),
        learner().into(),
        folder.path().join("mark").into(),
    ];
    let program = Program { command: &command, folder: None, interrupted: &AtomicBool::new(false) };
    let (time_limit, mut told) = (Duration::from_secs_f64(seconds), Vec::new());
    let stress = Stress { problem: PROBLEMS[0], program, seed: 1, rounds: 2, time_limit };
    (stress.run(|progress| told.push(format!("{progress:?}"))).unwrap(), told)
}

#[cfg(unix)]
#[test]
fn a_right_program_is_not_blamed_for_one_bad_run() {
    for mishap in ["sleep 1", "exit 1", "while :; do :; done"] {
        let script = format!("[ -e $1 ] || {{ : > $1; {mishap}; }}; $0 hdu1072 none");
        let (failure, told) = stress_script(&script, 0.5);
        assert!(failure.is_none() && told[1].starts_with("Passed"), "{mishap}: {told:?}");
        assert!(mishap == "sleep 1" || told[0] == "Unrepeated");
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_is_slow_only_on_many_cases_is_not_blamed() {
    let script = "cat > $1; [ $(head -n 1 $1) -gt 2 ] && while :; do :; done; $0 hdu1072 none < $1";
    let (failure, told) = stress_script(script, 0.1);
    assert!(failure.is_none() && told.contains(&"Slow".into()), "{told:?}");
}

#[cfg(unix)]
#[test]
fn a_program_that_sleeps_for_ever_is_stopped() {
    let failure = stress_script("exec sleep 1000", 0.02).0.unwrap();
    assert_eq!((failure.run.ending, failure.mazes.len()), (Ending::Stalled, 1));
}
