//! Any two rules work together, or are refused with both their names. The engine's property tests
//! check what such mixes cost.

use crate::Desk;

const HEADER: &str = "ncols 6\nnrows 5\nxllcorner 0\nyllcorner 0\n";
const COSTS: &str = "7 1 1 2 1 1\n1 2 1 1 1 1\n1 1 5 6 2 1\n1 1 1 1 8 1\n-1 1 2 1 1 1\n";
const BASE: &str = "--legend 7=start --legend 8=goal --legend 6=station";
const LINE: &str = r#"{"type": "LineString", "coordinates": [[2.5, 0.5], [3.5, 0.5]]}"#;

/// A rule's name in a message, the flags that bring it, and the rules that it needs.
type Rule = (&'static str, &'static str, &'static [&'static str]);

const BUDGET: &[&str] = &["--capacity"];

/// Unequal sides come with the map.
const RULES: [Rule; 48] = [
    ("--capacity", "--capacity 1e7", &[]),
    ("--deadline", "--deadline 0", &[]),
    ("--gap", "--gap 0.1", &[]),
    ("--max-cost", "--max-cost 1e8", &[]),
    ("--via", "--via 3,3", &[]),
    ("--any-order", "--vias places.csv --any-order", &[]),
    ("--via-time", "--via-time 3", &["--via"]),
    ("--via-drain", "--via-drain 3", &["--via", "--capacity"]),
    ("--from-file", "--from-file places.csv", &[]),
    ("--nearest", "--nearest", &[]),
    ("--within", "--within 1", &[]),
    ("--avoid", "--avoid 4,0", &[]),
    ("--end-safe", "--end-safe", BUDGET),
    ("--fewest-turns", "--fewest-turns", &[]),
    ("--waypoints", "--waypoints", &[]),
    ("--initial", "--initial 1e6", BUDGET),
    ("reserve", "--reserve 2e6", &["--capacity", "--initial"]),
    ("--refill-time", "--refill-time 2", BUDGET),
    ("--refill-rate", "--refill-rate 2", &["--capacity", "--initial"]),
    ("--charge-power", "--charge-power 200", BUDGET),
    ("--power", "--power 100", BUDGET),
    ("--drain-map", "--drain-map layer.csv", BUDGET),
    ("--keepout", "--keepout mask.txt", &[]),
    ("--burn", "--burn line.geojson=3", &[]),
    ("--window", "--window 0,0,99,99", &[]),
    ("--radius", "--radius 1", &[]),
    ("--inflation-radius", "--inflation-radius 2", &[]),
    ("--snap", "--snap 2", &[]),
    ("--snap-start", "--snap-start 2", &[]),
    ("--diagonal", "--diagonal 1.5", &[]),
    ("--elevation", "--elevation layer.csv", &[]),
    ("--max-slope", "--max-slope 9", &["--elevation"]),
    ("--climb-drain", "--climb-drain 3", &["--capacity", "--elevation"]),
    ("--descent-gain", "--descent-gain 1", &["--capacity", "--elevation", "--climb-drain"]),
    ("one-way", "--legend 5=one-way:right", &[]),
    ("degrees", "--coordinates degrees", &[]),
    ("unequal sides", "", &[]),
    ("--cells", "--cells", &[]),
    ("--draw", "--draw picture.svg", &[]),
    ("--links", "--links links.csv", &[]),
    ("--floor", "--floor MAP", &[]),
    ("--wrap", "--wrap cols", &[]),
    ("moves", "--moves 32", &[]),
    ("--speed", "--speed 2", &[]),
    ("--turn-cost", "--turn-cost 2", &[]),
    ("--max-turn", "--max-turn 90", &[]),
    ("--hex", "--hex odd-r", &["--cells"]),
    ("--size", "--size 2", &["--cells"]),
];

/// As in docs/rules.md. A rule is also refused with whatever needs one of those beside it.
const REFUSED: [(&str, &[&str]); 16] = [
    ("--elevation", &["--cells"]),
    ("moves", &["one-way"]),
    ("--refill-rate", &["--charge-power"]),
    ("--max-cost", &["--deadline", "--gap"]),
    ("--fewest-turns", &["--deadline", "--gap"]),
    ("--nearest", &["--via", "--any-order", "--end-safe"]),
    ("--turn-cost", &["--capacity", "--fewest-turns", "--waypoints", "--hex"]),
    ("--max-turn", &["--capacity", "--fewest-turns", "--waypoints", "--hex"]),
    ("--diagonal", &["degrees", "unequal sides", "moves"]),
    ("degrees", &["--radius", "--inflation-radius", "--floor"]),
    ("--power", &["--drain-map"]),
    ("--descent-gain", &["--refill-rate", "--charge-power", "--any-order", "reserve"]),
    ("--floor", &["--wrap", "--drain-map", "--keepout", "--elevation", "--burn"]),
    ("--wrap", &["--size", "--radius", "--inflation-radius", "--hex"]),
    ("--size", &["--radius", "--inflation-radius", "one-way", "--hex"]),
    (
        "--hex",
        &["moves", "--radius", "--inflation-radius", "one-way", "--fewest-turns", "--waypoints"],
    ),
];

#[test]
fn any_two_rules_work_together_or_are_refused_by_name() {
    let desk = Desk::with(&[
        ("square.asc", &format!("{HEADER}cellsize 1\n{COSTS}")),
        ("oblong.asc", &format!("{HEADER}dx 1\ndy 1.5\n{COSTS}")),
        ("places.csv", "1,3\n2,3\n"),
        ("links.csv", "1,4,2,3,0.5\n"),
        ("line.geojson", LINE),
        ("layer.csv", &"0.1,0.2,0.1,0.3,0.2,0.1\n".repeat(5)),
        ("mask.txt", &format!(".....#\n{}", "......\n".repeat(4))),
    ]);
    let mut surprises = Vec::new();
    for (number, one) in RULES.iter().enumerate() {
        for other in &RULES[number + 1..] {
            let names = [&[one.0, other.0], one.2, other.2].concat();
            let flags = RULES.iter().filter(|rule| names.contains(&rule.0)).map(|rule| rule.1);
            let map = if names.contains(&"unequal sides") { "oblong.asc" } else { "square.asc" };
            let words = format!("route MAP {BASE} {} --json", Vec::from_iter(flags).join(" "));
            let ran = desk.run(&words.replace("MAP", map));

            let pairs = REFUSED.iter().flat_map(|(one, others)| others.iter().map(|it| [*one, it]));
            let mut clashes =
                pairs.filter(|pair| pair.iter().all(|it| names.contains(it))).peekable();
            let is_as_expected = match clashes.peek() {
                None => ran.code == 0 && ran.json()["status"] == "found",
                Some(_) => {
                    ran.code == 2
                        && clashes.any(|pair| pair.iter().all(|it| ran.stderr.contains(it)))
                }
            };
            if !is_as_expected {
                surprises
                    .push(format!("{} with {}: {:.200}{}", one.0, other.0, ran.stdout, ran.stderr));
            }
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.concat());
}
