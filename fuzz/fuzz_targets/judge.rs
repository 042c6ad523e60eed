//! The same bytes as a judge's input, and as somebody's output.
#![no_main]

use ignatius_judge::{Outcome, PROBLEMS};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let samples: [&str; PROBLEMS.len()] = [
        "1 1 2 2 3",
        "2 2 .1 X. 1 2 .X",
        "1 2 2 3",
        "1 3 rxa",
        "1 3 YBT 0 0",
        "1 1 2 5 S# .P",
        "1 1 2 .. 1 1 1 2 1",
        "1 4 9 @aA^",
        "1 1 3 J.F",
    ];
    for (problem, sample) in PROBLEMS.into_iter().zip(samples) {
        problem.check(&problem.read(sample.as_bytes()).unwrap(), bytes).unwrap();

        let (valid, mazes) = (problem.validate(bytes).is_ok(), problem.read(bytes));
        assert!(mazes.is_ok() || !valid);
        let (mazes, mut answers) = (mazes.unwrap_or_default(), Vec::new());
        mazes.iter().for_each(|maze| problem.answer(maze, &mut answers).unwrap());
        assert_eq!(problem.check(&mazes, &answers[..]).unwrap().outcome, Outcome::Accepted);
    }
});
