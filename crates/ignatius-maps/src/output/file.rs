//! A file to write, which is replaced together with its side files or not at all, and is never one
//! of the inputs.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::{Raster, RasterKind, Sample};
use crate::error::Error;
use crate::georef::Georef;
use crate::map::Map;
use crate::words::is_stdin;

/// Where some output goes.
pub struct Destination {
    path: PathBuf,
    /// The `.prj` file to write beside it, with its text.
    prj: Option<(PathBuf, String)>,
    /// The side files that would describe it wrongly, if they exist.
    stale: Vec<PathBuf>,
}

/// Is asked now and then whether to go on writing, and returns an error if not.
pub type Poll<'a> = &'a dyn Fn() -> io::Result<()>;

impl Map {
    /// Writes a value for each cell, row by row, as a raster that lies on the map: `.tif`, `.asc` or `.csv`. A value
    /// that is not finite is no data. The old file and its side files are replaced together, or not at all.
    ///
    /// ```
    /// use ignatius::{Planner, Query};
    /// use ignatius_maps::{Map, Options};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("field.csv");
    /// let map = Map::read("S.#".as_bytes(), &Options::new())?;
    /// let planner = Planner::new(map.grid.clone(), map.rules.clone())?;
    /// map.write(&path, planner.field(&Query::default().starts([(0, 0)]))?.as_slice())?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "0,1,inf\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the values do not fit the map, if it has floors, if the file is one that the map was read from, or if it
    /// cannot be written.
    pub fn write(&self, path: impl AsRef<Path>, values: &[f64]) -> Result<(), Error> {
        let (path, georef, shape @ (rows, cols)) =
            (path.as_ref(), self.georef.as_ref(), self.grid.shape());
        if !self.floors.is_empty() {
            return Err(
                Error::new("a raster is one floor").remedy("write it from that floor's own map")
            );
        } else if values.len() != rows * cols {
            return Err(Error::new(format!(
                "{} values do not fit a map of {rows} x {cols}",
                values.len()
            )));
        }
        let destination = Destination::of_raster(path, georef, &self.files).map_err(Error::new)?;
        let value = &|(row, col)| values[row * cols + col];
        let raster = Raster { shape, georef, sample: Sample::Float, value };
        destination
            .write_raster(&raster, &|| Ok(()))
            .map_err(|error| Error::of_io("write", &error).in_file(path))
    }
}

impl Destination {
    /// Refuses a file that is one of the inputs, under any name.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, String> {
        let Some(input) = inputs.iter().find(|input| is_same_file(input, path)) else {
            return Ok(Self { path: path.into(), prj: None, stale: Vec::new() });
        };
        let name =
            if is_stdin(input) { "standard input".into() } else { input.display().to_string() };
        Err(format!(
            "writing {} would destroy an input, {name}: choose another name",
            path.display()
        ))
    }

    /// The same for a raster, which also has side files.
    pub fn of_raster(
        path: &Path,
        georef: Option<&Georef>,
        inputs: &[PathBuf],
    ) -> Result<Self, String> {
        let (kind, mut destination) = (RasterKind::of(path)?, Self::new(path, inputs)?);
        let mut prj = kind.prj(georef);
        for side in kind.side_files(path) {
            let Some(owner) = other_owner(&side, path, inputs) else {
                destination.stale.push(side);
                continue;
            };
            if side.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("prj")) {
                let text = fs::read_to_string(&side).unwrap_or_default();
                let fits = georef.and_then(|georef| georef.is_in(&text));
                // An input's suits an output that has no system, since the two lie on one grid.
                if owner == side || !fits.unwrap_or(inputs.contains(&owner)) {
                    let [path, side, owner] = [path, &side, &owner].map(Path::display);
                    return Err(format!(
                        "{path} would share {side} with the file {owner}: choose another name"
                    ));
                }
                prj = None;
            }
        }
        destination.prj = prj.map(|text| (path.with_extension("prj"), text));
        Ok(destination)
    }

    /// Whether it is a pipe or a device, which is written in place.
    pub fn is_stream(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|old| !old.is_file())
    }

    /// A file that is there keeps its permissions, and a symbolic link to it stays a link.
    pub fn write(&self, bytes: &[u8], poll: Poll) -> io::Result<()> {
        self.replace(poll, |file| file.write_all(bytes))
    }

    /// In the format that the name has.
    pub fn write_raster(&self, raster: &Raster, poll: Poll) -> io::Result<()> {
        let kind = RasterKind::of(&self.path).map_err(io::Error::other)?;
        self.replace(poll, |file| raster.write(kind, file))
    }

    fn replace(
        &self,
        poll: Poll,
        write: impl FnOnce(&mut Polled) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_stream() {
            return write(&mut Polled { file: &File::create(&self.path)?, poll });
        }
        let target = link_target(&self.path)?;
        let main = draft(&target, poll, write)?;
        let mut prj = None;
        if let Some((path, text)) = &self.prj {
            prj = Some((draft(path, poll, |file| file.write_all(text.as_bytes()))?, path));
        }
        poll()?;

        // Only renaming is left. Whatever fails, dropping `swap` puts the old side files back.
        let mut swap = Swap::default();
        self.stale.iter().try_for_each(|side| swap.set_aside(side))?;
        if let Some((prj, path)) = prj {
            prj.persist(path)?;
            swap.new = Some(path);
        }
        main.persist(target)?;
        swap.commit();
        Ok(())
    }
}

/// Only a plain file can be lost, and opening a pipe would wait for its other end.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let read = || if is_stdin(input) { Handle::stdin().ok() } else { identity(input) };
    identity(output).is_some_and(|written| read() == Some(written))
}

/// The input or the shapefile that one of an output's side files goes with too.
fn other_owner(side: &Path, output: &Path, inputs: &[PathBuf]) -> Option<PathBuf> {
    let owns = |input: &&PathBuf| {
        let own = RasterKind::of(input).map(|kind| kind.side_files(input)).unwrap_or_default();
        let of_any_format = ["prj", "wld"].map(|kind| input.with_extension(kind));
        own.iter().chain(&of_any_format).chain([*input]).any(|file| is_same_file(file, side))
    };
    let shapefile = Some(output.with_extension("shp")).filter(|it| it.is_file());
    inputs.iter().chain(&shapefile).find(owns).cloned()
}

/// Links are followed by hand, since the last may lead to a file that is yet to be made.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    // This fails on a loop of links.
    path.try_exists()?;
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// A whole file on the disk, beside the one that it is to replace.
fn draft(
    path: &Path,
    poll: Poll,
    write: impl FnOnce(&mut Polled) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    // Made as any new file is, where the crate's default is readable by its owner alone.
    let draft = beside(path, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(&mut Polled { file: draft.as_file(), poll })?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn beside<T>(path: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().make_in(path.parent().unwrap_or(path), make)
}

/// A change of side files, which is undone unless it is committed.
#[derive(Default)]
struct Swap<'a> {
    old: Vec<(TempPath, &'a Path)>,
    new: Option<&'a Path>,
}

impl<'a> Swap<'a> {
    fn set_aside(&mut self, path: &'a Path) -> io::Result<()> {
        if path.is_file() {
            self.old.push((beside(path, |name| fs::rename(path, name))?.into_temp_path(), path));
        }
        Ok(())
    }

    fn commit(mut self) {
        self.old.clear();
        self.new = None;
    }
}

impl Drop for Swap<'_> {
    fn drop(&mut self) {
        if let Some(path) = self.new {
            _ = fs::remove_file(path);
        }
        for (old, path) in self.old.drain(..) {
            _ = old.persist(path);
        }
    }
}

struct Polled<'a> {
    file: &'a File,
    poll: Poll<'a>,
}

impl Write for Polled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.poll)()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Polled<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
