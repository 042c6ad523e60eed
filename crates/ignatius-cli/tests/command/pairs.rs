//! Any two rules work together, or are refused with both their names. The engine's property tests
//! check what such mixes cost.

use crate::Desk;

const HEADER: &str = "ncols 6\nnrows 5\nxllcorner 0\nyllcorner 0\n";
const COSTS: &str = "7 1 1 2 1 1\n1 2 1 1 1 1\n1 1 5 6 2 1\n1 1 1 1 1 1\n-1 1 2 1 1 8\n";
const BASE: &str = "--legend 7=start --legend 8=goal --legend 6=station --capacity 1e7";

/// Each rule's name in a message, and the flags that bring it. Unequal sides come with the map.
const RULES: [(&str, &str); 32] = [
    ("--deadline", "--deadline 0"),
    ("--gap", "--gap 0.1"),
    ("--max-cost", "--max-cost 1e8"),
    ("--via", "--via 3,3"),
    ("--vias", "--vias places.csv --any-order"),
    ("--from-file", "--from-file places.csv"),
    ("--nearest", "--nearest"),
    ("--end-safe", "--end-safe"),
    ("--fewest-turns", "--fewest-turns"),
    ("--waypoints", "--waypoints"),
    ("--refill-rate", "--refill-rate 2 --initial 1e6"),
    ("--drain-map", "--drain-map layer.csv"),
    ("--keepout", "--keepout mask.txt"),
    ("--radius", "--radius 1"),
    ("--inflation-radius", "--inflation-radius 2"),
    ("--snap", "--snap 2"),
    ("--diagonal", "--diagonal 1.5"),
    ("--elevation", "--elevation layer.csv --climb-drain 3"),
    ("one-way", "--legend 5=one-way:right"),
    ("degrees", "--coordinates degrees"),
    ("unequal sides", ""),
    ("--cells", "--cells"),
    ("--draw", "--draw picture.svg"),
    ("--links", "--links links.csv"),
    ("--floor", "--floor MAP"),
    ("--wrap", "--wrap cols"),
    ("moves", "--moves 32"),
    ("--speed", "--speed 2"),
    ("--power", "--power 100"),
    ("--via-time", "--via 2,1 --via-time 3"),
    ("--reserve", "--reserve 2e6"),
    ("--snap-start", "--snap-start 2"),
];

#[test]
fn any_two_rules_work_together_or_are_refused_by_name() {
    let desk = Desk::with(&[
        ("square.asc", &format!("{HEADER}cellsize 1\n{COSTS}")),
        ("oblong.asc", &format!("{HEADER}dx 1\ndy 1.5\n{COSTS}")),
        ("places.csv", "1,4\n2,3\n"),
        ("links.csv", "1,4,2,3,0.5\n"),
        ("layer.csv", &"0.1,0.2,0.1,0.3,0.2,0.1\n".repeat(5)),
        ("mask.txt", &format!(".....#\n{}", "......\n".repeat(4))),
    ]);
    let mut refused = Vec::new();
    for (number, (one, first)) in RULES.into_iter().enumerate() {
        for (other, second) in RULES.into_iter().skip(number + 1) {
            let map = if first.is_empty() || second.is_empty() { "oblong" } else { "square" };
            let words = format!("route MAP {BASE} {first} {second} --json");
            let ran = desk.run(&words.replace("MAP", &format!("{map}.asc")));
            if ran.code == 2 {
                ran.says(one).says(other);
                refused.push(format!("{one} {other}"));
            } else {
                assert_eq!(ran.json()["status"], "found", "{one} {other}: {}", ran.stdout);
            }
        }
    }
    let expected = [
        "--deadline --max-cost",
        "--deadline --fewest-turns",
        "--gap --max-cost",
        "--gap --fewest-turns",
        "--via --nearest",
        "--vias --nearest",
        "--nearest --end-safe",
        "--nearest --via-time",
        "--drain-map --floor",
        "--drain-map --power",
        "--keepout --floor",
        "--radius degrees",
        "--radius --wrap",
        "--inflation-radius degrees",
        "--inflation-radius --wrap",
        "--diagonal degrees",
        "--diagonal unequal sides",
        "--diagonal moves",
        "--elevation --cells",
        "--elevation --floor",
        "one-way moves",
        "degrees --floor",
        "--floor --wrap",
    ];
    assert_eq!(refused, expected);
}
