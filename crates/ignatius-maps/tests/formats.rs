//! Each format, clean and as people save it.

use std::io::Cursor;

use ignatius::{Drain, Moves, StepCost};
use ignatius_maps::internal::{add_stations, read_queries, set_drain_map};
use ignatius_maps::{Format, Map, Options, Unknown};
use image::{DynamicImage, GrayAlphaImage, GrayImage, ImageBuffer, ImageFormat, Luma, RgbImage};

fn options(format: Format, legend: &[&str]) -> Options {
    legend
        .iter()
        .try_fold(Options::new().format(format), |options, entry| options.legend(entry))
        .unwrap()
}

fn read(format: Format, legend: &[&str], bytes: impl AsRef<[u8]>) -> Map {
    Map::read(bytes.as_ref(), &options(format, legend)).unwrap()
}

fn refusal(format: Format, bytes: impl AsRef<[u8]>) -> String {
    Map::read(bytes.as_ref(), &options(format, &[])).unwrap_err().to_string()
}

/// 0 for a wall.
fn costs(map: &Map) -> Vec<Vec<f64>> {
    let (rows, cols) = map.grid.shape();
    (0..rows)
        .map(|row| (0..cols).map(|col| map.grid.cost((row, col)).unwrap_or(0.0)).collect())
        .collect()
}

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(order).collect()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\u{a0}\n\n"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "\t"),
        text.trim_end().into(),
        format!("\u{feff}\n{text}"),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

const ESRI: &str = "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 5\n";

#[test]
fn every_text_format_reads_the_same_however_it_was_saved() {
    for (format, text, expected) in [
        (Format::Text, "; a note\nS#\n3g\n", [[1.0, 0.0], [3.0, 1.0]]),
        (Format::Csv, "1 0\n3.5 1\n", [[1.0, 0.0], [3.5, 1.0]]),
        (Format::Csv, "1, 0\n3.5, 1\n", [[1.0, 0.0], [3.5, 1.0]]),
        (
            Format::MovingAi,
            "type octile\nheight 2\nwidth 2\nmap\n.@\nTG\n",
            [[1.0, 0.0], [0.0, 1.0]],
        ),
        (Format::Esri, &format!("{ESRI}1 -9999 3.5\n1\n"), [[1.0, 0.0], [3.5, 1.0]]),
        (Format::Hdu1072, "1\n2 2\n2 0\n4 3\n", [[1.0, 0.0], [1.0, 1.0]]),
        (Format::Hdu1026, "2 2\n. x\n9 0\n", [[1.0, 0.0], [10.0, 1.0]]),
    ] {
        for bytes in as_people_save(text) {
            assert_eq!(
                costs(&read(format, &[], &bytes)),
                expected,
                "{format}: {:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_legend_gives_symbols_meanings() {
    let map = read(
        Format::Text,
        &["^=9,station,drain:0", "==wall", "space=2.5", "水=goal,3", ";=start"],
        ";^= \nsE+水\n",
    );
    assert_eq!(costs(&map), [[1.0, 9.0, 0.0, 2.5], [1.0, 1.0, 1.0, 3.0]]);
    assert_eq!((map.starts, map.goals), (vec![(0, 0), (1, 0)], vec![(1, 1), (1, 3)]));
    assert_eq!(Vec::from_iter(map.grid.stations()), [(0, 1), (1, 2)]);
    assert_eq!((map.grid.drain((0, 1)), map.grid.drain((0, 0))), (Some(0.0), None));
    let map = read(Format::Csv, &["0=1", "1=wall", "S=start", "nan=4"], "S,S,S\n0.0,1e0,NaN\n");
    assert_eq!(costs(&map), [[1.0, 1.0, 1.0], [1.0, 0.0, 4.0]]);
    for entry in ["x", "=1", "x=", "x=0", "x=1,2", "x=wall,start", "x=drain:-1", "x=nan", "x=inf"] {
        assert!(Options::new().legend(entry).is_err(), "{entry}");
    }
}

#[test]
fn a_csv_may_come_from_any_spreadsheet() {
    for text in [
        "1.5,2\n0,inf\n",
        "1,5;2\n-1;nan\n",
        "a,b,\n1.5,2,\n0,0,\n",
        "sep=;\n\"1,5\";\"2\"\n0;0\n;\n",
        "1,5\t2\n0\t0\n",
        "Floor 2\na,b\n,\n1.5, \"2\"\n0,0\n",
        "Floor 2,\n1.5,2\n0,0\n",
        "2nd floor\n1.5 2\n0 0\n",
        "2楼\n1.5,2\n0,0\n",
        "Floor 2\n  1.5   2\n  0   0\n",
        "2024 survey\n\"west, north\",east\n1.5,2\n0,0\n",
    ] {
        assert_eq!(costs(&read(Format::Csv, &[], text)), [[1.5, 2.0], [0.0, 0.0]], "{text:?}");
    }
    assert_eq!(costs(&read(Format::Csv, &[], "NA,nan\n1,1\n")), [[0.0, 0.0], [1.0, 1.0]]);
    assert!(refusal(Format::Csv, "0,1,2\n1,1,1\n").contains("pandas"));
}

#[test]
fn errors_name_the_place_the_cause_and_the_remedy() {
    for (format, text, expected) in [
        (
            Format::Text,
            "S.\n\n.~\n",
            "line 3, column 2: unknown symbol `~`; say what it is, as in --legend",
        ),
        (
            Format::Text,
            "S..\n.G\n",
            "line 2, column 3: this row's length is 2, but the map is 3 wide",
        ),
        (Format::Text, "1\n2 2\n2 1\n1 3\n", "--format hdu1072"),
        (Format::Text, "2 2\n.X\n..\n", "--format hdu1026"),
        (Format::Text, "1,2\n3,4\n", "--format csv"),
        (Format::Text, "; only a note\n", "the map has no cells"),
        (Format::Csv, "1,x,1\n1,1,1\n", "line 1, column 3: `x` is not a number"),
        (Format::Csv, "l,1,1\n1,1,1\n", "line 1, column 1: `l` is not a number"),
        (Format::Csv, "l,1,1,1\n1,1,1\n", "line 1, column 1: `l` is not a number"),
        (Format::Csv, "T,W,T\n1,1,1\n", "line 1, column 1: `T` is not a number"),
        (Format::Csv, "\"\",\"V1\"\n\"1\",5\n", "row.names=FALSE"),
        (Format::Csv, "1O\n2\n", "line 1, column 1: `1O` is not a number"),
        (Format::Csv, "#,#\n1,1\n", "line 1, column 1: `#` is not a number"),
        (Format::Csv, "1,1,1\r\n\r\n1,,1\r\n", "line 3, column 3: cell 2 of this row is empty"),
        (
            Format::Csv,
            "1,1\n1\n",
            "line 2, column 2: this row's length is 1, but the first row's is 2",
        ),
        (Format::Csv, "1,1\ntotal,2\n", "line 2, column 1: `total` is not a number"),
        (Format::Csv, "1,1e999\n", "`1e999` is out of range"),
        (Format::Csv, "1,5;1.250\n", "ambiguous"),
        (Format::Csv, "1,250\t1\n", "`1,250` is not a number"),
        (
            Format::MovingAi,
            "type octile\nheight 30000\nwidth 2\nmap\n..\n",
            "line 2, column 8: the header says 30000 rows, but the map has 1",
        ),
        (Format::MovingAi, "..\n..\n", "expected `type octile`"),
        (Format::Esri, &format!("{ESRI}1 1 1"), "promises 2 x 2 values, but the file ends after 3"),
        (
            Format::Esri,
            &format!("{ESRI}1 1 1 1 1"),
            "line 6, column 9: the header promises 2 x 2 values, but there are more",
        ),
        (Format::Esri, &ESRI.replace("nrows 2\n", ""), "the header has no `nrows`"),
        (Format::Hdu1072, "1\n1 2\n2 5\n", "line 3, column 3: case 1: `5` is no cell"),
        (Format::Hdu1072, "1\n1 2\n1 3\n", "case 1: the maze that ends here has 0 starts"),
        (Format::Hdu1072, "1\n99999 99999\n", "past the limit of 2^30 cells"),
        (
            Format::Hdu1026,
            "2 3\n...\n..\n2 2\n",
            "line 3, column 1: case 1: this row's length is 2",
        ),
        (Format::Ros, "image: a.pgm\nresolution: fine\n", "line 2"),
        (Format::Ros, "image: a.pgm\n", "resolution"),
        (Format::Image, "P2 0 2 255 ", "no pixels"),
        (Format::Image, "P5 30000 30000 255 ", "claims 30000 x 30000 pixels"),
    ] {
        let message = refusal(format, text);
        assert!(message.contains(expected), "{text:?} gives {message:?}");
    }
    assert!(Map::read(&b"."[..], &Options::new().case(1)).is_err());
    assert!(Map::read(&b"."[..], &Options::new().unknown(Unknown::Free)).is_err());
}

#[test]
fn a_raster_lies_in_the_world() {
    let map = read(
        Format::Esri,
        &["0=wall"],
        "NCOLS 2\nNROWS 2\nXLLCENTER 12.5\nYLLCENTER 22.5\nCELLSIZE 5\nnodata_value 7\n7 0\n2,5 1\n",
    );
    assert_eq!(costs(&map), [[0.0, 0.0], [2.5, 1.0]]);
    assert_eq!(
        (map.rules.moves, map.rules.step_cost, map.rules.cell_size),
        (Moves::Eight, StepCost::Mean, 5.0)
    );
    assert_eq!(
        (map.cell([10.0, 20.0]).unwrap(), map.cell([15.0, 25.0]).unwrap()),
        ((1, 0), (0, 1))
    );
    assert_eq!(map.frame.as_ref().unwrap().point((0, 1)), [17.5, 27.5]);
    assert!(map.cell([20.0, 20.0]).is_err() && map.cell([9.9, 20.0]).is_err());
    let map = map.in_cells();
    assert_eq!((map.cell([0.0, 1.0]).unwrap(), map.rules.cell_size), ((0, 1), 1.0));
    let fine = ignatius_maps::Frame::new([-10.0, 0.0], 0.05, (9, 400));
    assert_eq!((fine.cell([-9.85, 0.15]), fine.point((8, 200))), (Some((5, 3)), [0.025, 0.025]));
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn greys(values: &[u8]) -> Vec<u8> {
    encoded(GrayImage::from_raw(values.len() as u32, 1, values.to_vec()).unwrap(), ImageFormat::Png)
}

#[test]
fn an_image_is_a_wall_where_it_is_dark() {
    let deep = ImageBuffer::<Luma<u16>, _>::from_raw(2, 1, vec![127 * 257, 128 * 257]).unwrap();
    for bytes in [
        greys(&[127, 128]),
        encoded(deep, ImageFormat::Png),
        encoded(
            RgbImage::from_raw(2, 1, vec![0, 255, 128, 255, 0, 129]).unwrap(),
            ImageFormat::Bmp,
        ),
        b"P2\n# a comment\n2 1\n255\n127 128\n".to_vec(),
        b"P2 2 1 15 7 8".to_vec(),
        b"P5 2 1 65535 \x7f\x00\x81\x00".to_vec(),
    ] {
        assert_eq!(costs(&read(Format::Image, &[], &bytes)), [[0.0, 1.0]], "{bytes:?}");
    }
}

#[test]
fn each_kind_of_pixel_gives_the_same_map() {
    let grey = GrayImage::from_raw(3, 2, vec![0, 255, 255, 200, 255, 100]).unwrap();
    let image = DynamicImage::from(grey);
    let kinds: [DynamicImage; 7] = [
        image.to_luma_alpha8().into(),
        image.to_rgb8().into(),
        image.to_rgba8().into(),
        image.to_luma16().into(),
        image.to_luma_alpha16().into(),
        image.to_rgb16().into(),
        image.to_rgba16().into(),
    ];
    for kind in kinds {
        let color = kind.color();
        let map = read(Format::Image, &[], encoded(kind, ImageFormat::Png));
        assert_eq!(costs(&map), [[0.0, 1.0, 1.0], [1.0, 1.0, 0.0]], "{color:?}");
    }
}

fn ros(settings: &str, image: &[u8], options: &Options) -> Map {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("floor.png"), image).unwrap();
    std::fs::write(
        folder.path().join("floor.YML"),
        format!("image: floor.png\nresolution: 0.5\norigin: [-1, 2, 0]\n{settings}"),
    )
    .unwrap();
    Map::load(folder.path().join("floor.YML"), options).unwrap()
}

#[test]
fn ros_maps_follow_their_mode() {
    let usual = "occupied_thresh: 0.6\nfree_thresh: 0.2\n";
    let row = |settings: &str, image: &[u8]| {
        costs(&ros(&format!("{usual}{settings}"), image, &Options::new())).remove(0)
    };
    assert_eq!(row("negate: 0", &greys(&[255, 204, 203, 102, 0])), [1.0, 1.0, 0.0, 0.0, 0.0]);
    for negate in ["negate: 1", "negate: true", "negate: '1'"] {
        assert_eq!(row(negate, &greys(&[0, 51, 52, 255])), [1.0, 1.0, 0.0, 0.0]);
    }
    assert_eq!(row("negate: 0\nmode: scale", &greys(&[204, 153, 103, 102])), [1.0, 3.0, 4.96, 0.0]);
    assert_eq!(
        row("negate: 1\nmode: raw", &greys(&[0, 25, 99, 100, 101])),
        [1.0, 2.0, 4.96, 0.0, 0.0]
    );
    let glassy = encoded(
        GrayAlphaImage::from_raw(3, 1, vec![255, 255, 255, 254, 0, 0]).unwrap(),
        ImageFormat::Png,
    );
    assert_eq!(row("negate: 0", &glassy), [1.0, 0.0, 0.0]);
    assert_eq!(row("negate: 0\nmode: raw", &glassy), [0.0, 0.0, 1.0]);

    let free = Options::new().unknown(Unknown::Free);
    assert_eq!(costs(&ros(&format!("{usual}negate: 0"), &glassy, &free)), [[1.0; 3]]);
    let map = ros(&format!("{usual}negate: false"), &greys(&[205, 103, 102]), &free);
    assert_eq!((costs(&map), map.rules.drain), (vec![vec![1.0, 1.0, 0.0]], Drain::Distance));
    assert!(map.warnings.is_empty());
    let wary = ros(&format!("{usual}negate: false"), &greys(&[205, 103, 102]), &Options::new());
    assert_eq!(costs(&wary), [[0.0; 3]]);
    assert_eq!(map.frame.unwrap().point((0, 2)), [0.25, 2.25]);
    // 12.5 and 37.5 go up, as in Nav2.
    let halves = "negate: 1\nmode: scale\nfree_thresh: 0.1\noccupied_thresh: 0.9";
    assert_eq!(
        costs(&ros(halves, &greys(&[51, 102]), &Options::new())),
        [[38.0 / 25.0, 63.0 / 25.0]]
    );
    // GraphicsMagick makes greys of 76, 29 and 99 of these.
    let colours = RgbImage::from_raw(3, 1, vec![255, 0, 0, 0, 0, 255, 0, 170, 0]).unwrap();
    let raw = row("negate: 0\nmode: raw", &encoded(colours, ImageFormat::Png));
    assert_eq!(raw, [101.0 / 25.0, 54.0 / 25.0, 124.0 / 25.0]);
}

fn with_file<T>(
    name: &str,
    text: &str,
    load: impl FnOnce(&mut Map, &std::path::Path) -> T,
) -> (T, Map) {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), read(Format::Text, &[], "...\n...\n"));
    std::fs::write(folder.path().join(name), text).unwrap();
    (load(&mut map, &folder.path().join(name)), map)
}

#[test]
fn stations_drains_and_queries_are_csvs_too() {
    for text in [
        "0,2\n1,0\n",
        "Docks\nrow;col\n0;2\n1,0;0\n",
        "col,row\n2,0\n0,1\n",
        "name,row,col\nnorth dock,0,2\nwest,1,0\n",
    ] {
        let (_, map) = with_file("s.csv", text, |map, path| add_stations(map, path).unwrap());
        assert_eq!(Vec::from_iter(map.grid.stations()), [(0, 2), (1, 0)], "{text:?}");
    }
    let refusal = with_file("s.csv", "x,y\n0,1\n", add_stations).0.err().unwrap();
    assert!(refusal.to_string().contains("takes row,col"));
    let (_, map) =
        with_file("d.csv", "0,1,2\n3,4,0.5\n", |map, path| set_drain_map(map, path).unwrap());
    assert_eq!((map.grid.drain((0, 0)), map.grid.drain((1, 2))), (Some(0.0), Some(0.5)));
    for (text, expected) in [
        ("1,1\n1,1\n1,1\n", "is 3 x 2, but the map is 2 x 3"),
        ("1,1,1\n1,inf,1\n", "row 1, column 1 is inf"),
    ] {
        assert!(
            with_file("d.csv", text, set_drain_map).0.unwrap_err().to_string().contains(expected)
        );
    }
    let backward = "goal_row,goal_col,start_row,start_col\n1,2,0,1\n";
    let queries = |name: &str, text: &str| with_file(name, text, read_queries).0;
    assert_eq!(queries("q.csv", backward).unwrap()[0].goal.cell, (1, 2));
    let pair = &queries("q.csv", "to_row,to_col,from_row,from_col\n\n1,2,0,1\n").unwrap()[0];
    assert_eq!(
        (pair.start.cell, pair.goal.cell, pair.line, pair.length),
        ((0, 1), (1, 2), 3, None)
    );
    for (text, expected) in [
        ("0,0,1,1\n0,0,2,0\n", "q.csv:2:5: 2,0 is outside"),
        ("0,0,1.5,1\n", "no cell"),
        ("0,0,1\n", "expected the 4 numbers"),
    ] {
        assert!(queries("q.csv", text).unwrap_err().to_string().contains(expected), "{text:?}");
    }
}

#[test]
fn a_scenario_has_one_precision() {
    let scenario = |rows: &[&str]| {
        let rows: String = rows.iter().map(|row| format!("0 my map.map {row}\r\n\r\n")).collect();
        with_file("q.scen", &format!("version 1.0\r\n{rows}"), read_queries).0
    };
    let half_digit = |lengths: [&str; 2]| {
        let pairs = scenario(
            &lengths.map(|length| format!("3 2 0 0 2 1 {length}")).each_ref().map(String::as_str),
        )
        .unwrap();
        pairs[0].tolerance - 2e-8 * pairs[0].length.unwrap()
    };
    for (lengths, expected) in [
        (["2.41", "3.00"], 5e-3),
        (["2.41", "3"], 5e-6),
        (["241.4", "2.41421"], 5e-4),
        (["3.00000000", "2.41421356"], 5e-9),
    ] {
        assert!((half_digit(lengths) / expected - 1.0).abs() < 1e-9, "{lengths:?}");
    }
    let pairs = scenario(&["3 2 2 1 0 0 0", "3 2 1 1 1 1 0"]).unwrap();
    assert_eq!(
        (pairs[0].start.cell, pairs[0].length, pairs[1].length),
        ((1, 2), Some(f64::INFINITY), Some(0.0))
    );
    assert!(scenario(&["2 3 0 0 1 1 1"]).unwrap_err().to_string().contains("2 wide and 3 high"));
}

#[test]
fn to_the_library_a_dash_is_a_file_like_any_other() {
    let error = Map::load("-", &Options::new()).unwrap_err();
    assert_eq!(error.io_kind(), Some(std::io::ErrorKind::NotFound));
}

/// The traits that callers rely on. This fails by not compiling.
const _: fn() = || {
    fn is_plain<T: std::fmt::Debug + Send + Sync + std::panic::UnwindSafe + 'static>() {}
    is_plain::<(Map, Options, ignatius_maps::Error, ignatius_maps::Frame)>();
};
