//! The rules that are one of a few words.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// Declares a rule's choices together with the words that flags and keywords spell them with.
macro_rules! choice {
    ($(#[$doc:meta])* $type:ident, $name:literal, $expected:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)*
    }) => {
        $(#[$doc])*
        ///
        #[doc = concat!("It prints as, and parses from, ", $expected, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $type {
            #[doc(hidden)]
            pub const WORDS: &[&str] = &[$($word),*];
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)* })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self, Error> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(Error::Choice { name: $name, word: word.into(), expected: $expected }),
                }
            }
        }
    };
}

choice! {
    /// The directions in which a step can go. More give straighter routes.
    Moves, "moves", "4, 8, 16 or 32" {
        /// Up, down, left and right.
        #[default]
        Four = "4",
        /// The diagonals too.
        Eight = "8",
        /// Also a knight's moves, of 1 by 2 cells. Such a step follows the straight line between its two
        /// centres, and every cell that it crosses must be open.
        Sixteen = "16",
        /// Also the steps of 1 by 3 cells, and of 2 by 3.
        ThirtyTwo = "32",
    }
}

choice! {
    /// How many of the two cells beside a step through a corner may be walls.
    CutCorners, "cut corners", "never, one-side or always" {
        /// Neither.
        #[default]
        Never = "never",
        /// One.
        OneSide = "one-side",
        /// Both.
        Always = "always",
    }
}

choice! {
    /// What a step pays for each unit of its length.
    StepCost, "step cost", "entered or mean" {
        /// The cost of the cell that it enters. A long step pays for each cell that it crosses, by its length
        /// within that cell, and pays its length within the cell that it leaves at the cell where it lands.
        #[default]
        Entered = "entered",
        /// The mean of the costs along its line, as in GIS tools.
        Mean = "mean",
    }
}

choice! {
    /// What a step takes from the budget.
    Drain, "drain", "cost or distance" {
        /// Its cost, as from a clock.
        #[default]
        Cost = "cost",
        /// Its length, as from a battery.
        Distance = "distance",
    }
}

choice! {
    /// The arrow of a cell. No step into or out of the cell has a part against it, so crossing it
    /// sideways is allowed.
    OneWay, "one way", "none, up, down, left or right" {
        /// There is no arrow.
        #[default]
        None = "none",
        /// Towards row 0.
        Up = "up",
        /// Away from row 0.
        Down = "down",
        /// Towards column 0.
        Left = "left",
        /// Away from column 0.
        Right = "right",
    }
}

choice! {
    /// How the rows or columns of a map of hexagons are staggered. Positions stay `(row, col)`.
    Hex, "hex", "odd-r, even-r, odd-q or even-q" {
        /// The odd rows lie half a cell to the right.
        #[default]
        OddR = "odd-r",
        /// The even rows do.
        EvenR = "even-r",
        /// The odd columns lie half a cell lower.
        OddQ = "odd-q",
        /// The even columns do.
        EvenQ = "even-q",
    }
}

choice! {
    /// Which edges of a map are joined.
    Wrap, "wrap", "cols, rows, both or none" {
        /// None are.
        #[default]
        None = "none",
        /// The last column neighbours the first.
        Cols = "cols",
        /// The last row neighbours the first.
        Rows = "rows",
        /// Both pairs are, as on a torus.
        Both = "both",
    }
}

impl Moves {
    pub(crate) fn count(self) -> usize {
        4 << self as usize
    }

    /// The most rows or columns that a step spans.
    #[doc(hidden)]
    #[inline]
    pub fn reach(self) -> usize {
        (self as usize).max(1)
    }
}

impl Wrap {
    /// Whether the rows go round, and whether the columns do.
    #[doc(hidden)]
    #[inline]
    pub fn axes(self) -> [bool; 2] {
        [matches!(self, Self::Rows | Self::Both), matches!(self, Self::Cols | Self::Both)]
    }
}

impl OneWay {
    /// Every choice, in the order in which `as u8` numbers them.
    #[doc(hidden)]
    pub const ALL: [Self; 5] = [Self::None, Self::Up, Self::Down, Self::Left, Self::Right];

    /// The rows and the columns of a step along the arrow.
    #[doc(hidden)]
    #[inline(always)]
    pub fn along(self) -> [i8; 2] {
        [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]][self as usize]
    }
}
