//! The kernels that can be chosen.

use crate::kernels::Wave;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kernel {
    Hierarchy,
    JumpPoints,
    Sweeps,
    Stencils,
    AStar,
    Bitboards,
    Countdown,
    Stops(Survey),
    Floods,
    BoundedLabels,
    Labels,
    Pareto,
}

/// How the search over stops first bounds the segments from a stop. They differ in speed alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Survey {
    /// By the heuristics, with no search. A leg may then prove impossible.
    Guessed,
    /// The same, less the stations that a search shows to be out of range. The planner keeps these
    /// searches' results.
    Remembered,
    /// By one search for the drains, and one for the costs that keeps near the cheapest route.
    Guided,
    /// By one search for the drains, and one for all the costs. Only this one serves vias.
    Measured,
    /// By the index's station graph.
    Indexed,
}

impl Kernel {
    /// What the log calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hierarchy => "contraction hierarchy",
            Self::JumpPoints => "jump point search",
            Self::Sweeps => Wave::SWEEPS,
            Self::Stencils => Wave::STENCILS,
            Self::AStar => Wave::A_STAR,
            Self::Bitboards => "bitboards",
            Self::Countdown => "countdown",
            Self::Stops(Survey::Guessed) => "search over stops, with guessed bounds",
            Self::Stops(Survey::Remembered) => "search over stops, with remembered ranges",
            Self::Stops(Survey::Guided) => "search over stops, with guided bounds",
            Self::Stops(Survey::Measured) => "search over stops, with measured bounds",
            Self::Stops(Survey::Indexed) => "search over stops, with the station graph",
            Self::Floods => "floods from the stations",
            Self::BoundedLabels => "bounded labels on the grid",
            Self::Labels => "labels on the grid",
            Self::Pareto => "Pareto labels on the grid",
        }
    }
}
