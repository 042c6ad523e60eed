use crate::Desk;

#[test]
fn fields_and_reach_are_csvs() {
    let desk = Desk::with(&[("m", "+S2#\n...G")]);
    assert_eq!(desk.run("field m").exits(0).stdout, "1,0,2,inf\n2,1,2,3\n");
    assert_eq!(
        desk.run("field m --to 0,2 --max-cost 3 --moves 8 --diagonal 1.25").stdout,
        "3,2,0,inf\ninf,2.5,2,3\n"
    );
    assert_eq!(
        desk.run("field m --from 0,3").exits(0).says("on a wall").stdout,
        "inf,inf,inf,inf\n".repeat(2)
    );
    assert_eq!(desk.run("reach m --capacity 2").exits(0).stdout, "2,2,1,0\n2,1,1,0\n");
    desk.run("field m --to 0,0 --capacity 3").exits(2).says("--capacity none");
    desk.run("reach m").exits(2).says("--capacity");
}

#[test]
fn a_batch_keeps_its_order_on_any_threads() {
    let map: String = (0..40 * 41)
        .map(|at| if at % 41 == 40 { '\n' } else { ['.', '.', '3', '#', '.'][at * at / 7 % 5] })
        .collect();
    let queries: String = (0..600)
        .map(|i| format!("{},{},{},{}\n", i % 40, i * 7 % 40, i * 11 % 37, i * 3 % 31))
        .collect();
    let desk = Desk::with(&[("m", &map), ("q.csv", &queries)]);
    let one = desk
        .run("batch m q.csv --threads 1")
        .exits(0)
        .says("600 queries")
        .says("no_route")
        .says("found")
        .stdout;
    assert_eq!(desk.feed("batch m - --threads 3 --prepare", &queries).stdout, one);
    let paths = desk.run("batch m q.csv --paths --threads 1").stdout;
    assert_eq!(desk.run("batch m q.csv --paths --threads 3").stdout, paths);
    assert_eq!(
        paths.lines().nth(1).unwrap(),
        desk.run("route m --from 1,7 --to 11,3 --json").exits(0).stdout.trim_end()
    );
    desk.feed("batch m -", "0,0,1,1\n0,0,1,x\n").exits(2).says("<stdin>:2:7");
    desk.run("batch m q.csv --verify").exits(2).says(".scen");
}

#[test]
fn verify_fails_on_any_length_that_differs() {
    let desk = Desk::with(&[("m.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n")]);
    let verify =
        |row: &str| desk.feed("batch m.map - --verify", &format!("version 1\n0 m 4 2 {row}\n"));
    verify("0 0 1 1 1.41421").exits(0);
    verify("0 0 3 1 0").exits(0);
    verify("0 0 1 1 1.41422").exits(1).says("line 2: the file says 1.41422");
    verify("0 0 1 1 0").exits(1);
    verify("0 0 3 1 3.41421").exits(1);
}
