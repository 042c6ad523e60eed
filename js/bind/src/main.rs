//! `ignatius-bind WASM FOLDER` writes native.js and its WebAssembly to the folder.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut paths = std::env::args().skip(1);
    let (wasm, folder) = paths.next().zip(paths.next()).ok_or("give a .wasm file and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("native").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
