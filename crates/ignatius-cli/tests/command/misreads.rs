//! Files as real savers write them, and advice that must not lead to a wrong answer.

use crate::Desk;

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
const THRESHOLDS: &str = "resolution: 1\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// The flags that a message advises, from `first` to the end of their sentence.
fn advised(message: &str, first: &str) -> String {
    let rest = &message[message.find(first).expect(message)..];
    rest.lines().next().unwrap().trim_end_matches('.').replace('"', "")
}

#[test]
fn advice_on_spaced_symbols_opens_no_gaps() {
    for separator in [" ", ",", "\t"] {
        let desk = Desk::with(&[("m", &"# s # .\n# # # #\n. # g #\n".replace(' ', separator))]);
        let flags = advised(&desk.run("route m").exits(2).stderr, "--format csv");
        assert_eq!(
            desk.run(&format!("route m --json {flags}")).exits(1).json()["reason"],
            "walled_off"
        );
    }
    let desk = Desk::with(&[("m", "# s # #\n# # g #\n"), ("holes", "# s   #\n# # g #\n")]);
    desk.run("route m --legend space=1").exits(2).says("the legend makes cells of what stands");
    desk.run("route holes").exits(2).says("remove those columns");
}

#[test]
fn advice_on_tile_numbers_walls_off_every_tile() {
    for text in ["-1,-1,-1\n395,7,-1\n-1,-1,-1\n", "0,0,0,\n395,7,0,\n0,0,0\n"] {
        let desk = Desk::with(&[("m.csv", text)]);
        let ran = desk.run("route m.csv --from 0,0 --to 2,0").exits(1);
        assert!(!ran.stdout.contains("--snap") && ran.stderr.is_empty());
        let flags = advised(&ran.stdout, "--legend");
        assert_eq!(
            desk.run(&format!("route m.csv --from 0,0 --to 2,0 --json {flags}")).json()["cost"],
            6
        );
    }
    Desk::with(&[("m.csv", "0,1.5")]).run("route m.csv --from 0,0 --to 0,1").says("--snap");
}

#[test]
fn a_default_that_is_the_only_thing_in_the_way_is_named() {
    let yaml = format!("image: m.pgm\norigin: [0, 0, 0]\n{THRESHOLDS}");
    let desk = Desk::with(&[
        ("thin.asc", &format!("{HEADER}NODATA_value 0\n1 0 0\n0 1 0\n")),
        ("thin", "S#\n#G"),
        ("thick", "S#G"),
        ("m.pgm", "P2 3 1 255 254 205 254"),
        ("m.yaml", &yaml),
    ]);
    desk.run("route thin.asc --cells --from 0,0 --to 1,1")
        .exits(1)
        .says("with --cut-corners always");
    desk.run("route thin").exits(1).says("--moves 8 --cut-corners always");
    desk.run("route m.yaml --cells --from 0,0 --to 0,2").exits(1).says("--unknown free");
    for words in ["route thick", "route thin --moves 4", "route thin --moves 8 --cut-corners never"]
    {
        assert!(!desk.run(words).exits(1).stdout.contains("would get through"), "{words}");
    }
}

#[test]
fn a_legend_that_matches_nothing_is_warned_of() {
    let desk = Desk::with(&[("m.csv", "1,5,1"), ("m", "S.G")]);
    let ask = |legend: &str| desk.run(&format!("route m.csv --from 0,0 --to 0,2 --json {legend}"));
    ask("--legend 4-6=wall").exits(2).says("`4-6` is no number").says("41..43");
    ask("--legend 7=wall").says("changes nothing");
    assert_eq!(ask("--legend 7=wall --legend 5=2 --legend 1=1").stderr, "");
    desk.run("route m --legend ~=2").exits(0).says("changes nothing");
}

#[test]
fn an_empty_row_within_a_grid_is_refused_or_obeyed() {
    for text in ["1.0,1.0\n,\n1.0,1.0\n", "1\n\"\"\n1\n", "1\t1\n\t\n1\t1\n"] {
        let (desk, words) = (Desk::with(&[("m.csv", text)]), "route m.csv --from 0,0 --to 2,0");
        desk.run(words).exits(2).says("m.csv:2:").says("--legend empty=wall");
        desk.run(&format!("{words} --legend empty=wall")).exits(1);
        assert_eq!(desk.run(&format!("{words} --legend empty=4 --json")).json()["cost"], 5);
    }
    for text in [",\n1,1\n1,1\n,\n", "1,1\n\n1,1\n\n", "1,1,\n1,1,\n"] {
        let ran = Desk::with(&[("m.csv", text)]).run("field m.csv --from 0,0");
        assert_eq!(ran.stdout, "0,1\n1,2\n", "{text:?}");
    }
}

#[test]
fn no_data_is_a_wall_however_it_is_written() {
    let same = ["null", "NA", "*", "nan", "-nan", "-nan(ind)", "1.#QNAN", "-1.#IND00", "\"7\""];
    let others = [
        ("-9999", "null"),
        ("-9999", "1.#INF"),
        ("9999.9", "9999.900390625"),
        ("1e20", "100000002004087734272"),
    ];
    for (marker, cell) in same.map(|word| (word, word)).into_iter().chain(others) {
        let raster = format!("{HEADER}NODATA_value {marker}\n1 {cell} 1\n1 1 1\n");
        let ran = Desk::with(&[("m.asc", &raster)]).run("field m.asc --cells --from 0,0 --moves 4");
        assert_eq!(ran.exits(0).stdout, "0,inf,4\n1,2,3\n", "{marker}");
    }
    let desk = Desk::with(&[
        ("whole.asc", &format!("{HEADER}NODATA_value 16777217\n1 16777216 1\n1 1 1\n")),
        ("m.csv", "1,-nan(ind),1.#INF\n1,1,1\n"),
    ]);
    assert!(!desk.run("field whole.asc --cells --from 0,0").stdout.contains("inf"));
    assert_eq!(desk.run("field m.csv --from 0,0").stdout, "0,inf,inf\n1,2,3\n");
}

#[test]
fn a_ros_map_is_read_as_its_savers_write_it_or_says_what_to_mend() {
    // Yellow is light by its luma, though not by its mean.
    let desk = Desk::with(&[("m.pgm", "P3 3 1 255  255 255 255  255 255 0  255 255 255\n")]);
    for (head, code, words) in [
        ("image: m.pgm\norigin: [0, 0, 0]", 0, "\"cost\":2"),
        ("image: m.pgm\norigin: ['0', \"0\", 0]", 0, "\"cost\":2"),
        ("image: m.pgm\norigin: [0.000000, 0.000000, -nan]", 0, "yaw is not a number"),
        ("image: m.pgm\norigin: [nan, 0, 0]", 2, "`origin` must be finite"),
        ("image: /elsewhere/m.pgm\norigin: [0, 0, 0]", 2, "beside which lies m.pgm"),
        ("image: C:\\maps\\old.pgm\norigin: [0, 0, 0]", 2, "beside which lies m.pgm"),
        ("image: m.pgm\norigin: [0, 0, 0]\nfree_thresh: 0.25", 2, "`free_thresh` is given twice"),
    ] {
        desk.write("m.yaml", format!("{head}\n{THRESHOLDS}"));
        desk.run("route m.yaml --from .5,.5 --to 2.5,.5 --json").exits(code).says(words);
    }
}

fn encoded(image: impl Into<image::DynamicImage>, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_binary_file_is_read_or_named() {
    let white = image::GrayImage::from_pixel(40, 40, [255].into());
    let jpeg = encoded(white, image::ImageFormat::Jpeg);
    let desk = Desk::with(&[("m.yaml", &format!("image: m.jpg\norigin: [0, 0, 0]\n{THRESHOLDS}"))]);
    desk.write("m.jpg", &jpeg);
    desk.run("route m.yaml --from .5,.5 --to 2.5,.5 --json").exits(0).says("\"cost\":2");
    for (name, bytes, words) in [
        ("m.JPEG", &jpeg[..], "\"cost\":2"),
        ("cut.jpg", &jpeg[..jpeg.len() - 8], "cut short"),
        (
            "m.txt",
            &jpeg,
            "this is a .jpg file, not text; to read it as a picture, say --format image",
        ),
        ("m.csv", b"PK\x03\x04\x14\0\0\0\x08\0", "this is a .zip file, not text"),
        ("m.asc", b"\x1f\x8b\x08\0\0\0\0\0", "this is a .gz file, not text"),
        ("m.png", b"GIF89a\x01\0\x01\0", "this is a .gif file, and no PNG"),
        ("m.map", &[0; 9], "binary data"),
    ] {
        desk.write(name, bytes);
        desk.run(&format!("route {name} --from 0,0 --to 1,1 --json")).says(words);
    }
}

#[test]
fn walls_drawn_on_a_transparent_layer_leave_the_rest_open() {
    for (pixels, flags, words) in [
        ([0, 0, 0, 0, 0, 255], "", "0,1,inf\n"),
        ([255, 0, 255, 0, 0, 255], "", "0,1,inf\n"),
        ([255, 255, 255, 255, 0, 0], "", "say --unknown free, and else --unknown wall"),
        ([255, 255, 255, 255, 0, 0], "--unknown wall", "0,1,inf\n"),
        ([255, 255, 255, 255, 255, 0], "--unknown free", "0,1,2\n"),
    ] {
        let (desk, image) = (Desk::with(&[]), image::GrayAlphaImage::from_raw(3, 1, pixels.into()));
        desk.write("m.png", encoded(image.unwrap(), image::ImageFormat::Png));
        desk.run(&format!("field m.png --from 0,0 {flags}")).says(words);
    }
}

#[test]
fn every_class_needs_a_meaning() {
    let desk = Desk::with(&[
        ("land.asc", &format!("{HEADER}41 11 42\n41 11 -9999\n")),
        ("tiles.csv", "0\n2147483653\n0\n"),
    ]);
    let field = |legend: &str| {
        desk.run(&format!(
            "field land.asc --cells --from 0,0 --moves 4 --step-cost entered {legend}"
        ))
    };
    field("--legend 41=1").exits(2).says("no meaning for 11, 42");
    for (legend, costs) in [
        ("41..43=1 other=wall", "0,inf,inf\n1,inf,inf\n"),
        ("0..50=1 11=3", "0,3,4\n1,4,inf\n"),
        ("41=1 other=own empty=2", "0,11,53\n1,12,14\n"),
        ("11=wall", "0,inf,inf\n41,inf,inf\n"),
    ] {
        let flags = format!("--legend {}", legend.replace(' ', " --legend "));
        assert_eq!(field(&flags).stdout, costs, "{legend}");
    }
    field("--legend 0..11=1 --legend 11..50=2").exits(2).says("overlap");
    let words = "route tiles.csv --from 0,0 --to 2,0 --legend 0=1 --legend 5=wall";
    desk.run(words).exits(2).says("2147483653");
    desk.run(&format!("{words} --legend other=wall")).exits(1);
}

#[test]
fn a_rasters_zero_needs_a_meaning_and_a_csvs_is_a_wall() {
    let desk = Desk::with(&[("m.asc", &format!("{HEADER}2 0 2\n2 0 2\n")), ("m.csv", "2,0,2")]);
    let words = "route m.asc --from .5,.5 --to 2.5,.5 --json";
    desk.run(words).exits(2).says("--legend 0=wall").says("--legend 0=0.001");
    desk.run(&format!("{words} --legend 0=wall")).exits(1);
    assert_eq!(desk.run(&format!("{words} --legend 0=0.5")).json()["cost"], 2.5);
    assert_eq!(desk.run("field m.csv --from 0,0").stdout, "0,inf,inf\n");
}

#[test]
fn a_first_row_that_counts_is_data_only_where_that_is_plain() {
    let desk = Desk::with(&[
        ("m.csv", "0,1,2\n5,5,5\n7,7,7\n"),
        ("narrow.csv", "0,1\n5,5\n"),
        ("m.asc", &format!("{HEADER}1 1 1\n1 1 1\n")),
        ("points.csv", "0,1\n1,1\n"),
        ("drains.csv", "0,1,2\n1,1,1\n"),
    ]);
    desk.run("field m.csv --from 1,1").exits(2).says("--header yes").says("--header no");
    assert_eq!(desk.run("field m.csv --from 0,0 --header yes").stdout, "0,5,10\n7,12,17\n");
    assert_eq!(desk.run("field m.csv --from 1,1 --header no").stdout.lines().count(), 3);
    assert_eq!(desk.run("field narrow.csv --from 0,1").stdout, "inf,0\n10,5\n");
    desk.run("matrix m.asc points.csv").exits(2).says("--header");
    assert_eq!(desk.run("matrix m.asc points.csv --header yes").stdout, "0\n");
    assert_eq!(desk.run("matrix m.asc points.csv --cells").stdout, "0,1\n1,0\n");
    desk.run("field m.asc --from .5,.5 --capacity 9 --drain-map drains.csv").exits(0);
}

#[test]
fn what_r_and_spreadsheets_write_is_read_or_refused() {
    let desk = Desk::with(&[
        ("na.csv", "\"V1\",\"V2\"\n1,NA\n1,1\n"),
        ("thousands.csv", "1,5;1;1\n1;1.200;1\n"),
        ("notes.csv", "row,col,note\n0,0,\n1,1,dock\n"),
        ("xy.csv", "x,y\n1,0\n"),
        ("lorr.map", "type octile\nheight 1\nwidth 3\nmap\n.ES\n"),
    ]);
    assert_eq!(desk.run("field na.csv --from 0,0").stdout, "0,inf\n1,2\n");
    desk.run("field thousands.csv --from 0,0").exits(2).says("`1.200`").says("ambiguous");
    assert_eq!(desk.run("matrix na.csv notes.csv").stdout, "0,2\n2,0\n");
    desk.run("route na.csv --from 0,0 --to-file xy.csv").exits(2).says("name them col and row");
    assert_eq!(desk.run("field lorr.map --from 0,0").stdout, "0,1,2\n");
}

#[test]
fn a_file_of_another_kind_is_named() {
    let desk = Desk::with(&[
        ("a.tmj", "{\n  \"layers\": []\n}\n"),
        ("a.ldtk", "{\n  \"levels\": []\n}\n"),
        ("a.json", "{\n  \"layers\": []\n}\n"),
        ("a.vrt", "<VRTDataset rasterXSize=\"1\">\n</VRTDataset>\n"),
        ("a.yaml", "image: a.pgm\n"),
        ("m", "S.G"),
    ]);
    for (words, name) in [
        ("a.tmj", "save it as .tmx"),
        ("a.ldtk", "LDtk"),
        ("a.json", "JSON"),
        ("a.vrt", "gdal_translate"),
        ("m --from-file a.yaml", "this is a ROS map; give places as"),
        ("m --capacity 9 --drain-map a.yaml", "this is a ROS map; give the drain map as"),
    ] {
        let ran = desk.run(&format!("route {words}")).exits(2).says(name);
        assert!(!ran.stderr.contains("--legend"), "{}", ran.stderr);
    }
}

#[test]
fn ros_keeps_its_unknown_grey_closed_and_its_lanes_dear() {
    let yaml = |name| format!("image: {name}.pgm\norigin: [0, 0, 0]\n{THRESHOLDS}");
    let desk = Desk::with(&[
        ("saved.pgm", "P2 3 1 255 254 205 254"),
        ("saved.yaml", &yaml("saved").replace("0.196", "0.25")),
        ("hall.pgm", "P2 3 1 255 254 254 254"),
        ("hall.yaml", &yaml("hall")),
        ("lanes.pgm", "P2 3 1 255 0 50 0"),
        ("lanes.yaml", &(yaml("lanes") + "mode: raw\n")),
    ]);
    let route = |words: &str| desk.run(&format!("route {words} --from .5,.5 --to 2.5,.5 --json"));
    route("saved.yaml").exits(1);
    assert_eq!(route("saved.yaml --unknown free").json()["cost"], 2);
    assert_eq!(route("hall.yaml --keepout lanes.yaml").json()["cost"], 4);
}
