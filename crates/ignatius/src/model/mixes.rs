//! The rules that do not go together, or with some layer of a grid.

use std::f64::consts::SQRT_2;

use super::{Error, Layers, Moves, Rules, Wrap};

/// What an error calls a rule or a layer, if it is in use.
type Part = Option<&'static str>;

/// `has_arrows` may speak of arrows that are yet to be set.
#[inline]
pub(crate) fn check_mixes(rules: &Rules, layers: &Layers, has_arrows: bool) -> Result<(), Error> {
    let hex = rules.hex.map(|_| "hex");
    let wrap = rules.wrap.filter(|&wrap| wrap != Wrap::None).map(|_| "wrap");
    let size = (rules.size > 1).then_some("size");
    let floors = (!layers.panels.is_empty()).then_some("floor");
    let leaps = (rules.moves.reach() > 1).then_some("16 or 32 moves");
    let turns = rules.rule_of_turns();
    let power = rules.power.and(Some("power"));
    let charge_power = rules.charge_power.and(Some("charge_power"));
    let gain = (rules.descent_gain > 0.0).then_some("descent_gain");
    if [hex, wrap, size, floors, leaps, turns, power, charge_power, gain] == [None; 9] {
        return Ok(());
    }
    let moves = (rules.moves != Moves::Four).then_some("moves");
    let radius = (rules.radius > 0.0).then_some("radius");
    let inflation = (rules.inflation_radius > 0.0).then_some("inflation_radius");
    let heights = (!layers.heights.is_empty()).then_some("elevation");
    let arrows = has_arrows.then_some("one-way cells");
    let earth = rules.south_latitude.map(|_| "a map in degrees or Mercator");
    let oblong = (!rules.has_equal_sides()).then_some("cells with unequal sides");
    let diagonal = (rules.diagonal != SQRT_2).then_some("diagonal");
    let capacity = rules.capacity.map(|_| "capacity");
    let drain_map = layers.drains_everywhere.then_some("drain_map");
    let rate = rules.refill_rate.and(Some("refill_rate"));

    refuse(hex, &[moves, turns, wrap, size, radius, inflation, heights, arrows, earth, oblong])?;
    refuse(wrap, &[floors, size, radius, inflation])?;
    refuse(size, &[radius, inflation, heights, arrows, earth, oblong])?;
    refuse(floors, &[earth])?;
    refuse(leaps, &[diagonal, arrows])?;
    refuse(turns, &[capacity])?;
    refuse(power, &[drain_map])?;
    refuse(charge_power, &[rate])?;
    refuse(gain, &[rate, charge_power])?;
    if earth.is_some() && rules.wrap.is_some_and(|wrap| wrap.axes()[0]) {
        return Err(Error::conflict(
            "on a map in degrees or Mercator only the columns can wrap, since the poles are no neighbours",
        ));
    }
    Ok(())
}

fn refuse(one: Part, others: &[Part]) -> Result<(), Error> {
    match one.zip(others.iter().copied().flatten().next()) {
        Some((one, other)) => Err(Error::mix(one, other)),
        None => Ok(()),
    }
}
