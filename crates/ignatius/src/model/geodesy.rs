//! What a grid's units are on the ground.

use serde::{Deserialize, Serialize};

use super::{Error, require};

/// The unit of a flat grid, or the ellipsoid under one that has a
/// [`south_latitude`](super::Rules::south_latitude). It comes from a map's coordinate system.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Geodesy {
    /// The metres in a unit of length.
    pub unit: f64,
    /// The ellipsoid's radius at the equator, in metres.
    pub radius: f64,
    /// The ellipsoid's flattening.
    pub flattening: f64,
    /// If there is one, the sides of a cell are in its units, and not in degrees.
    pub mercator: Option<Mercator>,
}

/// A normal Mercator projection.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Mercator {
    /// The map's units in a radian of longitude.
    pub per_radian: f64,
    /// That of the projection's formulas. The web's have 0, though its ground is WGS 84.
    pub eccentricity: f64,
}

impl Default for Geodesy {
    /// Metres, on WGS 84.
    fn default() -> Self {
        Self { unit: 1.0, radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563, mercator: None }
    }
}

impl Geodesy {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { unit, radius, flattening, mercator } = *self;
        let Mercator { per_radian, eccentricity } =
            mercator.unwrap_or(Mercator { per_radian: 1.0, eccentricity: 0.0 });
        for length in [unit, radius, per_radian] {
            let fits = (1e-9..=1e12).contains(&length);
            require(fits, "a coordinate system's length", length, "from 1e-9 to 1e12")?;
        }
        for shape in [flattening, eccentricity.powi(2) / 2.0] {
            require((0.0..=0.2).contains(&shape), "the flattening", shape, "from 0 to 0.2")?;
        }
        Ok(())
    }

    /// Gives the length of the geodesic from one latitude to another that is so many degrees to the east.
    #[cfg(feature = "geodesics")]
    pub(super) fn geodesics(&self) -> Result<impl Fn(f64, f64, f64) -> f64 + use<>, Error> {
        use geographiclib_rs::{Geodesic, InverseGeodesic};
        let earth = Geodesic::new(self.radius, self.flattening);
        Ok(move |from, to, east| earth.inverse(from, 0.0, to, east))
    }

    #[cfg(not(feature = "geodesics"))]
    pub(super) fn geodesics(&self) -> Result<fn(f64, f64, f64) -> f64, Error> {
        Err(Error::conflict("a grid on the Earth needs this crate's feature `geodesics`"))
    }

    /// The degrees of longitude that a width spans.
    pub(crate) fn longitudes(&self, width: f64) -> f64 {
        self.mercator.map_or(width, |mercator| (width / mercator.per_radian).to_degrees())
    }

    /// The latitude that lies so far up the map from another.
    pub fn latitude(&self, from: f64, up: f64) -> f64 {
        let Some(Mercator { per_radian, eccentricity }) = self.mercator else { return from + up };
        // Mercator's y is the isometric latitude: Snyder, "Map Projections", equations 7-7 and 7-9.
        let of_ellipsoid = |latitude: f64| eccentricity * (eccentricity * latitude.sin()).atanh();
        let mut latitude = from.to_radians();
        let isometric = latitude.tan().asinh() - of_ellipsoid(latitude) + up / per_radian;
        // Each round leaves a share of the error that is at most the eccentricity squared.
        for _ in 0..40 {
            latitude = (isometric + of_ellipsoid(latitude)).sinh().atan();
        }
        latitude.to_degrees()
    }
}
