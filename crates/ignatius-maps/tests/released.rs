//! The whole documented Rust API of releases 1.0.0 and 1.1.0, each item with its exact type. It fails
//! by not compiling. A later release adds to it, and takes nothing away.

#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::ErrorKind;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use ignatius::*;
use ignatius_maps::{Coordinates, Error as MapError, Format, Frame, Map, Options, Unknown};

type Pair = (usize, usize);
type Answer<T> = Result<T, Error>;

const _: Cell = (Grid::MAX_CELLS, 0_usize);
const _: () = assert!(Grid::MAX_CELLS >= 1 << 30);
const _: fn(usize, usize, &[f64]) -> Answer<Grid> = Grid::new;
const _: fn(usize, usize, &[u8]) -> Answer<Grid> = Grid::from_u8;
const _: fn(Grid, std::iter::Once<Cell>) -> Answer<Grid> = Grid::with_stations;
const _: [fn(Grid, &[f64]) -> Answer<Grid>; 2] = [Grid::with_drain_map, Grid::with_elevation];
const _: fn(&mut Grid, Cell, Edit) -> Answer<()> = Grid::set_cell;
const _: fn(&mut Grid, &[(Cell, Edit)]) -> Answer<()> = Grid::set_cells;
const _: fn(&Grid) -> Pair = Grid::shape;
const _: [fn(&Grid, Cell) -> Option<f64>; 3] = [Grid::cost, Grid::drain, Grid::elevation];
const _: fn(&Grid, Cell) -> OneWay = Grid::one_way;
const _: fn(&Grid) -> Box<dyn Iterator<Item = Cell> + Send + Sync + '_> =
    |grid| Box::new(grid.stations());

const _: [fn() -> Edit; 2] = [Edit::new, Edit::default];
const _: [fn(Edit, f64) -> Edit; 2] = [Edit::cost, Edit::drain];
const _: fn(Edit, bool) -> Edit = Edit::station;
const _: fn(Edit, OneWay) -> Edit = Edit::one_way;
const _: [OneWay; 5] = [OneWay::None, OneWay::Up, OneWay::Down, OneWay::Left, OneWay::Right];

const _: [fn() -> Rules; 2] = [Rules::new, Rules::default];
const _: [fn(Rules, f64) -> Rules; 3] = [Rules::diagonal, Rules::cell_size, Rules::radius];
const _: [fn(Rules, f64) -> Rules; 3] = [Rules::capacity, Rules::reserve, Rules::refill_time];
const _: [fn(Rules, f64) -> Rules; 2] = [Rules::cell_height, Rules::south_latitude];
const _: [fn(Rules, f64) -> Rules; 2] = [Rules::climb_drain, Rules::refill_rate];
const _: [fn(Rules, f64) -> Rules; 3] =
    [Rules::inflation_radius, Rules::inflation_decay, Rules::inflation_weight];
const _: fn(Rules, SlopeCost) -> Rules = Rules::slope_cost;
const _: fn(Rules, Moves) -> Rules = Rules::moves;
const _: fn(Rules, CutCorners) -> Rules = Rules::cut_corners;
const _: fn(Rules, StepCost) -> Rules = Rules::step_cost;
const _: fn(Rules, Drain) -> Rules = Rules::drain;
const _: fn(Rules, usize) -> Rules = Rules::memory_limit;
const _: fn(Rules) -> Rules = Rules::without_budget;
const _: fn(Rules) -> [f64; 5] =
    |it| [it.diagonal, it.cell_size, it.radius, it.reserve, it.refill_time];
const _: fn(Rules) -> (Option<f64>, usize) = |it| (it.capacity, it.memory_limit);
const _: fn(Rules) -> (Moves, CutCorners, StepCost, Drain) =
    |it| (it.moves, it.cut_corners, it.step_cost, it.drain);
const _: fn(Rules) -> [f64; 4] =
    |it| [it.inflation_radius, it.inflation_decay, it.inflation_weight, it.climb_drain];
const _: fn(Rules) -> [Option<f64>; 3] = |it| [it.cell_height, it.south_latitude, it.refill_rate];
const _: fn(Rules) -> SlopeCost = |it| it.slope_cost;
const _: [SlopeCost; 2] = [SlopeCost::Tobler, SlopeCost::None];
const _: fn(Vec<(f64, f64)>) -> SlopeCost = SlopeCost::Table;
const _: [Moves; 2] = [Moves::Four, Moves::Eight];
const _: [CutCorners; 3] = [CutCorners::Never, CutCorners::OneSide, CutCorners::Always];
const _: [StepCost; 2] = [StepCost::Entered, StepCost::Mean];
const _: [Drain; 2] = [Drain::Cost, Drain::Distance];

const _: fn() -> Query = Query::default;
const _: fn(Cell, Cell) -> Query = Query::new;
const _: [fn(Query, std::iter::Once<Cell>) -> Query; 3] = [Query::starts, Query::goals, Query::via];
const _: [fn(Query, f64) -> Query; 4] = [Query::initial, Query::snap, Query::max_cost, Query::gap];
const _: [fn(Query, bool) -> Query; 4] =
    [Query::end_safe, Query::any_order, Query::fewest_turns, Query::waypoints];
const _: fn(Query, Duration) -> Query = Query::time_limit;
const _: fn(Query, &Cancel) -> Query = Query::cancel;

const _: [fn() -> Cancel; 2] = [Cancel::new, Cancel::default];
const _: fn(&Cancel) = Cancel::cancel;
const _: [fn() -> Preparation; 2] = [Preparation::new, Preparation::default];
const _: fn(Preparation, Duration) -> Preparation = Preparation::time_limit;
const _: fn(Preparation, &Cancel) -> Preparation = Preparation::cancel;

type Question<T> = fn(&Planner, &Query) -> Answer<T>;
const _: fn(Grid, Rules) -> Answer<Planner> = Planner::new;
const _: fn(&Planner) -> &Grid = Planner::grid;
const _: fn(&Planner) -> &Rules = Planner::rules;
const _: fn(&Planner, Cell) -> bool = Planner::is_open;
const _: fn(&mut Planner, Cell, Edit) -> Answer<()> = Planner::set_cell;
const _: fn(&mut Planner) = Planner::prepare;
const _: fn(&mut Planner, &Preparation) -> Answer<()> = Planner::try_prepare;
const _: fn(&mut Planner, &[(Cell, Edit)]) -> Answer<()> = Planner::set_cells;
const _: [Question<Option<Route>>; 2] = [Planner::route, Planner::nearest];
const _: [Question<Option<f64>>; 2] = [Planner::route_cost, Planner::min_capacity];
const _: Question<Option<NoRoute>> = Planner::explain;
const _: [Question<Field>; 2] = [Planner::field, Planner::field_to];
const _: Question<Reach> = Planner::reach;
const _: [Question<Allocation>; 2] = [Planner::allocation, Planner::allocation_to];
const _: Question<Matrix> = Planner::matrix;
const _: fn(&Planner, &[Query]) -> Answer<Vec<f64>> = Planner::route_costs;

const _: fn(Route) -> (f64, Vec<Cell>, Vec<f64>) = |it| (it.cost, it.path, it.elapsed);
const _: fn(Route) -> [Option<Vec<f64>>; 2] = |it| [it.left, it.refilled];
const _: fn(Route) -> (Vec<usize>, Option<Vec<usize>>) = |it| (it.vias, it.waypoints);
const _: fn(Route) -> Option<f64> = |it| it.lower_bound;
const _: fn(NoRoute) -> Option<usize> = |it| it.via_index;
const _: fn(Route) -> (Option<Vec<usize>>, Option<Reason>) = |it| (it.refills, it.reason);
const _: fn(NoRoute) -> (Reason, Option<f64>) = |it| (it.reason, it.min_capacity);
const _: fn(Field) -> (Pair, f64, Vec<f64>) = |it| (it.shape(), it[(0, 0)], it.into_vec());
const _: fn(&Field) -> &[f64] = Field::as_slice;
const _: fn(Matrix) -> (Pair, f64, Vec<f64>) = |it| (it.shape(), it[(0, 0)], it.into_vec());
const _: fn(&Matrix) -> &[f64] = Matrix::as_slice;
const _: fn(Allocation) -> (Pair, i32, Vec<i32>) = |it| (it.shape(), it[(0, 0)], it.into_vec());
const _: fn(&Allocation) -> &[i32] = Allocation::as_slice;
const _: fn(Reach) -> (Pair, ReachClass) = |it| (it.shape(), it[(0, 0)]);
const _: fn(Reach) -> Vec<ReachClass> = Reach::into_vec;
const _: fn(&Reach) -> &[ReachClass] = Reach::as_slice;
const _: fn(ReachClass) = |(ReachClass::Unreachable | ReachClass::Stranded | ReachClass::Safe)| {};
const _: fn(Error) -> [usize; 2] = |error| match error {
    Error::Size { rows, cols, .. } => [rows, cols],
    Error::Length { expected, found, .. } => [expected, found],
    Error::Outside { cell, shape, .. } => [cell.0, shape.1],
    Error::Range { value, .. } => [f64::to_bits(value) as usize; 2],
    Error::Choice { word, .. } => [String::len(&word); 2],
    Error::MemoryLimit { mib, .. } => [mib; 2],
    Error::NeedsCapacity { .. } | Error::Query { .. } | Error::Overflow { .. } => [0; 2],
    Error::TimeLimit { limit, .. } => [Duration::as_secs(&limit) as usize; 2],
    Error::Conflict { .. } | Error::OutOfMemory { .. } | Error::Cancelled { .. } => [2; 2],
    _ => [1; 2],
};

type Read<T> = Result<T, MapError>;
const _: fn(&'static str, &Options) -> Read<Map> = Map::load;
const _: fn(std::io::Empty, &Options) -> Read<Map> = Map::read;
const _: fn(Map) -> Map = Map::in_cells;
const _: fn(&Map, [f64; 2]) -> Read<Cell> = Map::cell;
const _: fn(Map) -> (Grid, Rules, Format) = |it| (it.grid, it.rules, it.format);
const _: fn(Map) -> [Vec<Cell>; 2] = |it| [it.starts, it.goals];
const _: fn(Map) -> (Option<Frame>, Vec<String>) = |it| (it.frame, it.warnings);
const _: fn(&Frame) -> [f64; 2] = Frame::origin;
const _: [fn(&Frame) -> f64; 2] = [Frame::cell_size, Frame::cell_height];
const _: fn(&Frame, [f64; 2]) -> Option<Cell> = Frame::cell;
const _: fn(&Frame, Cell) -> [f64; 2] = Frame::point;
const _: [fn() -> Options; 2] = [Options::new, Options::default];
const _: fn(Options, Format) -> Options = Options::format;
const _: fn(Options, &str) -> Read<Options> = Options::legend;
const _: [fn(Options, usize) -> Options; 2] = [Options::case, Options::band];
const _: [fn(Options, &'static str) -> Options; 2] = [Options::keepout, Options::elevation];
const _: fn(Options, Coordinates) -> Options = Options::coordinates;
const _: [Coordinates; 2] = [Coordinates::Planar, Coordinates::Degrees];
const _: fn(Options, Unknown) -> Options = Options::unknown;
const _: [Unknown; 2] = [Unknown::Wall, Unknown::Free];
const _: fn(&MapError) -> Option<&Path> = MapError::path;
const _: fn(&MapError) -> Option<Pair> = MapError::line_column;
const _: fn(&MapError) -> Option<ErrorKind> = MapError::io_kind;
const _: (fn(Error) -> MapError, fn(std::io::Error) -> MapError) = (From::from, From::from);

const _: fn() = || {
    fn shared<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn cloned<T: Clone>() {}
    fn compared<T: Clone + PartialEq>() {}
    fn small<T: Copy + Eq + Hash>() {}
    fn ordered<T: Ord>() {}
    fn shown<T: Display>() {}
    fn choice<T: Default + Display + FromStr<Err = Error>>() {}
    fn option<T: Display + FromStr<Err = MapError>>() {}
    fn error<T: std::error::Error>() {}
    shared::<(Grid, Edit, Rules, Query, Planner, Error, Route, NoRoute, Field, Reach)>();
    shared::<(Reason, ReachClass, Moves, CutCorners, StepCost, Drain)>();
    shared::<(Map, Options, Frame, Format, Unknown, MapError)>();
    shared::<(Matrix, Allocation, OneWay, SlopeCost, Cancel, Preparation, Coordinates)>();
    compared::<(Matrix, Allocation, SlopeCost, Cancel, Preparation)>();
    small::<(OneWay, Coordinates)>();
    _ = (choice::<OneWay>, option::<Coordinates>, SlopeCost::default);
    cloned::<(Grid, Planner, Map, Options)>();
    compared::<(Edit, Rules, Query, Error, Route, NoRoute, Field, Reach, Frame)>();
    small::<(Reason, ReachClass, Moves, CutCorners, StepCost, Drain, Format, Unknown)>();
    ordered::<ReachClass>();
    shown::<Reason>();
    _ = [choice::<Moves>, choice::<CutCorners>, choice::<StepCost>, choice::<Drain>];
    _ = [option::<Format>, option::<Unknown>, error::<Error>, error::<MapError>];
};

#[test]
fn variants_keep_their_numbers_and_their_words() {
    use Format::*;
    let formats = [Text, Csv, MovingAi, Ros, Esri, Image, Hdu1072, Hdu1026];
    let words = "0 text,1 csv,2 movingai,3 ros,4 esri,5 image,6 hdu1072,7 hdu1026";
    assert_eq!(formats.map(|format| format!("{} {format}", format as u8)).join(","), words);
    let formats = [P2802, Hdu1242, Poj2312, GeoTiff];
    let words = "8 p2802,9 hdu1242,10 poj2312,11 geotiff";
    assert_eq!(formats.map(|format| format!("{} {format}", format as u8)).join(","), words);
    let reasons = [Reason::MaxCost, Reason::ViaBlocked];
    let words = "4 max_cost,5 via_blocked";
    assert_eq!(reasons.map(|reason| format!("{} {reason}", reason as u8)).join(","), words);
    let reasons = [Reason::StartBlocked, Reason::GoalBlocked, Reason::WalledOff, Reason::Budget];
    let words = "0 start_blocked,1 goal_blocked,2 walled_off,3 budget";
    assert_eq!(reasons.map(|reason| format!("{} {reason}", reason as u8)).join(","), words);
    let classes = [ReachClass::Unreachable, ReachClass::Stranded, ReachClass::Safe];
    assert_eq!(classes.map(|class| class as u8), [0, 1, 2]);
}
