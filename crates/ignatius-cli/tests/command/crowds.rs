use crate::Desk;

#[test]
fn within_reaches_for_a_closed_goal() {
    let desk = Desk::with(&[("m", "S...##"), ("ends.csv", "0,0\n"), ("walls.csv", "0,4\n0,5\n")]);
    let ran = desk.run("route m --to 0,5 --within 3 --json").exits(0);
    assert_eq!((&ran.json()["cost"], &*ran.stderr), (&2.into(), ""));
    desk.run("route m --to 0,5 --within 1").exits(1).says("no open cell is near enough");
    assert_eq!(desk.run("field m --to 0,5 --within 3").stdout, "2,1,0,0,inf,inf\n");
    let ran = desk.run("matrix m ends.csv walls.csv --within 2");
    assert_eq!((&*ran.stdout, &*ran.stderr), ("2,3\n", ""));
    desk.run("field m --within 2").exits(0).says("--within changes nothing");
}

#[test]
fn avoided_cells_are_walls_unless_under_the_start() {
    let desk = Desk::with(&[("m", "S.G\n..."), ("pairs.csv", "0,0,0,2\n0,1,0,2\n")]);
    assert_eq!(desk.run("route m --avoid 0,0 --avoid 0,1 --json").json()["cost"], 4);
    assert_eq!(desk.run("route m --avoid 0,2 --snap 1 --json").json()["cost"], 1);
    desk.run("route m --avoid 0,2").exits(1).says("the goal at 0,2 is closed by --avoid");
    desk.run("route m --avoid 0,1 --avoid 1,1").exits(1).says("walls and avoided cells cut");
    desk.run("route m --avoid 2,0").exits(2).says("--avoid");
    desk.feed("batch m - --avoid 0,0 --snap 1", "0,0,0,0\n").says("\"cost\":0");
    desk.run("batch m pairs.csv --avoid 0,1").says("\"cost\":4").says("\"cost\":1");
}
