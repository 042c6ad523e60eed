//! A PNG is the SVG, rendered.

use std::io;

use resvg::{tiny_skia, usvg};

use crate::Scene;
use crate::svg::PIXELS_PER_UNIT;

impl Scene<'_> {
    pub(crate) fn png(&self) -> io::Result<Vec<u8>> {
        let mut fonts = usvg::fontdb::Database::new();
        // The font is built in, so that a server with none installed draws the same picture.
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::sans::bold().to_vec());
        if !self.title.is_ascii() {
            fonts.load_system_fonts();
        }
        let fonts = usvg::FontdbResolver::new(|| fonts);
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let tree = usvg::Tree::from_str(&self.svg()?, &usvg::Options::default(), &resolvers)
            .map_err(io::Error::other)?;
        let scale = PIXELS_PER_UNIT as f32;
        let pixels = |units: f32| (units * scale).ceil() as u32;
        let pixmap =
            tiny_skia::Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()));
        let mut pixmap = pixmap.ok_or_else(|| io::Error::other("the picture has no size"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap.encode_png().map_err(io::Error::other)
    }
}
