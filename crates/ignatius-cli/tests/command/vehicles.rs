//! Speeds, powers, stops, regained charge, and starts below the reserve.

use serde_json::json;

use crate::Desk;

const ROS: &str =
    "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 1\nfree_thresh: 0\n";

fn desk() -> Desk {
    Desk::with(&[
        ("aisle.txt", "S...+...G\n"),
        ("hill.txt", "S...G\n"),
        ("heights.csv", "0,2,0,-2,-1\n"),
        ("picks.csv", "name,row,col,time,drain\na,0,2,30,\nb,0,6,,0.5\n"),
        ("floor.pgm", "P2 5 1 255 255 255 255 255 0\n"),
        ("floor.yaml", &format!("image: floor.pgm\nmode: trinary\n{ROS}")),
        ("limits.pgm", "P2 4 1 255 0 50 100 255\n"),
        ("limits.yaml", &format!("image: limits.pgm\nmode: raw\n{ROS}")),
    ])
}

#[test]
fn a_speed_makes_costs_seconds_and_a_power_makes_the_budget_watt_hours() {
    let desk = desk();
    for speed in ["2", "2m/s", "7.2km/h", "7.2KM/H"] {
        assert_eq!(desk.run(&format!("route aisle.txt --speed {speed} --json")).json()["cost"], 4);
    }
    let words = "route aisle.txt --speed 0.5 --power 900 --capacity 3 --charge-power 360";
    let route = desk.run(&format!("{words} --json")).json();
    assert_eq!((&route["cost"], &route["refilled"]), (&json!(26), &json!([1])));
    desk.run(words).says("time (s)  left (Wh)").says("refill +1 Wh").says("cost 26 s");
    desk.run("route aisle.txt --speed 0.001").says("time (h)").says("2.222 h");
}

#[test]
fn a_legend_gives_speeds_on_the_level_and_roads_that_ignore_slopes() {
    let desk = desk();
    desk.write("flat.csv", "0,0,0,0,0\n");
    let cost = |flags: &str| {
        desk.run(&format!("route hill.txt --json {flags}")).json()["cost"].as_f64().unwrap()
    };
    assert_eq!(cost("--legend .=speed:4 --speed 2"), 1.25);
    assert!((cost("--speed 2 --elevation flat.csv") - 2.0).abs() < 1e-12);
    let road = "--legend .=level --legend S=start,level --legend G=goal,level";
    assert!(
        (cost(&format!("--speed 2 --elevation heights.csv --max-slope 0.1 {road}")) - 2.0).abs()
            < 1e-12
    );
    desk.run("route hill.txt --elevation heights.csv --max-slope 0.1")
        .exits(1)
        .says("steeper than --max-slope");
}

#[test]
fn the_clock_leaves_out_inflation_and_follows_a_speed_mask() {
    let words = "route floor.yaml --from 0.5,0.5 --to 3.5,0.5 --speed 1 --speed-mask limits.yaml \
                 --inflation-radius 1 --inflation-decay 0 --power 3600 --capacity 10 --json";
    let route = desk().run(words).json();
    assert_eq!(route["elapsed"], json!([0, 2, 3, 6]));
    assert_eq!(route["clock"], json!([0, 2, 3, 4]));
    assert_eq!(route["left"], json!([10, 8, 7, 6]));
}

#[test]
fn a_stop_takes_time_and_charge() {
    let desk = desk();
    let words = "route aisle.txt --vias picks.csv --via-time 10 --power 360 --capacity 5";
    let route = desk.run(&format!("{words} --json")).json();
    assert_eq!(route["elapsed"], json!([0, 1, 2, 33, 34, 35, 36, 47, 48]));
    assert_eq!(route["left"], json!([5, 4.9, 4.8, 1.7, 1.6, 4.9, 4.8, 4.2, 4.1]));
    desk.run(words).says("via 1 (30 s, -3 Wh)");
    let repeated = desk.run("route aisle.txt --via 0,8 --via 0,8 --via-time 1 --json").json();
    assert_eq!((&repeated["cost"], &repeated["vias"]), (&json!(10), &json!([8, 8])));
}

#[test]
fn a_descent_gives_charge_back_up_to_the_capacity() {
    let words = "route hill.txt --elevation heights.csv --slope-cost none --drain distance \
                 --climb-drain 3 --descent-gain 3 --json --capacity";
    let desk = desk();
    assert_eq!(desk.run(&format!("{words} 7")).json()["left"], json!([7, 0, 5, 7, 3]));
    // The whole way drains only 1, but the summit comes first.
    assert_eq!(desk.run(&format!("{words} 6")).json()["min_capacity"], 7);
}

#[test]
fn a_start_below_the_reserve_goes_to_a_station_first() {
    let desk = desk();
    let words = "route aisle.txt --from 0,2 --to 0,1 --capacity 9 --reserve 3 --initial";
    let route = desk.run(&format!("{words} 2 --json")).json();
    assert_eq!(route["left"], json!([2, 1, 0, 8, 7, 6]));
    desk.run(&format!("{words} 1")).exits(1).says("below the reserve, and reaches no station");
}

#[test]
fn many_vias_need_a_deadline() {
    let picks = String::from_iter((0..40).map(|pick| format!("0,{}\n", pick * 7 % 40)));
    let desk = Desk::with(&[("row.txt", &format!("S{}G", ".".repeat(39))), ("picks.csv", &picks)]);
    let words = "route row.txt --vias picks.csv --any-order --json";
    desk.run(words).exits(2).says("500 with a deadline");
    let route = desk.run(&format!("{words} --deadline 0")).json();
    assert!(route["lower_bound"].as_f64() <= Some(40.0) && route["cost"] == 40, "{route}");
    desk.run(&format!("{words} --deadline 0 --capacity 5")).exits(2).says("no legal order");
}

#[test]
fn bad_input_names_its_cause() {
    let desk = desk();
    desk.write("late.csv", "row,col,time\n0,1,noon\n");
    let hills = "hill.txt --elevation heights.csv --capacity 9 --climb-drain 1";
    for (words, cause) in [
        ("aisle.txt --speed 0", "above 0"),
        ("aisle.txt --speed 3knots", "no known unit"),
        ("aisle.txt --legend .=speed:0", "above 0"),
        ("floor.yaml --cells --speed 1m/s", "--cells"),
        ("floor.yaml --power 5 --capacity 9", "add --speed"),
        ("aisle.txt --capacity 9 --power 5 --drain cost", "--drain"),
        ("aisle.txt --capacity 9 --charge-power 5 --refill-rate 1", "--refill-rate"),
        ("aisle.txt --max-slope 1", "--elevation"),
        ("aisle.txt --vias late.csv", "late.csv:2"),
        (&format!("{hills} --descent-gain 2"), "at most --climb-drain"),
        (&format!("{hills} --descent-gain 1 --refill-rate 1"), "--refill-rate"),
        (&format!("{hills} --descent-gain 1 --via 0,1 --any-order"), "--any-order"),
        (&format!("{hills} --descent-gain 1 --reserve 2 --initial 1"), "reserve"),
    ] {
        desk.run(&format!("route {words}")).exits(2).says(cause);
    }
}

#[test]
fn an_itinerary_names_its_picks_and_its_docks() {
    let desk = Desk::with(&[
        ("aisle.txt", "S.......G\n#########\n"),
        ("picks.csv", "name,row,col,time\nbolts,0,2,1\n,0,3,\n"),
        ("docks.csv", "name,row,col\nunused,1,8\neast dock,1,5\n"),
    ]);
    let ran =
        desk.run("route aisle.txt --vias picks.csv --stations docks.csv --snap 1 --capacity 7");
    let ran = ran.exits(0).says("  bolts, via 1 (1, -1)\n").says("  via 2\n");
    ran.says("  east dock, refill +6\n");
}
