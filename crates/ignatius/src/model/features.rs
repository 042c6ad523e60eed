//! The ways in which a problem can differ from the simplest one: four moves over cells that cost
//! alike, and a budget that drains that cost and refills at once.
//!
//! Each quick kernel lists the features that it handles. A new feature is on no list, so a problem
//! that has it falls to A* or to a label search, which know steps only through the
//! [`Board`](super::Board).

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Features: u32 {
        /// There are eight moves, or more.
        const DIAGONALS = 1 << 0;
        /// A diagonal step may brush a wall.
        const CUT_CORNERS = 1 << 1;
        /// A diagonal step is as long as two straight ones, or nearly.
        const LONG_DIAGONALS = 1 << 2;
        /// A straight step's length is not 1.
        const SCALED = 1 << 3;

        /// Steps of one length differ in weight.
        const VARIED = 1 << 4;
        /// Costs are not stored as bytes.
        const WIDE_COSTS = 1 << 5;
        /// A step pays for the cell that it leaves too.
        const MEAN = 1 << 6;
        /// A step may weigh nothing, or so little that rounding loses it in a total.
        const VANISHING = 1 << 7;
        /// A search adds up something other than cost.
        const OTHER_METRIC = 1 << 8;

        /// Some steps drain their length or their time.
        const OTHER_DRAINS = 1 << 9;
        /// Some cells have drains of their own.
        const OWN_DRAINS = 1 << 10;
        /// Whether a step's drain depends on the cell left depends on the cell entered.
        const MIXED_DRAINS = 1 << 11;
        /// A refill adds to the cost.
        const REFILL_TIME = 1 << 12;
        /// A refill may stop short of full, and its time grows with its amount.
        const REFILL_RATE = 1 << 13;

        /// A step's length depends on its axis, and maybe on its row.
        const UNEQUAL_SIDES = 1 << 14;
        /// Arrows bar some steps in one direction.
        const ONE_WAY = 1 << 15;
        /// A step's slope changes its cost, or bars it.
        const SLOPES = 1 << 16;
        /// A step drains more for rising.
        const CLIMBS = 1 << 17;

        /// Some moves go in a straight line past the neighbours.
        const LEAPS = 1 << 18;
        /// Some moves join two particular cells.
        const LINKS = 1 << 19;
        /// Some link drains other than it costs.
        const LINK_DRAINS = 1 << 20;
        /// Some link may be taken in one direction only.
        const ONE_WAY_LINKS = 1 << 21;
        /// Steps cross a *seam*, from one edge of the grid to the opposite one.
        const WRAP = 1 << 22;
        /// Each cell has only two of its diagonal steps.
        const HEXAGONS = 1 << 23;
        /// The step before changes what a step costs, or bars it. There is then no budget.
        const TURNS = 1 << 24;
    }
}

impl Features {
    /// With none of these, a step's cost and legality follow from the costs of the cells round it.
    pub const IRREGULAR: Self = Self::UNEQUAL_SIDES.union(Self::ONE_WAY).union(Self::SLOPES);

    /// The same for its drain too.
    pub const RELIEF: Self = Self::IRREGULAR.union(Self::CLIMBS);

    /// With none of these, every move is to a neighbour.
    pub const FAR_MOVES: Self = Self::LEAPS.union(Self::LINKS);

    /// All that links and seams can add.
    pub const CROSSINGS: Self =
        Self::LINKS.union(Self::LINK_DRAINS).union(Self::ONE_WAY_LINKS).union(Self::WRAP);

    /// Those that bear on refills. All the others are about steps, so a search that takes its steps
    /// and its lower bounds from the board handles them.
    pub const OF_REFILLS: Self = Self::REFILL_TIME.union(Self::REFILL_RATE);

    /// These features if `condition` holds, and else none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}
