use serde_json::json;

use crate::Desk;

/// Small maps on which pathfinders tend to go wrong. `/` ends a row.
#[test]
fn known_traps() {
    let found = |cost: f64| json!({ "status": "found", "cost": cost });
    let none = |reason: &str| json!({ "status": "no_route", "reason": reason });
    let timer = "--capacity 6 --reserve 1";
    for (trap, map, flags, expected) in [
        ("a detour that doubles back", "S.....G/###+###", timer, found(8.0)),
        ("exactly the reserve left", "S....G", timer, found(5.0)),
        (
            "a station one step too far",
            "S.....+G",
            timer,
            json!({ "reason": "budget", "min_capacity": 7 }),
        ),
        ("straight through a slow cell", "S2.G/....", "", found(4.0)),
        (
            "the nearer goal named last",
            "S..../.#.../..G../...../....G",
            "--to 4,4 --to 2,2",
            found(4.0),
        ),
        (
            "costs below 1",
            "1,1,1,1/0.1,0.1,0.1,0.1",
            "--format csv --from 0,0 --to 0,3",
            found(1.4),
        ),
        ("already there", "...", "--from 0,1 --to 0,1", found(0.0)),
        ("already there, in a wall", ".#.", "--from 0,1 --to 0,1", none("start_blocked")),
        (
            "a tie for nearest",
            ".../.#./.9S",
            "--to 1,1 --nearest",
            json!({ "status": "partial", "reason": "goal_blocked", "cost": 1, "path": [[2, 2], [1, 2]] }),
        ),
        ("a refill at once", "S+...G", "--capacity 4 --initial 1", found(5.0)),
        ("a stop not worth its time", "S.+.G", "--capacity 4 --refill-time 10", found(4.0)),
        ("one stop rather than two", "S.++.+G", "--capacity 3 --refill-time 5", found(11.0)),
        (
            "the slower way drains less",
            "S....G/...###",
            "--capacity 1 --drain-map drains.csv",
            found(7.0),
        ),
        (
            "decimals that just fit",
            "0.1,0.1,0.1,0.1",
            "--format csv --from 0,0 --to 0,3 --capacity 0.3",
            found(0.3),
        ),
        (
            "no squeezing between walls",
            "S#/#G",
            "--moves 8 --cut-corners one-side",
            none("walled_off"),
        ),
        ("slow cells burn the timer", "S4.G/.+..", "--capacity 4 --reserve 1", found(5.0)),
    ] {
        let desk = Desk::with(&[("drains.csv", "0,1,0,0,1,0\n0,0,0,0,0,0")]);
        let ran = desk.feed(&format!("route - --json {flags}"), &map.replace('/', "\n"));
        let answer = ran.json();
        assert_eq!(ran.code, i32::from(answer["status"] == "no_route"), "{trap}");
        for (key, value) in expected.as_object().unwrap() {
            assert!(
                answer[key] == *value
                    || (value.is_number() && answer[key].as_f64() == value.as_f64()),
                "{trap}: {answer}"
            );
        }
    }
}

#[test]
fn json_has_just_the_keys_that_apply() {
    let route = |map: &str, flags: &str| {
        Desk::with(&[]).feed(&format!("route - --json {flags}"), map).stdout
    };
    assert_eq!(
        route("S.+G", "--capacity 2"),
        "{\"status\":\"found\",\"cost\":3,\"path\":[[0,0],[0,1],[0,2],[0,3]],\"elapsed\":[0,1,2,3],\"left\":[2,1,0,1],\"refills\":[2],\"refilled\":[2]}\n"
    );
    assert_eq!(
        route("SG", ""),
        "{\"status\":\"found\",\"cost\":1,\"path\":[[0,0],[0,1]],\"elapsed\":[0,1]}\n"
    );
    assert_eq!(
        route("SG", "--capacity 5 --end-safe"),
        "{\"status\":\"no_route\",\"reason\":\"budget\"}\n"
    );
}

#[test]
fn world_units_apply_to_positions_costs_and_points() {
    let desk = Desk::with(&[(
        "r.ASC",
        "ncols 3\nnrows 1\nxllcorner -2\nyllcorner 1.5\ncellsize 0.5\n1 3 1",
    )]);
    let answer = desk.run("route r.ASC --from -1.5,1.5 --to -0.75,1.75 --json").exits(0).json();
    assert_eq!(
        (&answer["cost"], &answer["points"]),
        (&json!(1), &json!([[-1.25, 1.75], [-0.75, 1.75]]))
    );
    let answer = desk.run("route r.ASC --cells --from 0,1 --to 0,2 --json").json();
    assert_eq!((&answer["cost"], answer.get("points")), (&json!(2), None));
    desk.run("route r.ASC --from 0,1 --to 0,2").exits(2).says("-2 <= x < -0.5").says("--cells");
}

#[test]
fn flags_override_an_hdu_case() {
    let desk =
        Desk::with(&[("in", "2\n1 2\n2 3\n1 7\n2 1 1 1 1 1 3\n"), ("castle", "2 2\n.3\nX.")]);
    desk.run("route in --format hdu1072").exits(0).says("--case picks another");
    desk.run("route in --format hdu1072 --case 2").exits(1).says("needs capacity 7");
    desk.run("route in --format hdu1072 --case 2 --capacity none").exits(0).says("cost 6");
    desk.run("route in --format hdu1072 --case 2 --reserve 0").exits(0).says("0 left");
    desk.run("route in --format hdu1072 --case 3").exits(2).says("the file has 2");
    desk.run("route castle --format hdu1026 --capacity 4").exits(1).says("needs capacity 5");
}

#[test]
fn no_route_comes_with_what_would_fix_it() {
    let desk = Desk::with(&[("m", "#S...G+"), ("o.csv", "0,0\n0,1"), ("d", "S.\n.G")]);
    desk.run("route m --capacity 4 --initial 2").exits(1).says("the initial budget is the cause");
    desk.run("route d --capacity 1 --moves 8").exits(1).says("needs capacity 1.415");
    desk.run("route m --radius 1").exits(1).says("closed by --radius 1").says("--snap");
    desk.run("route m --radius 1 --snap 1").exits(0).says("moves the start from 0,1 to 0,2");
    desk.run("route m --capacity 9 --station 0,0").exits(0).says("passing over a station");
    desk.run("route m --station 0,2").exits(0).says("stations are ignored");
    desk.run("route o.csv --from 0,0 --to 1,0 --json")
        .exits(1)
        .says("--legend 0=1 --legend 1=wall");
    desk.run("route o.csv --from 0,0 --to 1,0 --legend 0=1 --legend 1=wall").exits(0);
}

/// Costs and drains that add up to 10 in each cell, so that no way is better than another in both.
fn opposed() -> Desk {
    let cost = |row: usize, col: usize| 5.0 + 4.0 * ((row * 61 + col * col) as f64).sin();
    let table = |value: &dyn Fn(f64) -> f64| {
        let line =
            |row| Vec::from_iter((0..60).map(|col| value(cost(row, col)).to_string())).join(",");
        Vec::from_iter((0..60).map(line)).join("\n")
    };
    let (costs, drains) = (table(&|cost| cost), table(&|cost| 10.0 - cost));
    Desk::with(&[("costs.csv", &costs), ("drains.csv", &drains), ("pairs.csv", "0,0,59,59\n")])
}

#[test]
fn a_gap_gives_a_bounded_route_where_the_memory_limit_stops_the_exact_one() {
    let (desk, rules) = (opposed(), "--drain-map drains.csv --capacity 590 --memory-limit 8");
    let route = format!("route costs.csv --from 0,0 --to 59,59 {rules}");
    desk.run(&route).exits(2).says("--memory-limit").says("--gap");
    desk.run(&format!("{route} --gap 0.01")).exits(0).says("none costs less than 5");

    let first = desk.run(&format!("{route} --deadline 0 --json")).exits(0).json();
    assert!(first["lower_bound"].as_f64().unwrap() <= first["cost"].as_f64().unwrap());
    let field = desk.run(&format!("field costs.csv --from 0,0 {rules} --deadline 0")).exits(0);
    assert!(!field.says("% of the costs are proven cheapest").stderr.contains("100%"));
    for flag in ["--max-cost 9", "--fewest-turns"] {
        desk.run(&format!("{route} --deadline 1 {flag}")).exits(2).says("cannot take --deadline");
    }
    let answer = desk.run(&format!("{route} --gap 0.01 --json")).exits(0).json();
    let (cost, bound) = (answer["cost"].as_f64().unwrap(), answer["lower_bound"].as_f64().unwrap());
    assert!(bound <= 590.001 && (589.999..=1.01 * bound).contains(&cost), "{cost} and {bound}");
    let batch = desk.run(&format!("batch costs.csv pairs.csv {rules} --gap 0.01")).exits(0).json();
    assert_eq!(batch, serde_json::json!({"status": "found", "cost": cost, "lower_bound": bound}));
}

#[test]
fn a_gap_of_zero_is_exact_and_a_wider_one_is_refused_where_costs_must_be() {
    let desk = Desk::with(&[("line.txt", "S.G"), ("pairs.csv", "0,0,0,2\n")]);
    let exact = desk.run("route line.txt --gap 0 --nearest --json").exits(0).json();
    assert_eq!(exact.get("lower_bound"), None);
    assert_eq!(desk.run("route line.txt --gap 0.5 --json").exits(0).json()["lower_bound"], 2);
    desk.run("route line.txt --gap 0.1 --nearest").exits(0);
    desk.run("batch line.txt pairs.csv --gap 0.1 --verify").exits(2).says("--verify").says("--gap");
    desk.run("route line.txt --gap -1").exits(2).says("0 or more");
}

#[test]
fn a_max_cost_bounds_routes_and_batches() {
    let desk = Desk::with(&[("m", "S.+.G#."), ("q.csv", "0,0,0,2\n0,0,0,4\n")]);
    let budget = "--capacity 2 --refill-time 1";
    assert_eq!(desk.run(&format!("route m {budget} --max-cost 5 --json")).json()["cost"], 5);
    for flags in [format!("{budget} --max-cost 4.9"), "--to 0,6 --max-cost 99".into()] {
        let ran = desk.run(&format!("route m {flags} --json")).exits(1);
        assert_eq!(ran.stdout, "{\"status\":\"no_route\",\"reason\":\"max_cost\"}\n");
        desk.run(&format!("route m {flags}")).exits(1).says("no goal is within --max-cost");
    }
    let partial = desk.run("route m --max-cost 3 --nearest --json").exits(0).json();
    assert_eq!((&partial["cost"], &partial["reason"]), (&3.into(), &"max_cost".into()));
    let lines = desk.run("batch m q.csv --max-cost 3").exits(0).stdout;
    assert_eq!(lines, "{\"status\":\"found\",\"cost\":2}\n{\"status\":\"no_route\"}\n");
}
