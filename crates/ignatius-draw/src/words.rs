//! Numbers and text for people.

use ignatius::Planner;

use crate::{Clock, Course, budget_unit, in_unit};

/// A number as a person would say it: whole ones in full, others to three decimals or so.
pub fn short(number: f64) -> String {
    let size = number.abs();
    if size >= 1e16 || (size < 1e-6 && size > 0.0) {
        return format!("{number:.3e}");
    }
    let decimals = if size < 0.1 && size > 0.0 { 2 - size.log10().floor() as i32 } else { 3 };
    let text = format!("{:.*}", decimals as usize, number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// "1 step", "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text that stays text in XML and HTML. XML has no way to write most control characters.
pub(crate) fn escaped(text: &str) -> String {
    let unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(&text.replace(unwritable, "\u{fffd}")).into_owned()
}

impl Course<'_> {
    /// "cost 8, 8 steps, 1 refill, 2 left".
    pub fn summary(&self, planner: &Planner) -> String {
        let mut summary = match self.clock(planner) {
            Clock { unit, total, .. } if total == self.cost => {
                format!("cost {}", in_unit(total, unit))
            }
            Clock { unit, total, .. } => {
                format!("cost {}, {}", short(self.cost), in_unit(total, unit))
            }
        };
        summary = format!("{summary}, {}", counted(self.path.len() - 1, "step"));
        if !self.vias.is_empty() {
            summary = format!("{summary}, {}", counted(self.vias.len(), "via"));
        }
        if !self.links.is_empty() {
            summary = format!("{summary}, {}", counted(self.links.len(), "link"));
        }
        if !self.waypoints.is_empty() {
            summary = format!("{summary}, {}", counted(self.waypoints.len(), "waypoint"));
        }
        if self.left.is_empty() {
            return summary;
        }
        let left = in_unit(self.left_on_leaving(self.path.len() - 1), budget_unit(planner));
        format!("{summary}, {}, {left} left", counted(self.refills.len(), "refill"))
    }
}
