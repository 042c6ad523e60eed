use crate::Desk;

#[test]
fn each_command_is_in_a_group() {
    let desk = Desk::with(&[]);
    let help = desk.run("--help").exits(0).says("Maps and rasters:\n  route ").stdout;
    let script = desk.run("completions fish").stdout;
    let names = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let names = Vec::from_iter(names.filter_map(|line| line.split('"').nth(3)));
    assert!(names.contains(&"stress"), "{script}");
    for name in names {
        assert!(help.contains(&format!("\n  {name} ")), "{name} is not in {help}");
    }
}

#[test]
fn the_short_help_has_only_the_common_flags() {
    let desk = Desk::with(&[]);
    for command in ["route", "batch", "matrix", "field", "reach"] {
        let short = desk.run(&format!("{command} -h")).says("--capacity").says("--help").stdout;
        assert!(!short.contains("--inflation-decay") && short.lines().count() < 70, "{short}");
        desk.run(&format!("{command} --help")).says("--inflation-decay");
    }
}
