//! Writes the JavaScript and the types round a WebAssembly module, for `cargo xtask web`.
//!
//! The `wasm-bindgen` command does the same, but must be installed in exactly the library's
//! version. Here `Cargo.lock` sees to that.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, name, folder] = &arguments[..] else { bail!("usage: bindgen MODULE NAME FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
