//! The problems whose mazes are maps as they stand.

use ignatius::Rules;

use super::syntax::{Ends, Framing, PLAIN, Syntax, costs};

/// HDU 1072: a timer of 6 that must not reach 0, and stations that reset it.
pub const HDU1072: Syntax = Syntax {
    framing: Framing::Counted,
    spaced: true,
    costs: costs(&[(b"0", 0), (b"1234", 1)]),
    symbols: "0 (wall), 1 (floor), 2 (start), 3 (exit) or 4 (station), with spaces between",
    ends: Ends::Marked { start: b'2', one_start: true, goal: b'3' },
    station: Some(b'4'),
    rules: || Rules::new().capacity(6.0).reserve(1.0),
    ..PLAIN
};

/// Luogu P2802: one case of the same.
pub const P2802: Syntax = Syntax { framing: Framing::One, ..HDU1072 };

/// HDU 1026: from corner to corner, where a monster of n takes n seconds more.
pub const HDU1026: Syntax = Syntax {
    costs: {
        let (mut costs, mut monster) = (costs(&[(b"Xx", 0), (b".", 1)]), 0);
        while monster <= 9 {
            costs[(b'0' + monster) as usize] = 1 + monster;
            monster += 1;
        }
        costs
    },
    symbols: "`.`, `X` or a digit",
    ..PLAIN
};

/// HDU 1242: from any friend to Angel, where a guard takes a second more.
pub const HDU1242: Syntax = Syntax {
    costs: costs(&[(b"#", 0), (b".ra", 1), (b"x", 2)]),
    symbols: "`#` (wall), `.` (road), `x` (guard), `r` (friend) or `a` (Angel)",
    ends: Ends::Marked { start: b'r', one_start: false, goal: b'a' },
    ..PLAIN
};

/// POJ 2312: a tank, for which a brick wall takes a turn more.
pub const POJ2312: Syntax = Syntax {
    framing: Framing::UntilZeros,
    costs: costs(&[(b"SR", 0), (b"EYT", 1), (b"B", 2)]),
    symbols: "`S` (steel), `R` (river), `E` (empty), `B` (brick), `Y` (you) or `T` (target)",
    ends: Ends::Marked { start: b'Y', one_start: true, goal: b'T' },
    ..PLAIN
};
