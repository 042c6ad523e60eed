//! Links, floors, hexagons, seams and large units.

use serde_json::json;

use crate::Desk;

const ROOMS: &str = "S.#..\n..#.G\n";

fn house() -> Desk {
    Desk::with(&[
        ("ground.txt", "S..\n...\n"),
        ("upper.txt", ".+.G\n"),
        ("lift.csv", "from_row,from_col,to_row,to_col,cost,to_floor\n0,2,0,0,10,1\n"),
    ])
}

fn raster(cols: usize, corner: [f64; 2], side: f64) -> String {
    let [x, y] = corner;
    let row = "1 ".repeat(cols);
    format!("ncols {cols}\nnrows 1\nxllcorner {x}\nyllcorner {y}\ncellsize {side}\n{row}\n")
}

#[test]
fn a_file_of_links_reads_the_same_however_it_is_laid_out() {
    let expected = json!({
        "status": "found", "cost": 5.5, "path": [[0, 0], [0, 1], [0, 3], [1, 3], [1, 4]],
        "elapsed": [0, 1, 3.5, 4.5, 5.5], "links": [2],
    });
    for links in [
        "0,1,0,3,2.5\n",
        "0,3,0,1,2.5\n",
        "\u{feff}0;1;0;3;2,5\r\n",
        "from_row,from_col,to_row,to_col,seconds\n0,1,0,3,2.5\n",
        "name,Cost (s),To Col,To Row,From Col,From Row,One way\ndoor,2.5,3,0,1,0,TRUE\n",
        "from_row,from_col,to_row,to_col,cost,drain,one_way,from_floor\n0,1,0,3,2.5,,,\n",
        "from_row,from_col,to_row,to_col,cost,one_way\n0,3,0,1,0,1\n0,1,0,3,2.5,0\n",
    ] {
        let desk = Desk::with(&[("map.txt", "S.#.#\n..#.G\n"), ("links.csv", links)]);
        assert_eq!(desk.run("route map.txt --links links.csv --json").json(), expected, "{links}");
    }
}

#[test]
fn a_bad_link_is_refused_with_its_line_and_its_cause() {
    let header = "from_row,from_col,to_row,to_col,cost";
    for (links, place, cause) in [
        ("0,1,0,3,1\n0,1,0,9,1".into(), "2:5", "0,9 is outside the map"),
        ("0,1,0,3,-1".into(), "1:9", "cost must be a finite number, 0 or more, not `-1`"),
        ("0,1,0,3,inf".into(), "1:9", "cost must be a finite number"),
        ("0,1,0,3".into(), "1:1", "expected the 5 numbers from_row,from_col,to_row,to_col,cost"),
        ("0,1,0,3,1,1".into(), "1:1", "name them all in a header"),
        (format!("{header},drain\n0,1,0,3,1,-2"), "2:11", "drain must be"),
        (format!("{header},one_way\n0,1,0,3,1,2"), "2:11", "one_way must be 0 or 1"),
        (format!("{header},to_floor\n0,1,0,3,1,1"), "2:11", "floor 1 does not exist"),
        (
            "from_row,from_col,to_row,to_col,drain\n0,1,0,3,1".into(),
            "2:1",
            "no column is named cost",
        ),
        ("from_x,from_y,to_x,to_y,cost\n0,1,0,3,1".into(), "", "but this map takes from_row"),
    ] {
        let links: String = links;
        let desk = Desk::with(&[("map.txt", ROOMS), ("links.csv", &links)]);
        let ran = desk.run("route map.txt --links links.csv").exits(2);
        ran.says(&format!("links.csv:{place}")).says(cause);
    }
}

#[test]
fn a_link_drains_what_its_time_would_unless_it_says() {
    let desk = Desk::with(&[
        ("map.txt", "S#G"),
        ("usual.csv", "0,0,0,2,4\n"),
        ("own.csv", "from_row,from_col,to_row,to_col,cost,drain\n0,0,0,2,4,1\n"),
        ("drains.csv", "1,1,1\n"),
    ]);
    let left = |flags: &str| desk.run(&format!("route map.txt --capacity 9 --json {flags}")).json();
    assert_eq!(left("--links usual.csv")["left"][1], 5);
    assert_eq!(left("--links usual.csv --drain distance")["left"][1], 9);
    assert_eq!(left("--links usual.csv --drain-map drains.csv")["left"][1], 9);
    assert_eq!(left("--links own.csv")["left"][1], 8);
}

#[test]
fn a_link_with_a_closed_end_gets_a_warning_and_its_file_is_never_overwritten() {
    let desk = Desk::with(&[("map.txt", ROOMS), ("links.csv", "1,1,1,3,1\n0,1,0,2,1\n")]);
    let ran = desk.run("route map.txt --links links.csv").exits(0);
    ran.says("links.csv:2: this link cannot be taken, since its end at 0,2 is on a wall");
    desk.run("field map.txt --links links.csv --out links.csv").exits(2).says("destroy an input");
}

#[test]
fn a_route_over_floors_is_in_each_floors_own_frame() {
    let desk = house();
    let words = "route ground.txt --floor upper.txt --links lift.csv";
    let route = desk.run(&format!("{words} --capacity 13 --json")).json();
    assert_eq!(route["path"], json!([[0, 0], [0, 1], [0, 2], [0, 0], [0, 1], [0, 2], [0, 3]]));
    assert_eq!(route["floors"], json!([0, 0, 0, 1, 1, 1, 1]));
    assert_eq!([&route["links"], &route["refills"]], [&json!([3]), &json!([4])]);
    let shown = desk.run(words).says("link     0,0,1       12\n");
    shown.says("floor 0\nS>> %a\n. . .\nfloor 1\n>a> > G").says("6 steps, 1 link.");

    desk.write("a.asc", raster(2, [100.0, 50.0], 2.0));
    desk.write("b.asc", raster(3, [0.0, 0.0], 2.0));
    desk.write("up.csv", "from_x,from_y,to_x,to_y,to_floor,cost\n103,51,1,1,1,7\n");
    let words = "route a.asc --floor b.asc --links up.csv --from 101,51 --to 3,1,1 --json";
    assert_eq!(
        desk.run(words).json()["points"],
        json!([[101.0, 51.0], [103.0, 51.0], [1.0, 1.0], [3.0, 1.0]])
    );
}

#[test]
fn every_command_takes_floors() {
    let desk = house();
    let run = |command: &str, rest: &str| {
        desk.run(&format!("{command} ground.txt {rest} --floor upper.txt --links lift.csv"))
    };
    assert_eq!(run("field", "").stdout, "0,1,2\n1,2,3\n\n12,13,14,15\n");
    assert_eq!(
        run("field", "--allocation --to 1,0 --to 0,3,1").stdout,
        "0,0,0\n0,0,0\n\n1,1,1,1\n"
    );
    assert_eq!(run("reach", "--capacity 13").stdout, "2,2,2\n1,1,1\n\n2,2,2,2\n");
    for points in ["0,0,0\n0,3,1\n", "floor,name,col,row\n,hall,0,0\n1,ward,3,0\n"] {
        desk.write("points.csv", points);
        assert_eq!(run("matrix", "points.csv").stdout, "0,15\n15,0\n");
    }
    for queries in ["0,0,0,0,3,1\n", "to_floor,from_row,from_col,to_row,to_col\n1,0,0,0,3\n"] {
        desk.write("queries.csv", queries);
        assert_eq!(run("batch", "queries.csv --prepare").json()["cost"], 15);
    }
    run("route", "--draw picture.svg").exits(0);
    assert!(desk.read("picture.svg").contains(">floor 1</text>"));
}

#[test]
fn nothing_but_a_link_reaches_from_floor_to_floor() {
    let desk = Desk::with(&[("open.txt", "S..\n"), ("shut.txt", "###\n###\n..G\n")]);
    let run = |words: &str| desk.run(&format!("{words} open.txt --floor shut.txt"));
    assert!(run("field --radius 1.9").stdout.starts_with("0,1,2\n\n"));
    assert_eq!(run("route --to 0,0,1 --snap 2 --from 2,2,1 --json").json()["cost"], 2);
    run("route --nearest").exits(1).says("only --links join floors");
}

#[test]
fn bad_floors_are_refused() {
    let desk = house();
    desk.write("fine.asc", raster(2, [100.0, 50.0], 2.0));
    desk.write("coarse.asc", raster(2, [100.0, 50.0], 3.0));
    for (words, cause) in [
        (
            "ground.txt --floor upper.txt --to 0,0,2",
            "floor 2 does not exist: the floors are 0 to 1",
        ),
        ("ground.txt --floor upper.txt --to 0,0,0.5", "floor 0.5 does not exist"),
        ("ground.txt --floor upper.txt --to 1,0,1", "1,0 is outside floor 1"),
        ("ground.txt --to 0,0,1", "a third number, which is a floor"),
        ("ground.txt --floor missing.txt", "missing.txt: cannot read it"),
        (
            "fine.asc --floor coarse.asc",
            "floor 1 has cells of 3 by 3, but floor 0 has cells of 2 by 2",
        ),
        ("fine.asc --floor upper.txt", "floor 1 has cells with no world units"),
        ("ground.txt --floor upper.txt --out route.geojson", "'--out <FILE>'"),
    ] {
        desk.run(&format!("route {words}")).exits(2).says(cause);
    }
}

#[test]
fn hexagons_have_six_neighbours_and_are_drawn_staggered() {
    let desk = Desk::with(&[("map.txt", "...\n.S.\n..G\n")]);
    for (layout, field) in [
        ("odd-r", "2,1,1\n1,0,1\n2,1,1\n"),
        ("even-r", "1,1,2\n1,0,1\n1,1,2\n"),
        ("odd-q", "2,1,2\n1,0,1\n1,1,1\n"),
        ("even-q", "1,1,1\n1,0,1\n2,1,2\n"),
    ] {
        assert_eq!(desk.run(&format!("field map.txt --hex {layout}")).stdout, field);
    }
    desk.run("route map.txt --hex odd-r").says("down-right 1").says(". . .\n . S↘.\n. . G");
    desk.run("route map.txt --hex odd-r --to 2,1").says("down-left 1");
    desk.run("route map.txt --hex odd-q").says(".   .\n  .\n.   .\n  S↘\n.   G \n  .\n");
    desk.run("route map.txt --hex odd-r --draw picture.svg").exits(0);
    let picture = desk.read("picture.svg");
    assert!(!picture.contains("<image") && picture.matches("zM").count() == 8);
}

#[test]
fn a_seam_is_crossed_but_no_line_is_drawn_over_the_map() {
    let desk = Desk::with(&[("map.txt", ".S#.G.\n")]);
    desk.run("route map.txt --wrap rows").exits(1);
    desk.run("route map.txt --wrap cols").says("left over the edge").says("cost 3,");
    let route = desk.run("route map.txt --wrap both --waypoints --json").json();
    assert_eq!(route["waypoints"], json!([0, 1, 2, 3]));
    desk.run("route map.txt --wrap cols --out route.geojson").exits(0);
    assert!(desk.read("route.geojson").contains("[[[1,0],[0,0]],[[5,0],[4,0]]]"));
}

#[test]
fn a_raster_of_the_whole_earth_wraps_by_default() {
    let desk = Desk::with(&[]);
    let kilometres = |cols: usize, west: f64, flags: &str| {
        desk.write("earth.asc", raster(cols, [west, -0.5], 1.0));
        let words = "route earth.asc --coordinates degrees --from 175.2,0 --to -174.8,0 --json";
        (desk.run(&format!("{words} {flags}")).json()["cost"].as_f64().unwrap() / 1e3).round()
    };
    assert_eq!(kilometres(360, -180.0, ""), 1113.0);
    assert_eq!(kilometres(360, 0.0, ""), 1113.0);
    assert_eq!(kilometres(360, -180.0, "--wrap none"), 38_962.0);
    assert_eq!(kilometres(359, -180.0, ""), 38_962.0);
    desk.run("route earth.asc --coordinates degrees --wrap both").exits(2).says("only the columns");
}

#[test]
fn a_large_unit_needs_room_and_pays_for_the_dearest_cell_under_it() {
    let desk = Desk::with(&[("map.txt", "S....\n..3..\n.#...\n")]);
    let expected = "0,3,6,7,inf\ninf,inf,9,8,inf\ninf,inf,inf,inf,inf\n";
    assert_eq!(desk.run("field map.txt --size 2").stdout, expected);
    desk.run("route map.txt --size 2 --to 2,4")
        .exits(1)
        .says("no room for --size 2")
        .says(":: no room");
    desk.run("route map.txt --size 4000000000 --to 0,0").exits(1).says("no room");
}

#[test]
fn refused_mixes_name_both_parts() {
    let desk = Desk::with(&[("map.txt", ROOMS), ("heights.csv", "0,0,0,0,0\n0,0,0,0,0\n")]);
    desk.write("map.asc", raster(2, [100.0, 50.0], 2.0));
    let of_both = ["--radius 1", "--inflation-radius 2", "--elevation heights.csv", "--wrap cols"];
    let of_hex = ["--moves 4", "--size 2", "--fewest-turns", "--waypoints"];
    for (one, others) in [("--hex odd-r", &[of_both, of_hex].concat()[..]), ("--size 2", &of_both)]
    {
        for other in others {
            let flag = |words: &str| words.split(' ').next().unwrap().to_owned();
            desk.run(&format!("route map.txt {one} {other}"))
                .exits(2)
                .says(&flag(one))
                .says(&flag(other));
        }
        desk.run(&format!("route map.txt {one} --legend .=one-way:up")).exits(2).says("one-way");
        desk.run(&format!("field map.asc {one}")).exits(2).says("is for maps in cells");
        desk.run(&format!("field map.asc {one} --cells --from 0,0")).exits(0);
    }
}
