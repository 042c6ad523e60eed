//! ArcInfo's `.prj` files, which have a keyword and a value on each line.

use super::keys::*;

/// The keys that say the same. A projection other than UTM gives only its units.
pub(super) fn keys(text: &str) -> Option<Keys> {
    let text = text.to_uppercase();
    let value = |key: &str| text.split_whitespace().skip_while(|&word| word != key).nth(1);
    let unit = |key: &str| match value(key)? {
        "METERS" => Some(9001),
        "FEET" => Some(9003),
        _ => None,
    };
    let mut values = vec![(
        GEOGRAPHIC_CRS,
        match value("DATUM") {
            Some("WGS84") => 4326,
            Some("NAD83") => 4269,
            Some("NAD27") => 4267,
            _ => USER_DEFINED,
        },
    )];
    values.extend(unit("ZUNITS").map(|unit| (VERTICAL_UNIT, unit)));
    let projection = value("PROJECTION")?;
    if projection == "GEOGRAPHIC" {
        values.push((MODEL_TYPE, GEOGRAPHIC));
        if value("UNITS") == Some("DS") {
            values[0].1 = USER_DEFINED;
            values.push((ANGULAR_UNIT, 9104));
        }
        return Some(Keys::new(&values, None));
    }
    values.extend([(MODEL_TYPE, PROJECTED), (PROJECTED_CRS, USER_DEFINED)]);
    values.extend(unit("UNITS").map(|unit| (LINEAR_UNIT, unit)));
    let number = |key| value(key).map_or(Some(0.0), |word| word.parse::<f64>().ok());
    let zone = number("ZONE").filter(|zone| (1.0..=60.0).contains(&zone.abs()));
    if let ("UTM", Some(zone), Some(0.0), Some(shift @ (0.0 | 1e7))) =
        (projection, zone, number("XSHIFT"), number("YSHIFT"))
    {
        let first = if zone < 0.0 || shift > 0.0 { 16100 } else { 16000 };
        values.push((PROJECTION, first + zone.abs() as u16));
    }
    Some(Keys::new(&values, None))
}
