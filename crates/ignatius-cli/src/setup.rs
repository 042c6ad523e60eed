//! From flags to a planner and a query.

use std::path::{Path, PathBuf};

use ignatius::{Planner, Query, memory};
use ignatius_draw::Scene;
use ignatius_maps::Map;
use ignatius_maps::internal::{
    Places, add_stations, is_stdin, load_or_stdin, read_links, set_drain_map,
};

use crate::failure::Failure;
use crate::flags::MapFlags;
use crate::inputs;
use crate::output::{busy, warn};
use crate::places::{cells, located};
use crate::settings::{options, rules, slope_table};

pub struct Setup {
    pub map: Map,
    pub planner: Planner,
    /// Those that came from files, before snapping.
    pub stations: Places,
    /// Everything but the ends, which are snapped before they go into it.
    pub query: Query,
    /// Only how near a goal will do, and what is avoided.
    pub crowd: Query,
    /// Whether the engine snaps the ends instead, for each start apart.
    pub snaps_by_row: bool,
    pub flags: MapFlags,
    /// Every file that the run reads.
    pub inputs: Vec<PathBuf>,
}

impl Setup {
    pub fn new<'a>(
        flags: MapFlags,
        other_inputs: impl IntoIterator<Item = &'a PathBuf>,
        outputs: [Option<&Path>; 2],
    ) -> Result<Self, Failure> {
        if flags.verbose {
            crate::verbose::turn_on();
        }
        let named = [&flags.path].into_iter().chain(&flags.stations).chain(&flags.drain_map);
        let mut inputs =
            Vec::from_iter(named.chain(&flags.links).chain(slope_table(&flags)).cloned());
        inputs.extend(other_inputs.into_iter().cloned());
        inputs::at_most_one_stdin(inputs.iter().map(PathBuf::as_path))?;
        let options = options(&flags)?;
        let mut map = busy("reading", || load_or_stdin(&flags.path, &options))?;
        let rules = rules(&flags, &map)?;
        let given = located(&map, "--station", &flags.station)?;
        map.grid = map.grid.with_stations_at(given)?;
        let mut stations = Places::default();
        for path in &flags.stations {
            stations.append(add_stations(&mut map, path)?)?;
        }
        if let Some(path) = &flags.drain_map {
            set_drain_map(&mut map, path)?;
        }
        let mut links = Vec::new();
        for path in &flags.links {
            memory::push(&mut links, read_links(&mut map, path)?)?;
        }
        let own = map.grid.links().to_vec().into_iter();
        map.grid = map.grid.with_links(own.chain(links.iter().flatten().map(|&(_, link)| link)))?;
        map.warnings.drain(..).for_each(warn);
        inputs.append(&mut map.files);

        let snap = flags.snap.unwrap_or(0.0);
        let avoided = cells(&located(&map, "--avoid", &flags.avoid)?);
        let crowd = Query::default().within(flags.within.unwrap_or(0.0)).avoid(avoided);
        let mut query = crowd.clone().end_safe(flags.end_safe).snap_stations(snap);
        if let Some(initial) = flags.initial {
            query = query.initial(initial);
        }
        let planner = Planner::new(map.grid.clone(), rules)?;
        let setup =
            Self { planner, map, stations, query, crowd, snaps_by_row: false, flags, inputs };
        // A name that will be refused is refused before the search.
        for output in outputs.into_iter().flatten() {
            setup.destination(output)?;
        }
        setup.review_flags();
        setup.review_stations()?;
        setup.review_links(&links);
        Ok(setup)
    }

    /// For many starts with routes of their own. Each avoids the cells that it does not cover itself.
    pub fn in_rows(mut self) -> Self {
        let MapFlags { snap, snap_start, ref avoid, .. } = self.flags;
        if let Some(snap_start) = snap_start.or(snap).filter(|_| !avoid.is_empty()) {
            self.query = self.query.snap(snap.unwrap_or(0.0)).snap_start(snap_start);
            self.snaps_by_row = true;
        }
        self
    }

    pub fn scene<'a>(
        &'a self,
        starts: Option<&'a Places>,
        goals: Option<&'a Places>,
        caption: String,
    ) -> Result<Scene<'a>, Failure> {
        let cells_of =
            |places: Option<&Places>| memory::collect(places.unwrap_or(&Places::default()).cells());
        let file = self.flags.path.file_name().filter(|_| !is_stdin(&self.flags.path));
        let file = file.map_or("standard input".into(), |name| name.to_string_lossy());
        let snap = self.flags.snap.unwrap_or(0.0);
        Ok(Scene {
            title: self.flags.case.map_or(file.to_string(), |case| format!("{file}, case {case}")),
            caption,
            frame: self.map.frame.as_ref(),
            floors: &self.map.floors,
            format: self.map.format,
            places: [starts, goals],
            ..Scene::new(&self.planner, &cells_of(starts)?, &cells_of(goals)?, snap)?
        })
    }
}
