//! Changing a planner's cells and links.

use std::sync::Arc;

use super::{Planner, check_totals, largest_value};
use crate::model::{Body, Cell, Edit, Error, FarMoves, Index, Link, OneWay, check_mixes, memory};

impl Planner {
    /// Changes one cell, for this planner only. It keeps what it can of the index of
    /// [`prepare`](Self::prepare).
    ///
    /// The work is local. The exceptions happen once each: the first edit counts the grid's costs, and
    /// copies a grid that is shared, and the first cost that is no byte, or the first drain, widens
    /// its storage.
    ///
    /// # Errors
    /// As for [`Grid::set_cell`](crate::Grid::set_cell), or if a route's total could overflow. Nothing
    /// changes then.
    pub fn set_cell(&mut self, cell: Cell, edit: Edit) -> Result<(), Error> {
        self.set_cells(&[(cell, edit)])
    }

    /// Makes all the edits, in order, or none. Neighbouring ones share the work of the radius and of
    /// inflation.
    ///
    /// ```
    /// use ignatius::{Edit, Grid, Planner, Query, Rules};
    ///
    /// let mut planner = Planner::new(Grid::from_u8(2, 3, &[1; 6])?, Rules::new())?;
    /// planner.set_cells(&[(0, 1), (1, 1)].map(|cell| (cell, Edit::new().cost(0.0))))?;
    /// assert_eq!(planner.route(&Query::new((0, 0), (0, 2)))?, None);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`set_cell`](Self::set_cell).
    pub fn set_cells(&mut self, edits: &[(Cell, Edit)]) -> Result<(), Error> {
        let (layout, mut largest) = (self.grid.layers.layout, 0.0_f64);
        for (cell, edit) in edits {
            layout.checked_index("cell", *cell)?;
            let drain = edit.drain.filter(|drain| drain.is_finite());
            largest = largest.max(edit.cost.unwrap_or(0.0)).max(drain.unwrap_or(0.0));
        }
        self.check_totals(largest, 0)?;
        let sets_arrow =
            |(_, edit): &(Cell, Edit)| edit.one_way.unwrap_or_default() != OneWay::None;
        check_mixes(&self.rules, &self.grid.layers, edits.iter().any(sets_arrow))?;
        self.apply(edits)?;
        self.renew_model();
        Ok(())
    }

    /// Replaces the links, for this planner only. It drops the index of [`prepare`](Self::prepare).
    ///
    /// ```
    /// use ignatius::{Grid, Link, Planner, Query, Rules};
    ///
    /// let mut planner = Planner::new(Grid::from_u8(1, 9, &[1; 9])?, Rules::new())?;
    /// planner.set_links([Link::new((0, 1), (0, 8), 0.0).one_way(true)])?;
    /// assert_eq!(planner.route_cost(&Query::new((0, 0), (0, 7)))?, Some(2.0));
    /// assert_eq!(planner.route_cost(&Query::new((0, 7), (0, 0)))?, Some(7.0));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Grid::with_links`](crate::Grid::with_links), or if a route's total could overflow. Nothing
    /// changes then.
    pub fn set_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        let grid = self.grid.clone().with_links(links)?;
        let far_moves = FarMoves::new(&grid, &self.rules, self.wrap())?;
        let largest = largest_value(&grid);
        check_totals(&grid, &self.rules, &self.relief, self.pace, &far_moves, largest, 0)?;
        (self.grid, self.far_moves) = (grid, far_moves);
        (self.range_memo, self.prepared) = Default::default();
        self.renew_model();
        Ok(())
    }

    fn apply(&mut self, edits: &[(Cell, Edit)]) -> Result<(), Error> {
        let layout = self.grid.layers.layout;
        let changes_costs = edits.iter().any(|(_, edit)| edit.cost.is_some());
        let mut body = None;
        if let Some(shared) = &mut self.body
            && edits.iter().any(|(_, edit)| shared.follows(edit))
        {
            let own = memory::unshared(shared, Body::try_clone)?;
            let rework = own.plan(&self.grid.layers, edits)?;
            body = Some((own, rework));
        }
        let layers = self.grid.ready_for(edits)?;
        (self.range_memo, self.snapped) = Default::default();
        if let Some(prepared) = &mut self.prepared
            && edits.iter().any(|(_, edit)| edit.changes_more_than_cost())
        {
            prepared.drop_station_graph();
        }
        // One that a clone shares is as quickly made again as copied.
        if changes_costs && self.jump_map.get().is_some_and(|map| Arc::strong_count(map) > 1) {
            self.jump_map.take();
        }
        let mut jump_map = self.jump_map.get_mut().and_then(Arc::get_mut);
        let mut follow = |at: Index, before: f64, cost: f64| {
            if let Some(map) = &mut jump_map
                && (before > 0.0) != (cost > 0.0)
            {
                map.set(&layout, at, cost > 0.0);
            }
            self.spares.follow(&layout, at, cost);
            if let Some(prepared) = &mut self.prepared {
                prepared.follow(at, before, cost);
            }
        };
        for (cell, edit) in edits {
            let at = layout.index(*cell);
            let before = layers.ground.costs.get(at);
            layers.apply(at, edit);
            let cost = layers.ground.costs.get(at);
            if body.is_none() && cost != before {
                follow(at, before, cost);
            }
        }
        if let Some((body, rework)) = body {
            body.update(layers, rework, follow);
        }
        self.spares
            .keep_like(&self.body.as_ref().map_or(&layers.ground, |body| &body.ground).costs);
        Ok(())
    }
}
