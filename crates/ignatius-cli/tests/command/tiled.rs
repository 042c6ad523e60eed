use crate::Desk;

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" {attributes} width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="missing.tsx"/>
 <tileset firstgid="7" source="missing too.tsx"/>
 {layers}
</map>"#
    )
}

fn layer(name: &str, form: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data {form}>{tiles}</data></layer>"#)
}

const CSV: &str = r#"encoding="csv""#;
const SQUARES: &str = r#"orientation="orthogonal""#;
const FIELD: &str = "field m.tmx --from 0,0 --legend 0=1 --legend 2=wall --legend 9=5";

#[test]
fn tile_numbers_are_classes_in_any_encoding() {
    // Tile 9 is flipped, and turned as a hexagon can be.
    let tiles = "0,2,0,\n0,2415919113,0";
    let chunk = format!(r#"<chunk x="0" y="0" width="3" height="2">{tiles}</chunk>"#);
    for (form, data) in [
        (CSV, tiles),
        (CSV, &chunk),
        (r#"encoding="base64""#, "AAAAAAIAAAAAAAAAAAAAAAkAAJAAAAAA"),
        (r#"encoding="base64" compression="zlib""#, "eJxjYGBgYGJAAE4GhgkgGgADWACc"),
    ] {
        let desk = Desk::with(&[("m.tmx", &tmx(SQUARES, &layer("ground", form, data)))]);
        assert_eq!(desk.run(FIELD).exits(0).stdout, "0,inf,8\n1,6,7\n");
        desk.run("field m.tmx --from 0,0").exits(2).says("no meaning for 0, 2, 9");
    }
}

#[test]
fn one_of_several_layers_must_be_named() {
    let [floor, walls] =
        [("floor", "0,0,0,0,0,0"), ("walls", "0,2,0,0,2,0")].map(|it| layer(it.0, CSV, it.1));
    let desk = Desk::with(&[(
        "m.tmx",
        &tmx(SQUARES, &format!(r#"{floor}<group name="up">{walls}</group>"#)),
    )]);
    desk.run(FIELD).exits(2).says("name one with --layer: there are `floor`, `up/walls`");
    desk.run(&format!("{FIELD} --layer roof")).exits(2).says("no tile layer is named `roof`");
    for name in ["walls", "up/walls"] {
        assert_eq!(desk.run(&format!("{FIELD} --layer {name}")).stdout, "0,inf,inf\n1,inf,inf\n");
    }
}

#[test]
fn a_hexagonal_map_brings_its_stagger() {
    for (axis, index, field) in [
        ("y", "odd", "0,1,2\n1,2,3\n"),
        ("y", "even", "0,1,2\n1,1,2\n"),
        ("x", "odd", "0,1,2\n1,2,2\n"),
        ("x", "even", "0,1,2\n1,1,2\n"),
    ] {
        let attributes =
            format!(r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}""#);
        let desk = Desk::with(&[("m.tmx", &tmx(&attributes, &layer("a", CSV, "0,0,0,0,0,0")))]);
        assert_eq!(desk.run(FIELD).stdout, field, "{axis} {index}");
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let before = r#"<chunk x="-3" y="0" width="3" height="2">0,0,0,0,0,0</chunk>"#;
    for (text, cause) in [
        (tmx(SQUARES, &layer("a", CSV, "0,0,0,0")), "too few tiles"),
        (tmx(SQUARES, &layer("a", CSV, "0,0,0,0,0,0,0")), "too many tiles"),
        (
            tmx(SQUARES, &layer("a", r#"encoding="base64""#, &"AAAA".repeat(12))),
            "not of the map's size",
        ),
        (tmx(SQUARES, &layer("a", CSV, r#"<tile gid="1"/>"#)), "expected <chunk>"),
        (tmx(SQUARES, &layer("a", CSV, "")), "no tiles"),
        (tmx(SQUARES, &layer("a", CSV, "0,x,0,0,0,0")), "cannot be read"),
        (tmx(SQUARES, &layer("a", CSV, before)), "turn off Infinite"),
        (
            tmx(SQUARES, &layer("a", r#"encoding="base64" compression="zstd""#, "AA==")),
            "format to CSV",
        ),
        (tmx(r#"orientation="staggered""#, &layer("a", CSV, "0,0,0,0,0,0")), "staggered"),
        (tmx(SQUARES, ""), "no tile layer"),
        ("<map".into(), "not the XML"),
    ] {
        Desk::with(&[("m.tmx", &text)]).run(FIELD).exits(2).says(cause);
    }
}
