//! The names of the files that GDAL reads together with a raster.

use std::path::{Path, PathBuf};

pub(crate) fn prj(raster: &Path) -> Vec<PathBuf> {
    in_either_case(&["prj"], |kind| raster.with_extension(kind))
}

/// For a `.tif`, those that end in `.tfw`, `.tifw` and `.wld`.
pub(crate) fn world(raster: &Path) -> Vec<PathBuf> {
    let own = raster.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let short = String::from_iter(own.chars().take(1).chain(own.chars().last()).chain(['w']));
    in_either_case(&[&short, &format!("{own}w"), "wld"], |kind| raster.with_extension(kind))
}

pub(crate) fn aux(raster: &Path) -> Vec<PathBuf> {
    added(raster, &["aux.xml"])
}

pub(crate) fn mask(raster: &Path) -> Vec<PathBuf> {
    added(raster, &["msk"])
}

pub(crate) fn overviews(raster: &Path) -> Vec<PathBuf> {
    added(raster, &["ovr", "ovr.aux.xml", "msk.ovr", "msk.aux.xml"])
}

fn added(raster: &Path, kinds: &[&str]) -> Vec<PathBuf> {
    in_either_case(kinds, |kind| {
        let mut name = raster.as_os_str().to_owned();
        name.push(format!(".{kind}"));
        name.into()
    })
}

fn in_either_case(kinds: &[&str], name: impl Fn(&str) -> PathBuf) -> Vec<PathBuf> {
    kinds.iter().flat_map(|kind| [name(kind), name(&kind.to_uppercase())]).collect()
}
