use crate::model::Cell;

/// One step between any two open cells: stairs, a lift, a bridge or a teleporter. It has no length and no
/// slope, and cannot be taken while an end is closed.
///
/// ```
/// use ignatius::{Grid, Link, Planner, Query, Rules};
///
/// let rooms = Grid::from_u8(1, 5, &[1, 1, 0, 1, 1])?.with_links([Link::new((0, 1), (0, 3), 5.0)])?;
/// let route = Planner::new(rooms, Rules::new())?.route(&Query::new((0, 0), (0, 4)))?.unwrap();
/// assert_eq!((route.cost, route.links), (7.0, vec![2]));
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// All that it costs, which may be 0.
    pub cost: f64,
    /// What it takes from a budget, besides any climb drain. Default: its cost where steps drain theirs,
    /// what that time drains with a power, and 0 where they drain by distance or by a drain map.
    pub drain: Option<f64>,
    /// Whether the way back is barred. Default: no.
    pub one_way: bool,
}

impl Link {
    /// A link that may be taken both ways.
    pub fn new(from: Cell, to: Cell, cost: f64) -> Self {
        Self { from, to, cost, drain: None, one_way: false }
    }

    /// Sets [`drain`](field@Self::drain).
    #[must_use]
    pub fn drain(self, drain: f64) -> Self {
        Self { drain: Some(drain), ..self }
    }

    /// Sets [`one_way`](field@Self::one_way).
    #[must_use]
    pub fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }
}
