//! The straight line that a move on the ground follows, from one centre to another.

use super::Move;

/// A move's line, as the image of one that goes down and further to the right.
#[derive(Clone, Copy)]
pub(crate) struct MoveLine {
    shape: &'static Shape,
    offset: [i8; 2],
}

struct Shape {
    /// The share of the line in each of its two end cells.
    end_share: f64,
    /// The cells that it crosses between those, in order, each with its share.
    crossed: &'static [([i8; 2], f64)],
    /// The two cells that it only touches, where it goes through a corner.
    touched: Option<[[i8; 2]; 2]>,
    /// Its angle with the row, in degrees.
    angle: f64,
}

const STRAIGHT: Shape = Shape { end_share: 0.5, crossed: &[], touched: None, angle: 0.0 };

const DIAGONAL: Shape =
    Shape { end_share: 0.5, crossed: &[], touched: Some([[0, 1], [1, 0]]), angle: 45.0 };

const ONE_BY_TWO: Shape = Shape {
    end_share: 0.25,
    crossed: &[([0, 1], 0.25), ([1, 1], 0.25)],
    touched: None,
    angle: 26.565_051_177_077_99,
};

const ONE_BY_THREE: Shape = Shape {
    end_share: 1.0 / 6.0,
    crossed: &[([0, 1], 1.0 / 3.0), ([1, 2], 1.0 / 3.0)],
    touched: Some([[0, 2], [1, 1]]),
    angle: 18.434_948_822_922_01,
};

const TWO_BY_THREE: Shape = Shape {
    end_share: 1.0 / 6.0,
    crossed: &[([0, 1], 1.0 / 12.0), ([1, 1], 0.25), ([1, 2], 0.25), ([2, 2], 1.0 / 12.0)],
    touched: None,
    angle: 33.690_067_525_979_785,
};

impl Move {
    /// For a move on the ground.
    #[inline(always)]
    pub fn line(self) -> MoveLine {
        let shapes: [&Shape; 4] = [&STRAIGHT, &ONE_BY_TWO, &ONE_BY_THREE, &TWO_BY_THREE];
        let shape = if (4..8).contains(&self.0) { &DIAGONAL } else { shapes[self.0 as usize / 8] };
        MoveLine { shape, offset: self.offset() }
    }
}

impl MoveLine {
    /// The share of the line in its two end cells together.
    #[inline(always)]
    pub fn share_at_ends(self) -> f64 {
        2.0 * self.shape.end_share
    }

    /// The cells between its ends, in order, each with its share of the line.
    #[inline(always)]
    pub fn crossed(self) -> impl Iterator<Item = ([i8; 2], f64)> {
        self.shape.crossed.iter().map(move |&(cell, share)| (self.image(cell), share))
    }

    /// The two cells beside a corner that it goes through.
    #[inline(always)]
    pub fn touched(self) -> Option<[[i8; 2]; 2]> {
        self.shape.touched.map(|cells| [self.image(cells[0]), self.image(cells[1])])
    }

    /// The degrees from the direction to the right, clockwise: from 0 to under 360.
    pub fn bearing(self) -> f64 {
        let [down, across] = self.offset;
        let angle = if self.is_steep() { 90.0 - self.shape.angle } else { self.shape.angle };
        let angle = if across < 0 { 180.0 - angle } else { angle };
        if down < 0 { 360.0 - angle } else { angle }
    }

    #[inline(always)]
    fn is_steep(self) -> bool {
        self.offset[0].abs() > self.offset[1].abs()
    }

    #[inline(always)]
    fn image(self, [down, across]: [i8; 2]) -> [i8; 2] {
        let [down, across] = if self.is_steep() { [across, down] } else { [down, across] };
        [down * self.offset[0].signum(), across * self.offset[1].signum()]
    }
}
