//! The files that a run writes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ignatius::Cell;
use ignatius_draw::{Kind, Scene};
use ignatius_maps::internal::{Destination, Poll, Raster, RasterKind, Sample};

use crate::failure::Failure;
use crate::output::{self, warn};
use crate::setup::Setup;
use crate::signals;

impl Setup {
    /// Refuses a name that would cost an input.
    pub fn destination(&self, path: &Path) -> Result<Destination, String> {
        match RasterKind::of(path) {
            Ok(_) => Destination::of_raster(path, self.map.georef.as_ref(), &self.inputs),
            Err(_) => Destination::new(path, &self.inputs),
        }
    }

    /// Writes a value for each cell to a file, or as a CSV to standard output. There, a blank line
    /// parts the floors.
    pub fn put(
        &self,
        out: Option<&Path>,
        sample: Sample,
        value: &dyn Fn(Cell) -> f64,
    ) -> Result<(), Failure> {
        let (shape, georef) = (self.map.grid.shape(), self.map.georef.as_ref());
        let Some(path) = out else {
            let mut stdout = output::stdout();
            if self.map.floors.is_empty() {
                Raster { shape, georef, sample, value }.write_csv(&mut stdout)?;
            }
            for (number, floor) in self.map.floors.iter().enumerate() {
                stdout.write_all(if number > 0 { b"\n" } else { b"" })?;
                let (shape, value) = (floor.window.shape(), &|cell| value(floor.stacked(cell)));
                Raster { shape, georef, sample, value }.write_csv(&mut stdout)?;
            }
            return Ok(stdout.flush()?);
        };
        RasterKind::of(path)?.loss(georef).into_iter().for_each(warn);
        let bar = output::progress(shape.0 as u64).with_message("rows written");
        let value = &|cell: Cell| {
            if cell.1 == 0 && cell.0 % 256 == 255 {
                bar.set_position(cell.0 as u64);
            }
            value(cell)
        };
        self.save(path, |to, poll| to.write_raster(&Raster { shape, georef, sample, value }, poll))
    }

    pub fn draw(&self, scene: &Scene, (path, kind): &(PathBuf, Kind)) -> Result<(), Failure> {
        let bytes = scene.render(*kind).map_err(|error| Failure::cannot_write(path, &error))?;
        self.save(path, |to, poll| to.write(&bytes, poll))
    }

    pub fn save_text(&self, path: &Path, text: &[u8]) -> Result<(), Failure> {
        self.save(path, |to, poll| to.write(text, poll))
    }

    fn save(
        &self,
        path: &Path,
        write: impl FnOnce(&Destination, Poll) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let destination = self.destination(path)?;
        // A pipe leaves nothing behind, and may wait for its reader for ever.
        let written = if destination.is_stream() {
            write(&destination, &|| Ok(()))
        } else {
            signals::deferred(|poll| write(&destination, poll))
        };
        written.map_err(|error| Failure::cannot_write(path, &error))
    }
}
