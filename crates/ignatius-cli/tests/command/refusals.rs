use std::process::Stdio;

use crate::Desk;

#[test]
fn bad_flags_are_named() {
    let desk = Desk::with(&[("m", "S.G"), ("bare", "..")]);
    for (flags, cause) in [
        ("m --capacity NaN", "--capacity"),
        ("m --radius -1", "0 or more"),
        ("m --diagonal 3", "from 1 to 2"),
        ("m --from 0,3", "--from 0,3 is outside the map"),
        ("m --from -1,0", "outside"),
        ("m --from 0.5,0", "whole numbers"),
        ("m --to 99999999999999999999999,0", "outside"),
        ("m --reserve 0", "--reserve needs a budget"),
        ("m --drain distance", "--drain needs a budget"),
        ("m --capacity 3 --initial 4", "--initial must be"),
        ("m --capacity 3 --reserve 4", "at most the capacity"),
        ("m --capacity 3 --end-safe --nearest", "cannot be used with"),
        ("m --gap 0.1 --max-cost 5", "--max-cost needs exact costs"),
        ("m --legend .=1e308", "overflow"),
        ("m --legend ab=1", "not one character"),
        ("- --capacity 1 --stations -", "only one file"),
        ("bare", "the map has no start"),
        ("missing", "missing: cannot read it"),
        (".", "cannot read it"),
    ] {
        assert_eq!(desk.run(&format!("route {flags}")).exits(2).says(cause).stdout, "");
    }
}

/// Each would take gigabytes if it were believed.
#[cfg(target_os = "linux")]
#[test]
fn hostile_files_are_refused_within_a_gibibyte() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(1, 1).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut png = png.into_inner();
    png[16..24].copy_from_slice(&[30_000_u32.to_be_bytes(); 2].concat());
    let checksum = png[12..29].iter().fold(u32::MAX, |sum, &byte| {
        (0..8).fold(sum ^ u32::from(byte), |sum, _| (sum >> 1) ^ (0xedb8_8320 * (sum & 1)))
    });
    png[29..33].copy_from_slice(&(!checksum).to_be_bytes());
    let bmp = [
        &b"BM"[..],
        &[54, 0, 54, 40, 30_000, 30_000, 24 << 16 | 1, 0, 0, 0, 0, 0, 0]
            .map(u32::to_le_bytes)
            .concat(),
    ]
    .concat();
    let laughs = (1..30).fold("a0: &a0 [x]\n".to_owned(), |yaml, n| {
        format!("{yaml}a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))
    });
    let mut noise = vec![0; 4000];
    fastrand::Rng::with_seed(1).fill(&mut noise);
    let desk = Desk::with(&[]);
    let mut files: Vec<(&str, Vec<u8>, &str)> = vec![
        ("image", png, "claims 30000 x 30000"),
        ("image", bmp, "claims 30000 x 30000"),
        ("image", b"P5 30000 30000 255 x".into(), "claims 30000 x 30000"),
        ("movingai", b"type octile\nheight 30000\nwidth 30000\nmap\n".into(), "30000 rows"),
        (
            "esri",
            b"ncols 30000 nrows 30000 xllcorner 0 yllcorner 0 cellsize 1 1".into(),
            "ends after 1",
        ),
        ("hdu1072", b"1 30000 30000 2 3".into(), "ends after 2"),
        ("hdu1026", b"30000 30000 ..".into(), "30000 wide"),
        ("hdu1026", [b'9'; 50].into(), "from 1 to 2^30"),
        ("ros", laughs.into(), "not a ROS map"),
        ("ros", format!("a: {}", "[".repeat(100_000)).into(), "not a ROS map"),
    ];
    files.extend(
        ["text", "csv", "movingai", "ros", "esri", "image", "hdu1072", "hdu1026"]
            .map(|format| (format, noise.clone(), "error")),
    );
    for (format, bytes, cause) in files {
        desk.write("m", bytes);
        let script =
            format!("ulimit -v 1048576; exec \"$0\" route m --format {format} --from 0,0 --to 0,0");
        let mut limited = std::process::Command::new("sh");
        let output = limited
            .args(["-c", &script, env!("CARGO_BIN_EXE_ignatius")])
            .current_dir(desk.0.path())
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{format}: {message}");
    }
}

const WRITERS: [&str; 6] =
    ["route m", "route m --json", "field m", "batch m q", "solve hdu1026 in", "gen hdu1072"];

fn writers_desk() -> Desk {
    Desk::with(&[("m", "S.G"), ("q", "0,0,0,2"), ("in", "2 2\n..\n..\n")])
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for words in WRITERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            writers_desk().command(words).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    for words in WRITERS.into_iter().chain(["completions bash", "--help"]) {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output =
            writers_desk().command(words).stdout(full).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{words}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{words}");
    }
}

#[test]
fn the_libraries_words_for_the_ends_lead_to_the_flags() {
    let desk = Desk::with(&[("map.txt", "S.G\n")]);
    desk.run("route map.txt --start 0,0").exits(2).says("'--from'");
    desk.run("route map.txt --goal 0,0").exits(2).says("'--to'");
}

#[test]
fn a_likely_slip_gets_its_own_remedy() {
    let desk = Desk::with(&[
        ("floor.pgm", "P2 2 1 255 255 255 "),
        ("floor.yaml", ""),
        ("fine.asc", "ncols 2\nnrows 2\nxllcorner 500\nyllcorner 500\ncellsize 1\n1 1\n1 1\n"),
        ("coarse.asc", "ncols 1\nnrows 1\nxllcorner 500\nyllcorner 500\ncellsize 2\n7\n"),
    ]);
    desk.write("valley.tif", include_bytes!("../../../../examples/valley.tif"));
    for (words, code, remedy) in [
        ("route floor.pgm --from 0,0 --to 0,1", 0, "for a ROS map in metres, give floor.yaml"),
        ("field fine.asc --from 501,501 --elevation coarse.asc", 2, "as gdalwarp does"),
        ("field fine.asc --from 501,501 --keepout coarse.asc", 2, "as gdalwarp does"),
        ("field fine.asc --from 501,501 --allocation --out a.geojson", 2, "is a raster"),
        ("field valley.tif --from 10.3,46.9", 2, "the header lon,lat"),
        ("field fine.asc --from 10 -5", 2, "such as 10,-5"),
    ] {
        desk.run(words).exits(code).says(remedy);
    }
}
