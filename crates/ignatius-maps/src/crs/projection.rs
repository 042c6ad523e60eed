//! From a system's coordinates to longitude and latitude on its own ellipsoid.

use ignatius::{Geodesy, Mercator};
use proj4rs::Proj;
use proj4rs::transform::transform;

use super::system::{Crs, Kind};

pub(crate) struct Projection {
    own: Proj,
    /// It has no datum, so that nothing is shifted on the way to it.
    geographic: Proj,
    /// What the coordinates are multiplied by for `own`, which takes angles in radians.
    factor: f64,
    radius: f64,
    flattening: f64,
}

impl Projection {
    /// `None` if it cannot be evaluated.
    pub fn new(crs: &Crs) -> Option<Self> {
        let ([radius, flattening], mut system) = (crs.ellipsoid()?, crs.horizontal().clone());
        // The library would pass over the turn of a rotated pole.
        if system.find(&["DERIVINGCONVERSION"]).is_some() {
            return None;
        }
        system.remove(&["TOWGS84"]);
        // GDAL adds this where the rest is untrue, as it is of Web Mercator.
        let definition = match system.child(&["EXTENSION"]).filter(|it| it.text(0) == "PROJ4") {
            Some(extension) => extension.text(1).to_owned(),
            None => proj4wkt::wkt_to_projstring(&system.to_string()).ok()?,
        };
        // PROJ takes Miller's on the sphere of equal area.
        let definition = definition.replace("+proj=mill ", "+proj=mill +R_A ");
        let own = Proj::from_proj_string(&definition)
            .ok()
            .filter(|own| own.is_latlong() == (crs.kind() == Kind::Geographic))?;
        let geographic = Proj::from_proj_string(&format!("+proj=longlat +R={radius}")).ok()?;
        let factor = if own.is_latlong() { crs.unit().to_radians() } else { 1.0 };
        let mut projection = Self { own, geographic, factor, radius, flattening };
        if projection.is_web_mercator() {
            projection.flattening = Geodesy::default().flattening;
        }
        Some(projection)
    }

    /// In degrees, from Greenwich. `None` for a point that is off the world.
    pub fn lon_lat(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        let mut point = (x * self.factor, y * self.factor, 0.0);
        transform(&self.own, &self.geographic, &mut point).ok()?;
        let [lon, lat] = [point.0, point.1].map(f64::to_degrees);
        (lon.is_finite() && lat.abs() <= 90.000_001).then_some([lon, lat.clamp(-90.0, 90.0)])
    }

    /// The inverse of [`lon_lat`](Self::lon_lat).
    pub(super) fn project(&self, [lon, lat]: [f64; 2]) -> Option<[f64; 2]> {
        let mut point = (lon.to_radians(), lat.to_radians(), 0.0);
        transform(&self.geographic, &self.own, &mut point).ok()?;
        Some([point.0, point.1].map(|it| it / self.factor)).filter(|it| (it[0] + it[1]).is_finite())
    }

    /// In degrees east of Greenwich.
    pub(super) fn prime_meridian(&self) -> f64 {
        self.own.from_greenwich().to_degrees()
    }

    /// Mercator's formulas for a sphere, used on the coordinates of WGS 84.
    pub(super) fn is_web_mercator(&self) -> bool {
        let (major, minor) = self.own.ellipse_parameters();
        let is_spherical = self.own.projname() == "webmerc" || major == minor;
        self.is_mercator() && is_spherical && major == Geodesy::default().radius
    }

    fn is_mercator(&self) -> bool {
        matches!(self.own.projname(), "merc" | "webmerc")
    }

    /// What the engine needs to measure on the ground, if it is a normal Mercator.
    pub fn as_mercator(&self) -> Option<Geodesy> {
        let (radius, flattening) = (self.radius, self.flattening);
        let x = |lon: f64| {
            let mut point =
                (self.own.longitude_of_origin() + self.own.from_greenwich() + lon, 0.0, 0.0);
            transform(&self.geographic, &self.own, &mut point).ok().map(|()| point.0)
        };
        let per_radian = x(0.5).filter(|_| self.is_mercator())? - x(-0.5)?;
        let (major, minor) = self.own.ellipse_parameters();
        let eccentricity = match self.own.projname() {
            "webmerc" => 0.0,
            _ => (1.0 - (minor / major).powi(2)).sqrt(),
        };
        let mercator = Some(Mercator { per_radian, eccentricity });
        Some(Geodesy { unit: 1.0, radius, flattening, mercator })
    }

    /// The least and the greatest scale in any direction at a point: the half axes of Tissot's
    /// ellipse. `None` for a point that is off the world.
    pub fn scales(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        const METRES: f64 = 10.0;
        let step = METRES / self.own.to_meter();
        // Some inverses give an answer beyond the edge of the world too, but not one that leads back.
        let [lon, lat] = self.lon_lat([x, y])?;
        let mut back = (lon.to_radians(), lat.to_radians(), 0.0);
        transform(&self.geographic, &self.own, &mut back).ok()?;
        if (back.0 - x).hypot(back.1 - y) > step {
            return None;
        }
        let here = self.in_space([x, y])?;
        let (east, north) = (self.in_space([x + step, y])?, self.in_space([x, y + step])?);
        let dot = |a: [f64; 3], b: [f64; 3]| -> f64 {
            (0..3).map(|axis| (a[axis] - here[axis]) * (b[axis] - here[axis])).sum()
        };
        let mean = (dot(east, east) + dot(north, north)) / 2.0;
        let spread = (dot(east, east) - mean).hypot(dot(east, north));
        Some([mean + spread, (mean - spread).max(0.0)].map(|squared| METRES / squared.sqrt()))
    }

    fn in_space(&self, point: [f64; 2]) -> Option<[f64; 3]> {
        let [lon, lat] = self.lon_lat(point)?.map(f64::to_radians);
        let squashing = (1.0 - self.flattening).powi(2);
        let normal = self.radius / (1.0 - (1.0 - squashing) * lat.sin().powi(2)).sqrt();
        let direction = [lat.cos() * lon.cos(), lat.cos() * lon.sin(), squashing * lat.sin()];
        Some(direction.map(|part| normal * part))
    }
}
