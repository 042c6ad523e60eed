//! Starts, goals and stations on closed cells.

use crate::Desk;

const HEADER: &str = "ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n";

#[test]
fn each_closed_end_is_named_also_among_open_ones() {
    let starts = String::from_iter((0..9).map(|col| format!("0,{col}\n")));
    let desk = Desk::with(&[("m", ".########+G"), ("starts.csv", &starts)]);
    for words in ["field m", "route m", "reach m --capacity 3"] {
        let ran = desk.run(&format!("{words} --from-file starts.csv"));
        let named = |col: &usize| ran.stderr.contains(&format!(" 0,{col}"));
        assert_eq!(Vec::from_iter((0..9).filter(named)), Vec::from_iter(1..9), "{}", ran.stderr);
    }
    desk.run("route m --from 0,9 --to 0,8 --to 0,10").exits(0).says("the goal at 0,8 is on a wall");
}

#[test]
fn snapping_measures_from_the_point_that_was_given() {
    let desk = Desk::with(&[("m.asc", &format!("{HEADER}1 1 -9999 1 1"))]);
    let route = |words: &str| desk.run(&format!("route m.asc --from 4.5,.5 --json {words}"));
    assert_eq!(route("--to 2.8,.5 --snap 0.7").says("from 2.8,0.5 to 3.5,0.5").json()["cost"], 1);
    assert_eq!(route("--to 2.2,.5 --snap 1.5").exits(1).json()["reason"], "walled_off");
    route("--to 4.5,.5 --via 3.5,.5 --capacity 1 --station 2.8,.5 --snap 0.7").exits(0);
    route("--to 4.5,.5 --via 3.5,.5 --capacity 1 --station 2.2,.5 --snap 0.7").exits(1);
}

#[test]
fn snapping_does_not_cross_a_wall_that_the_cell_is_not_on() {
    let desk = Desk::with(&[("m", "#S#...G")]);
    assert_eq!(desk.run("route m --radius 1 --snap 3 --json").json()["reason"], "start_blocked");
    assert_eq!(desk.run("route m --radius 1 --snap 3 --from 0,2 --json").json()["cost"], 2);
}

#[test]
fn a_wall_that_may_not_look_like_one_is_explained() {
    let desk = Desk::with(&[
        ("lake.map", "type octile\nheight 1\nwidth 3\nmap\n.W.\n"),
        ("m.asc", &format!("{HEADER}1 1 1 1 1")),
        ("burnt.asc", &format!("{HEADER}-9999 -9999 1 -9999 -9999")),
    ]);
    desk.run("route lake.map --from 0,1 --to 0,2").exits(1).says("water").says("--legend W=1");
    desk.run("route lake.map --from 0,0 --to 0,2").exits(1).says("--legend W=1 would get through");
    desk.run("field m.asc --from .5,.5 --keepout burnt.asc").says("burnt.asc has no-data there");
    desk.run("field m.asc --from .5,.5 --elevation burnt.asc").says("has no height");
}
