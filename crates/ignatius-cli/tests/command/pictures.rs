use crate::Desk;

#[test]
fn every_command_draws_every_kind() {
    let desk = Desk::with(&[("m", "S.....G\n###+###")]);
    for (command, code, legend) in [
        ("route m --capacity 5", 0, "budget left"),
        ("route m --capacity 3", 1, "can be reached"),
        ("route m --to 0,0", 0, "route"),
        ("field m", 0, "least cost"),
        ("reach m --capacity 5", 0, "stranded"),
    ] {
        for name in ["p.svg", "p.PNG", "p.html"] {
            desk.run(&format!("{command} --draw {name}")).exits(code);
        }
        assert!(desk.read("p.svg").contains(legend), "{command}");
        assert!(desk.read("p.html").starts_with("<!doctype html>"));
        let png = image::open(desk.0.path().join("p.PNG")).unwrap().to_rgb8();
        let wall = png.pixels().filter(|pixel| pixel.0 == [0x39, 0x41, 0x4f]).count();
        assert!((5 * 128 * 128..7 * 128 * 128).contains(&wall), "{command}: {wall}");
    }
}

#[test]
fn the_terminal_shows_both_passes_and_has_colour_only_if_asked() {
    let desk = Desk::with(&[("m", "S.+\n#.#\n#.#\n#G#")]);
    let plain = desk.run("route m --capacity 4 --initial 2").says("S>>v@<\n##v ##\n").stdout;
    let with = |variables: &[&str]| {
        let output = desk
            .command("route m --capacity 4 --initial 2")
            .envs(variables.iter().map(|name| (name, "1")))
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert!(with(&["CLICOLOR_FORCE"]).contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(with(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
}

#[test]
fn a_large_map_fits_the_window_and_a_small_page() {
    let mut rng = fastrand::Rng::with_seed(1);
    let row = |_| {
        (0..1024).map(|_| format!("{:.3}", 1.0 + 9.0 * rng.f64())).collect::<Vec<_>>().join(",")
            + "\n"
    };
    let desk = Desk::with(&[("m.csv", &(0..1024).map(row).collect::<String>())]);
    let shown = desk.run("route m.csv --from 0,0 --to 1023,1023 --draw p.html").exits(0).stdout;
    assert!(shown.lines().count() < 80 && shown.lines().all(|line| line.chars().count() <= 100));
    assert!(desk.read("p.html").len() < 2_000_000);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let name = "<script>&\"{{data}}\x01.txt";
    let desk = Desk::with(&[(name, "SG")]);
    for picture in ["p.svg", "p.html", "p.png"] {
        desk.run(&format!("route {name} --draw {picture}")).exits(0);
    }
    for picture in ["p.svg", "p.html"] {
        assert!(
            desk.read(picture)
                .contains("<title>&lt;script&gt;&amp;&quot;{{data}}\u{fffd}.txt</title>")
        );
    }
}

#[test]
fn a_picture_that_cannot_be_written_leaves_nothing() {
    let desk = Desk::with(&[("m", "SG")]);
    std::fs::create_dir(desk.0.path().join("taken.svg")).unwrap();
    desk.run("route m --draw taken.svg").exits(2).says("cannot write taken.svg");
    desk.run("route m --draw p.gif").exits(2).says(".png, .svg or .html");
    assert_eq!(std::fs::read_dir(desk.0.path()).unwrap().count(), 2);
}
