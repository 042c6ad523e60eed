//! Vias, refill rates and matrices.

use serde_json::json;

use crate::Desk;

fn desk() -> Desk {
    Desk::with(&[
        ("detour.txt", "S.....G\n###+###\n"),
        ("rooms.txt", "S..#.\n..G#.\n"),
        ("line.txt", &format!("S{}\n", ".".repeat(20))),
        ("picks.csv", "name,col,row\nfar,6,0\nnear,1,0\n"),
        ("none.csv", "row,col\n"),
    ])
}

#[test]
fn vias_of_flags_come_before_those_of_a_file() {
    let route = desk().run("route detour.txt --vias picks.csv --via 0,2 --json").exits(0).json();
    assert_eq!((&route["cost"], &route["vias"]), (&json!(16), &json!([2, 6, 11])));
    let route = desk().run("route detour.txt --vias picks.csv --any-order --json").json();
    assert_eq!((&route["cost"], &route["vias"]), (&json!(6), &json!([6, 1])));
    assert_eq!(desk().run("route detour.txt --json").json().get("vias"), None);
}

#[test]
fn a_rate_takes_just_enough_and_every_view_shows_it() {
    let (desk, trip) = (desk(), "route detour.txt --capacity 9 --vias picks.csv --refill-rate 2");
    let route = desk.run(&format!("{trip} --json --draw trip.svg")).exits(0).json();
    assert_eq!((&route["cost"], &route["refilled"]), (&json!(25.5), &json!([3, 8])));
    let picture = desk.read("trip.svg");
    assert!([">+3<", ">+8<", ">via<", ">2<"].iter().all(|text| picture.contains(text)));
    desk.run(trip).says("0  refill +8").says("5  near, via 2").says("S>V2").says("@ refill +3 +8");
    let full = desk.run("route detour.txt --capacity 5 --json").json();
    assert_eq!(full["refilled"], json!([4]));
}

#[test]
fn no_route_names_the_stop() {
    let desk = desk();
    desk.run("route rooms.txt --via 0,1 --via 0,3").exits(1).says("via 2 at 0,3 is on a wall");
    desk.run("route rooms.txt --via 0,3 --snap 1").exits(0).says("moves the via from 0,3 to 0,2");
    desk.run("route rooms.txt --via 0,4 --via 0,1").exits(1).says("cut via 1 (0,4) off");
    let short = "route detour.txt --capacity 4 --via 0,6 --via 0,0";
    desk.run(short).exits(1).says("on the way to via 2 (0,0); it needs capacity 8");
    let why = json!({"status": "no_route", "reason": "budget", "min_capacity": 8, "via_index": 1});
    assert_eq!(desk.run(&format!("{short} --json")).json(), why);
    desk.run("route detour.txt --capacity 4 --via 0,6 --to 0,0").says("but not on to the goal");
}

#[test]
fn bad_trips_are_refused_with_their_cause() {
    let desk = desk();
    let vias = |count: usize| String::from_iter((1..=count).map(|col| format!(" --via 0,{col}")));
    desk.run(&format!("route line.txt --to 0,0 --any-order{} --via 0,1", vias(12))).exits(0);
    for (words, cause) in [
        (&*format!("line.txt --to 0,0 --any-order{}", vias(13)), "up to 12 vias"),
        ("detour.txt --via 9,9", "--via 9,9 is outside the map"),
        ("rooms.txt --vias picks.csv", "picks.csv:2"),
        ("detour.txt --capacity 5 --refill-rate 0", "above 0"),
        ("detour.txt --refill-rate 1", "--refill-rate needs a budget"),
        ("detour.txt --via 0,1 --nearest", "'--via <R,C>' cannot be used with '--nearest'"),
    ] {
        desk.run(&format!("route {words}")).exits(2).says(cause);
    }
    desk.write("picks.svg", "0,1\n");
    desk.run("route detour.txt --vias picks.svg --draw picks.svg").exits(2).says("would destroy");
    desk.run("route detour.txt --any-order").exits(0).says("--any-order changes nothing");
}

#[test]
fn a_matrix_has_a_row_for_each_point() {
    let desk = desk();
    assert_eq!(desk.run("matrix detour.txt picks.csv").exits(0).stdout, "0,5\n5,0\n");
    let ran = desk.feed("matrix detour.txt picks.csv - --capacity 4", "0,0\n1,0\n1,3\n").exits(0);
    assert_eq!(ran.says("the target at 1,0 is on a wall").stdout, "8,inf,4\n1,inf,3\n");
    assert_eq!(desk.run("matrix detour.txt picks.csv --max-cost 4").stdout, "0,inf\ninf,0\n");
    desk.run("matrix detour.txt none.csv").exits(2).says("none.csv has none");
    desk.write("all.csv", String::from_iter((0..=20).map(|col| format!("0,{col}\n"))));
    let [one, two] = [1, 2].map(|n| desk.run(&format!("matrix line.txt all.csv --threads {n}")));
    assert_eq!((one.stdout.lines().count(), &one.stdout), (21, &two.stdout));
}

#[test]
fn verbose_names_the_searches_and_changes_no_output() {
    let words = "route detour.txt --via 0,5 --capacity 5 --refill-rate 2 --json";
    let (quiet, verbose) = (desk().run(words), desk().run(&format!("{words} --verbose")));
    assert_eq!((&quiet.stdout, &*quiet.stderr), (&verbose.stdout, ""));
    verbose.says("a route took").says("search over stops, with measured bounds, once: ");
    desk().run("field detour.txt --verbose").says("a field took").says("A*, once: ");
}
