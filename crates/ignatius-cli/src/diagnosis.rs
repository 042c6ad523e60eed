//! Why a trip has no route, and what would give it one, in words.

use ignatius::{NoRoute, Point, Query, ReachClass, Reason, SlopeCost};
use ignatius_draw::short;
use ignatius_maps::internal::{Number, Places};

use crate::loopholes;
use crate::setup::Setup;

/// All that an answer is told in terms of.
pub struct Trip {
    pub setup: Setup,
    pub starts: Places,
    pub goals: Places,
    pub vias: Places,
    pub any_order: bool,
    pub nearest: bool,
    pub max_cost: Option<f64>,
}

impl Trip {
    pub fn with_stops(&self, query: Query) -> Query {
        let query = query.starts(self.starts.cells()).goals(self.goals.cells());
        query.via(self.vias.cells()).any_order(self.any_order)
    }

    pub fn cause(&self, why: &NoRoute) -> String {
        let stop = self.stop(why.via_index);
        match &self.setup.planner.rules().slope_cost {
            _ if !why.too_steep => self.obstacle(why.reason, why.via_index),
            SlopeCost::Table(rows) => {
                let (least, most) = (short(rows[0].0), short(rows[rows.len() - 1].0));
                format!(
                    "only the slope table, which allows {least} to {most}, bars the way to {stop}"
                )
            }
            _ => format!(
                "only slopes of more than 5, which are cliffs to a walker, bar the way to {stop}"
            ),
        }
    }

    fn stop(&self, via: Option<usize>) -> String {
        let named =
            |via: usize| format!("via {} ({})", via + 1, self.setup.name(self.vias.points[via]));
        via.map_or("the goal".into(), named)
    }

    /// `via` is the one that is the cause, if any is.
    pub fn obstacle(&self, reason: Reason, via: Option<usize>) -> String {
        let (setup, radius, stop) =
            (&self.setup, self.setup.planner.rules().radius, self.stop(via));
        let (grid, has_slopes) =
            (setup.planner.grid(), setup.planner.rules().slope_cost != SlopeCost::None);
        let others = [
            (grid.has_keepout(), " and keep-out zones"),
            (!setup.flags.avoid.is_empty(), " and avoided cells"),
            (grid.has_arrows(), " and one-way cells"),
            (grid.has_elevation() && has_slopes, " and steep slopes"),
            (setup.planner.rules().max_turn.is_some(), " and turns that are too sharp"),
        ];
        let walls =
            others.into_iter().filter(|it| it.0).fold(String::from("walls"), |all, it| all + it.1);
        match (reason, via) {
            (Reason::StartBlocked, _) => setup.why_all_closed("start", &self.starts),
            (Reason::GoalBlocked, _) => setup.why_all_closed("goal", &self.goals),
            (Reason::ViaBlocked, Some(via)) => {
                setup.why_closed(&format!("via {}", via + 1), self.vias.points[via])
            }
            (Reason::MaxCost, _) => {
                let what = if self.vias.points.is_empty() { "goal" } else { "whole trip" };
                format!("no {what} is within --max-cost {}", self.max_cost.unwrap_or_default())
            }
            (Reason::Budget, _) if self.is_stuck_below_reserve() => {
                "the initial budget is below the reserve, and reaches no station".into()
            }
            (Reason::Budget, Some(1..)) if self.any_order => {
                format!("the budget does not last for {stop} and those given before it")
            }
            (Reason::Budget, Some(_)) => format!("the budget runs out on the way to {stop}"),
            (Reason::Budget, _) if setup.flags.end_safe => {
                "the budget does not last to the goal and on to a station".into()
            }
            (Reason::Budget, _) if self.vias.points.is_empty() => {
                "the budget runs out on the way".into()
            }
            (Reason::Budget, _) => "the budget lasts for the vias, but not on to the goal".into(),
            _ if grid.links().is_empty() && self.spans_floors() => {
                "only --links join floors, and there are none".into()
            }
            _ if setup.planner.rules().size > 1 => {
                format!("{walls} leave no way to {stop} for --size {}", setup.planner.rules().size)
            }
            _ if radius > 0.0 => {
                format!("{walls}, widened by --radius {radius}, cut {stop} off from the start")
            }
            _ => format!("{walls} cut {stop} off from the start"),
        }
    }

    fn is_stuck_below_reserve(&self) -> bool {
        let (Setup { planner, query, flags, .. }, starts) = (&self.setup, self.starts.cells());
        let reach = || planner.reach(&query.clone().starts(starts.clone()));
        flags.initial.is_some_and(|initial| initial < planner.rules().reserve)
            && reach().is_ok_and(|reach| starts.clone().all(|it| reach[it] != ReachClass::Safe))
    }

    /// Whether some via, or every goal, is on a floor that has no start.
    fn spans_floors(&self) -> bool {
        let floor = |point: &Point| self.setup.map.location(point.cell).floor;
        let is_apart =
            |point: &Point| self.starts.points.iter().all(|start| floor(start) != floor(point));
        !self.setup.map.floors.is_empty()
            && (self.vias.points.iter().any(is_apart) || self.goals.points.iter().all(is_apart))
    }

    pub fn remedy(&self, why: &NoRoute) -> String {
        let capacity = self.setup.planner.rules().capacity.unwrap_or(0.0);
        match (why.reason, why.min_capacity.map(|least| Number(least).tidy())) {
            (Reason::WalledOff, _) => {
                let loophole = loopholes::find(
                    &self.setup,
                    &self.with_stops(self.setup.crowd.clone()),
                    why.too_steep,
                );
                match (
                    loophole,
                    self.vias.points.is_empty() && !self.nearest && !self.spans_floors(),
                ) {
                    (Some(flags), true) => {
                        format!(
                            "; {flags} would get through, and --nearest goes as close as one can"
                        )
                    }
                    (Some(flags), false) => format!("; {flags} would get through"),
                    (None, true) => "; --nearest goes as close as one can".into(),
                    (None, false) => String::new(),
                }
            }
            (Reason::Budget, None) => {
                "; no capacity would do, since no station can be reached from the goal".into()
            }
            (_, Some(least))
                if least <= capacity * (1.0 + 5e-10) && self.setup.flags.initial.is_some() =>
            {
                format!(
                    "; the initial budget is the cause, since starting full it needs capacity {}",
                    at_least(least)
                )
            }
            (_, Some(least)) => format!("; it needs capacity {}", at_least(least)),
            _ => String::new(),
        }
    }
}

/// A short number that is not below the one given, so that typing it in works.
fn at_least(number: f64) -> String {
    let raised = [number, number + 0.0005, number * 1.005].map(short);
    let is_enough = |text: &String| text.parse().is_ok_and(|shown: f64| shown >= number);
    raised.into_iter().find(is_enough).unwrap_or_else(|| number.to_string())
}

/// A short number that is not above the one given, so that it is still a lower bound.
pub fn at_most(number: f64) -> String {
    let number = Number(number).tidy();
    let lowered = [number, number - 0.0005, number * 0.995].map(short);
    let is_below = |text: &String| text.parse().is_ok_and(|shown: f64| shown <= number);
    lowered.into_iter().find(is_below).unwrap_or_else(|| number.to_string())
}
