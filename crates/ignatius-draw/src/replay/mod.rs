//! The HTML replay: one file, with its data deflated inside it. The page itself is the source files
//! beside this one, which the playground shares. `web/build` bundles their scripts.

mod data;
#[cfg(not(target_family = "wasm"))]
mod file;
