//! The header is what cbindgen makes of the source.

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let header = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let was_stale = header.unwrap().write_to_file("include/ignatius.h");
    assert!(!was_stale, "include/ignatius.h was out of date, and has been made again: commit it");
}
