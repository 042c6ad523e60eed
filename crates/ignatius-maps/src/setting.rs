//! The [`Options`](crate::Options) that messages speak of.

use ignatius::Setting;

pub const BAND: Setting = Setting::named("band");
pub const BURN: Setting = Setting::named("burn");
pub const CASE: Setting = Setting::named("case");
pub const CELLS: Setting = Setting::named("cells");
pub const COORDINATES: Setting = Setting::named("coordinates");
pub const ELEVATION: Setting = Setting::named("elevation");
pub const FLOOR: Setting = Setting::named("floor");
pub const FORMAT: Setting = Setting::named("format");
pub const HEADER: Setting = Setting::named("header");
pub const KEEPOUT: Setting = Setting::named("keepout");
pub const LAYER: Setting = Setting::named("layer");
pub const LEGEND: Setting = Setting::named("legend");
pub const MAX_SLOPE: Setting = Setting::named("max_slope");
pub const SPEED_MASK: Setting = Setting::named("speed_mask");
pub const UNKNOWN: Setting = Setting::named("unknown");
pub const WINDOW: Setting = Setting::named("window");
