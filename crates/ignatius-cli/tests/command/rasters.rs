//! Degrees, heights, one-way cells, second rasters, and files that lie on the map.

use serde_json::{Value, json};

use crate::Desk;

const STRIP: &str = "ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value 255\n";
const DEGREES: &str =
    "ncols 4\nnrows 3\nxllcorner 10\nyllcorner 60\ncellsize 0.001\n1 1 1 1\n1 1 1 1\n1 1 1 1\n";
const ALONG: &str = "route strip.asc --from .5,.5 --to 4.5,.5";

fn strip(values: &str) -> String {
    format!("{STRIP}{values}\n")
}

fn elsewhere(values: &str) -> String {
    strip(values).replace("xllcorner 0", "xllcorner 5000")
}

#[test]
fn a_second_raster_must_line_up_and_cover_the_open_cells() {
    let desk = Desk::with(&[
        ("strip.asc", &strip("1 1 1 1 1")),
        ("holed", &strip("1 1 255 1 1")),
        ("far", &elsewhere("1 1 1 1 1")),
        ("far.asc", &elsewhere("1 1 1 1 1")),
        ("short.csv", "1,1\n"),
    ]);
    let drained = |file| desk.run(&format!("{ALONG} --capacity 1000 --drain-map {file}"));
    drained("holed").exits(2).says("row 0, column 2 is open, but has no drain");
    drained("far").exits(2).says("far: the drain map").says("does not line up");
    desk.run(&format!("{ALONG} --keepout far.asc")).exits(2).says("does not line up");
    desk.run(&format!("{ALONG} --elevation far")).exits(2).says("does not line up");
    desk.run(&format!("{ALONG} --elevation short.csv"))
        .exits(2)
        .says("1 x 2, but the map is 1 x 5");
}

#[test]
fn degrees_are_never_guessed_and_are_measured_in_metres() {
    let desk = Desk::with(&[("map.asc", DEGREES)]);
    let words =
        "route map.asc --from 10.0005,60.0005 --to 10.0035,60.0005 --to 10.0005,60.0025 --json";
    desk.run(words).exits(2).says("--coordinates planar").says("--coordinates degrees");
    assert_eq!(desk.run(&format!("{words} --coordinates planar")).stderr, "");
    let route = desk.run(&format!("{words} --coordinates degrees")).json();
    assert!((route["cost"].as_f64().unwrap() - 167.397).abs() < 1e-3, "{route}");
    for flag in ["--radius 5", "--diagonal 1.5", "--inflation-radius 5"] {
        desk.run(&format!("{words} --coordinates degrees {flag}")).exits(2).says("degrees");
    }
    desk.write("map.prj", "PROJCS[\"local\"]");
    assert_eq!(desk.run(words).stderr, "");
    desk.write("map.prj", "GEOGCS[\"WGS 84\"]");
    assert_eq!(desk.run(words).json(), route);
    desk.run("field map.asc --from 10.0005,60.0005 --out field.asc").exits(0);
    assert_eq!(desk.read("field.prj"), desk.read("map.prj"));
}

#[test]
fn a_map_can_be_its_own_heights() {
    let desk = Desk::with(&[
        ("strip.asc", &strip("-2 -1 0 1 2")),
        ("slopes.csv", "slope,factor\n0,1\n2,5\n"),
    ]);
    let cost = |flags: &str| {
        desk.run(&format!("{ALONG} --elevation strip.asc --json {flags}")).json()["cost"].clone()
    };
    assert_eq!((cost("--slope-cost none"), cost("--slope-cost slopes.csv")), (json!(4), json!(12)));
    let walked = cost("").as_f64().unwrap();
    assert!((walked / (4.0 * 0.6 * (3.5_f64 * 1.05).exp()) - 1.0).abs() < 1e-12);
    let down =
        "route strip.asc --to .5,.5 --from 4.5,.5 --elevation strip.asc --slope-cost slopes.csv";
    desk.run(down).exits(1).says("only the slope table");
    desk.run(&format!("{ALONG} --slope-cost none")).exits(2).says("--elevation");
    desk.run(&format!("{ALONG} --elevation strip.asc --cells")).exits(2).says("--cells");
}

#[test]
fn a_copy_of_the_heights_as_the_map_is_refused() {
    let (heights, level) = (strip("5 1 2 3 4"), strip("1 1 1 1 1"));
    let desk = Desk::with(&[("a.asc", &heights), ("b.asc", &heights), ("level.asc", &level)]);
    let field = |map: &str, elevation: &str| {
        desk.run(&format!("field {map} --from 4.5,.5 --elevation {elevation}"))
    };
    field("a.asc", "b.asc").exits(2).says("count as its costs too").says("--legend other=own");
    field("a.asc", "b.asc --legend other=own").exits(0);
    for (map, elevation) in [("a.asc", "a.asc"), ("level.asc", "a.asc"), ("level.asc", "level.asc")]
    {
        assert_eq!(field(map, elevation).exits(0).stderr, "", "{map} {elevation}");
    }
}

#[test]
fn words_may_follow_a_rasters_data() {
    let desk = Desk::with(&[("strip.asc", &strip("1 1 1 1 1\nMade by a survey, 2024"))]);
    assert_eq!(desk.run(&format!("{ALONG} --json")).json()["cost"], 4);
}

#[test]
fn arrows_are_followed() {
    let desk = Desk::with(&[("map.txt", "S<G\n...\n")]);
    assert_eq!(desk.run("route map.txt --legend <=one-way:left --json").json()["cost"], 4);
    assert_eq!(desk.run("field map.txt --legend <=one-way:left --to 0,0").stdout, "0,1,2\n1,2,3\n");
}

#[test]
fn an_allocation_counts_closed_starts_too() {
    let desk = Desk::with(&[("map.txt", "#....#.\n")]);
    let words = "field map.txt --allocation --from 0,0 --from 0,4 --from 0,1";
    assert_eq!(desk.run(words).stdout, "-1,2,2,1,1,-1,-1\n");
    desk.run(&format!("{words} --capacity 9")).exits(2).says("--allocation").says("budget");
}

#[test]
fn a_route_is_written_as_geojson() {
    let desk = Desk::with(&[("map.txt", "S+G#.\n")]);
    let features = |flags: &str, code| {
        desk.run(&format!("route map.txt --out a.geojson {flags}")).exits(code);
        serde_json::from_str::<Value>(&desk.read("a.geojson")).unwrap()["features"].clone()
    };
    let refilled = features("--capacity 1", 0);
    assert_eq!(refilled[0]["geometry"]["coordinates"], json!([[0, 0], [1, 0], [2, 0]]));
    assert_eq!(refilled[1]["geometry"], json!({"type": "Point", "coordinates": [1, 0]}));
    assert_eq!(features("--to 0,0", 0)[0]["geometry"]["coordinates"], json!([[0, 0], [0, 0]]));
    let straight = &features("--waypoints", 0)[1];
    assert_eq!(straight["properties"]["kind"], "waypoints");
    assert_eq!(straight["geometry"]["coordinates"], json!([[0, 0], [2, 0]]));
    assert_eq!(features("--to 0,4", 1), json!([]));
    assert_eq!(refilled[0]["properties"]["status"], "found");
    assert_eq!(features("--to 0,4 --nearest", 0)[0]["properties"]["status"], "partial");
    desk.run("route map.txt --out a.tif").exits(2).says(".geojson");
    desk.run("field map.txt --out a.geojson").exits(2).says(".tif");
}

#[test]
fn no_layer_is_overwritten() {
    let desk = Desk::with(&[("strip.asc", &strip("1 1 1 1 1")), ("heights.csv", "1,2,3,4,5\n")]);
    for out in ["strip.asc", "./heights.csv"] {
        desk.run(&format!("field strip.asc --from .5,.5 --elevation heights.csv --out {out}"))
            .exits(2);
    }
    assert_eq!(
        (desk.read("strip.asc"), desk.read("heights.csv")),
        (strip("1 1 1 1 1"), "1,2,3,4,5\n".into())
    );
}
