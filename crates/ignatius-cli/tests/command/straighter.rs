//! Long steps, and the rules of turns.

use serde_json::json;

use crate::Desk;

const FIELD: &str = "S......\n.......\n.......\n......G\n";

#[test]
fn long_steps_are_worded_and_drawn() {
    let desk = Desk::with(&[("field.txt", FIELD)]);
    let route = desk.run("route field.txt --moves 16 --json").json();
    assert_eq!(route["path"], json!([[0, 0], [1, 2], [2, 4], [3, 6]]));
    let shown = desk.run("route field.txt --moves 16").stdout;
    assert!(shown.contains("(1 down, 2 right) x 3  3,6"), "{shown}");
    assert!(shown.contains("\n. - ↘ . . . .\n") && shown.contains("- long step"), "{shown}");
    let round = desk.run("route field.txt --moves 32 --wrap cols --to 3,5").stdout;
    assert!(round.contains("(3 down, 2 left) over the edge"), "{round}");
}

#[test]
fn a_turn_counts_with_the_step_after_it_but_not_at_a_via() {
    let desk = Desk::with(&[("corner.txt", "S.\n#G\n")]);
    let elapsed = |flags: &str| {
        desk.run(&format!("route corner.txt --json {flags}")).json()["elapsed"].clone()
    };
    assert_eq!(elapsed("--turn-cost 5"), json!([0, 1, 7]));
    assert_eq!(elapsed("--turn-cost 5 --via 0,1"), json!([0, 1, 2]));
    assert_eq!(desk.run("field corner.txt --turn-cost 5").stdout, "0,1\ninf,7\n");
    let barred = desk.run("route corner.txt --max-turn 45").stdout;
    assert!(barred.contains("a wider --max-turn would get through"), "{barred}");
}

#[test]
fn no_route_says_when_only_the_slope_table_bars_the_way() {
    // A plane that rises by 0.3 a column. A diagonal climbs it at 0.21, and a knight's move at 0.13.
    let heights = "0,0.3,0.6\n".repeat(5);
    let desk = Desk::with(&[
        ("plane.txt", &"...\n".repeat(5)),
        ("walled.txt", &".#.\n".repeat(5)),
        ("heights.csv", &heights),
        ("grade.csv", "-0.15,1\n0.15,1\n"),
    ]);
    let trip = "--elevation heights.csv --slope-cost grade.csv --from 0,0 --to 4,2";
    let shown = desk.run(&format!("route plane.txt {trip} --moves 8")).stdout;
    assert!(shown.contains("only the slope table, which allows -0.15 to 0.15, bars"), "{shown}");
    assert!(shown.contains("so --moves 16 would get through"), "{shown}");
    assert_eq!(desk.run(&format!("route plane.txt {trip} --json")).json()["too_steep"], true);
    assert_eq!(desk.run(&format!("route plane.txt {trip} --moves 16")).code, 0);
    let walled = desk.run(&format!("route walled.txt {trip} --json")).json();
    assert_eq!(walled, json!({ "status": "no_route", "reason": "walled_off" }));
}

#[test]
fn each_refused_mix_names_both_parts() {
    let desk = Desk::with(&[("field.txt", FIELD)]);
    for rule in ["--turn-cost 1", "--max-turn 45"] {
        for other in ["--capacity 9", "--fewest-turns", "--waypoints", "--hex odd-r"] {
            let ran = desk.run(&format!("route field.txt {rule} {other}"));
            let [one, other] = [rule, other].map(|flag| flag.split(' ').next().unwrap());
            assert_eq!(ran.says(one).says(other).code, 2);
        }
    }
    desk.run("route field.txt --max-turn 181").says("from 0 to 180");
}
