use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::Desk;

const TWO_CASES: &str = "2\n1 3\n2 1 3\n1 3\n2 0 3\n";

#[test]
fn solve_goes_past_the_judges_limits() {
    let desk = Desk::with(&[]);
    assert_eq!(
        desk.feed("solve hdu1072", "2 1 10 3 1 1 2 1 3 1 1 1 1  1 2 2 1").exits(0).stdout,
        "2\n-1\n"
    );
    let answers = desk.feed("solve hdu1026", "1 1\n5\n1 2\n9 0\n1 2\nx.\n").exits(0).stdout;
    let way = "seconds to reach the target position, let me show you the way.";
    assert_eq!(
        answers,
        format!(
            "It takes 0 {way}\nFINISH\nIt takes 1 {way}\n1s:(0,0)->(0,1)\nFINISH\nGod please help our poor hero.\nFINISH\n"
        )
    );
}

#[test]
fn solve_answers_the_cases_before_a_bad_one() {
    for (input, cause) in [
        ("2\n1 2\n2 3\n1 2\n2 7\n", "<stdin>:5:3: case 2: `7` is no cell"),
        ("2\n1 2\n2 3\n", "promises 2 cases"),
        ("1\n1 2\n2 3\n1\n", ":4:1: there is more"),
    ] {
        assert_eq!(Desk::with(&[]).feed("solve hdu1072", input).exits(2).says(cause).stdout, "1\n");
    }
}

#[test]
fn a_pasted_case_is_answered_at_once() {
    let desk = Desk::with(&[]);
    let mut child =
        desk.command("solve hdu1072").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (case, answer) in [("2\n1 3\n2 1 3\n\n", "2"), ("1 2\n2 3\n", "1")] {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn check_follows_testlib() {
    let desk = Desk::with(&[
        ("in", TWO_CASES),
        ("right", "2\n-1\n"),
        ("wrong", "2\n2\n"),
        ("cut", "2\n"),
        ("odd", "<b>é"),
        ("empty", ""),
    ]);
    for (files, code) in [
        ("in right", 0),
        ("in right right", 0),
        ("in right empty", 0),
        ("in wrong right", 1),
        ("in cut", 2),
        ("in missing", 2),
        ("in right wrong", 3),
        ("right right", 3),
        ("in", 3),
        ("in right right report extra", 3),
        ("in right right --testset tests", 0),
    ] {
        desk.run(&format!("check hdu1072 {files}")).exits(code);
    }
    desk.run("check hdu1072 in wrong right report").exits(1);
    assert_eq!(
        desk.read("report"),
        "case 2, line 2: the output says 2, but the right answer is -1: no route gets out in time\n"
    );
    desk.run("check hdu1072 in odd right report -appes").exits(2);
    assert!(desk.read("report").ends_with("\"presentation-error\">case 1, line 1: expected a time or -1, but found `&#60;b&#62;&#233;`</result>\n"));
}

#[test]
fn check_and_validate_follow_kattis() {
    let desk = Desk::with(&[("in", TWO_CASES), ("right", "2\n-1\n"), ("wrong", "1\n")]);
    desk.feed("check --kattis hdu1072 in right ./ float_tolerance 1e-6 -x", "2\n-1\n").exits(42);
    desk.feed("check --kattis hdu1072 in right .", "2\n").exits(43);
    assert!(desk.read("judgemessage.txt").starts_with("case 2, line 2: the output ends"));
    desk.feed("check --kattis hdu1072 in wrong .", "2\n-1\n").exits(3);
    desk.run("validate hdu1072 in").exits(0);
    desk.run("validate hdu1026 in").exits(1);
    desk.feed("validate --kattis hdu1072", TWO_CASES).exits(42);
    desk.feed("validate --kattis hdu1072", "1\n").exits(43);
}

#[test]
fn generated_input_is_valid() {
    let desk = Desk::with(&[]);
    for problem in ["hdu1072", "hdu1026"] {
        let input = desk.run(&format!("gen {problem} --seed 9 --cases 13")).exits(0).stdout;
        desk.feed(&format!("validate {problem}"), &input).exits(0).says("13 cases");
        assert_ne!(desk.run(&format!("gen {problem} --seed 8 --cases 13")).stdout, input);
    }
    desk.run("gen hdu1026 --kind detour").exits(2).says("monster-on-target");
}

#[test]
fn stress_passes_a_right_program_and_saves_what_breaks_a_wrong_one() {
    let desk = Desk::with(&[]);
    let stress = |flags: &str, solved: &str| {
        let mut command = desk.command(&format!("stress hdu1072 --seed 4 {flags} --"));
        assert_cmd::Command::from_std({
            command.args([env!("CARGO_BIN_EXE_ignatius"), "solve", solved]);
            command
        })
        .assert()
    };
    stress("--rounds 2", "hdu1072")
        .code(0)
        .stdout("Passed all 200 cases in 2 files, with --seed 4.\n");
    stress("--save failing", "hdu1026").code(1);
    desk.run("validate hdu1072 failing").exits(0).says("1 case");
    desk.run("stress hdu1072 -- ./missing").exits(2).says("cannot run ./missing");
}

#[test]
fn a_chinese_locale_has_chinese_verdicts_after_the_words_that_judges_parse() {
    let desk = Desk::with(&[("in", TWO_CASES), ("wrong", "2\n2\n"), ("cut", "1\n1 3\n2 1")]);
    for (words, said) in [
        (
            "check hdu1072 in wrong",
            "wrong answer 第 2 组，第 2 行：输出是 2，而正确答案是 -1：没有路线能及时到达\n",
        ),
        (
            "validate hdu1072 cut",
            "invalid: 第 3 行第 4 列：第 1 组：应有 1 x 3 个格子，但读到 2 个就结束了\n",
        ),
    ] {
        let output = desk.command(words).env("LANGUAGE", "zh_CN").output().unwrap();
        assert_eq!(
            (output.status.code(), str::from_utf8(&output.stderr).unwrap()),
            (Some(1), said)
        );
    }
}

#[test]
fn an_unknown_problem_gets_the_list_and_no_guess() {
    let ran =
        Desk::with(&[]).run("solve hdu1249").exits(2).says("hdu1072, hdu1026").says("uva11624");
    assert_eq!(ran.stderr.matches("hdu1242").count(), 1);
}

#[test]
fn route_shows_the_newer_problems_whose_mazes_are_maps() {
    let desk = Desk::with(&[]);
    for (format, input, cost) in [
        ("hdu2102", "1\n1 3 9\nS#*\n*.P\n", 2.0),
        ("hdu1728", "1\n2 3\n.*.\n...\n2 1 1 3 1\n", 24.0),
        ("uva11624", "1\n3 4\n####\nFJ..\n####\n", 3.0),
    ] {
        assert_eq!(
            desk.feed(&format!("route - --format {format} --json"), input).json()["cost"],
            cost
        );
    }
    desk.run("route - --format hdu1429").exits(2).says("is no map");
}
