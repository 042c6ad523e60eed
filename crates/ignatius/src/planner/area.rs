//! Answers that are a rectangle of values: one for each cell, or for each start and goal.

use std::ops::Index;

use crate::model::Cell;

macro_rules! area {
    ($(#[$doc:meta])* $name:ident of $value:ty $(, with $bounds:ident)?) => {
        $(#[$doc])*
        ///
        /// It is indexed by `(row, col)`, and panics if that is outside it.
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            pub(crate) cols: usize,
            pub(crate) values: Vec<$value>,
            $(pub(crate) $bounds: Option<Vec<f64>>,)?
        }

        impl $name {
            /// The numbers of rows and columns.
            pub fn shape(&self) -> (usize, usize) {
                (self.values.len() / self.cols, self.cols)
            }

            /// Every value, row by row.
            pub fn as_slice(&self) -> &[$value] {
                &self.values
            }

            /// Every value, row by row, without a copy.
            pub fn into_vec(self) -> Vec<$value> {
                self.values
            }

            $(
            /// After a query with a [deadline](crate::Query::deadline), what no route costs less than, row
            /// by row. A value that equals its bound is proven cheapest.
            pub fn $bounds(&self) -> Option<&[f64]> {
                self.$bounds.as_deref()
            }
            )?
        }

        impl Index<Cell> for $name {
            type Output = $value;

            fn index(&self, (row, col): Cell) -> &$value {
                &self.values[row * self.cols..][..self.cols][col]
            }
        }
    };
}

area! {
    /// The least cost for each cell; infinite where there is no route.
    Field of f64, with lower_bounds
}

area! {
    /// For each cell, the row and the column of the next one on a cheapest route to a goal. Both are -1 on a goal,
    /// and where there is no route.
    Flow of [i32; 2]
}

impl Flow {
    /// The cell after this one; `None` on a goal, and where there is no route.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let [row, col] = self[cell];
        (row >= 0).then_some((row as usize, col as usize))
    }
}

area! {
    /// For each cell, whether a traveller gets there, and away again.
    Reach of ReachClass
}

/// What a budget allows at one cell. `as u8` gives the number that the command prints. There will
/// never be a fourth class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum ReachClass {
    /// No route leads here.
    Unreachable = 0,
    /// A route leads here, but no station can be reached afterwards.
    Stranded = 1,
    /// A route leads here with enough left to go on to a station.
    Safe = 2,
}

area! {
    /// For each cell, which end its cheapest route has: that end's place among those given, from 0,
    /// with closed ones counted. It is -1 where there is no route.
    Allocation of i32
}

impl Allocation {
    /// The same for places, each of which is a run of the ends that were given. `ends` says where each run ends.
    #[doc(hidden)]
    #[must_use]
    pub fn grouped(mut self, ends: &[usize]) -> Self {
        for run in self.values.chunk_by_mut(|a, b| a == b).filter(|run| run[0] >= 0) {
            run.fill(ends.partition_point(|&end| end <= run[0] as usize) as i32);
        }
        self
    }
}

area! {
    /// A row for each start, with the cost of the route to each goal; infinite where there is none.
    Matrix of f64, with lower_bounds
}
