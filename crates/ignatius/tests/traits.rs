//! The traits that the compiler derives unasked are part of what callers rely on.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use ignatius::*;

fn is_plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}

/// This fails by not compiling.
const _: fn() = || {
    is_plain::<(Grid, Edit, Rules, Query, Planner, Cancel, Error)>();
    is_plain::<(Route, NoRoute, Reason, Field, Reach, ReachClass)>();
    is_plain::<(Moves, CutCorners, StepCost, Drain, OneWay, SlopeCost)>();
    is_plain::<(Allocation, Flow, Matrix, Preparation)>();
};
