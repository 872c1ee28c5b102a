//! `grevy-bindgen WASM FOLDER` writes the JavaScript glue, the module that goes with it, and that module packed for
//! the site.
//!
//! The `wasm-bindgen` command must have the very version of the crate. Cargo.lock holds this one to it, so nothing
//! needs installing.

mod streams;
mod tail_calls;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use walrus::ModuleConfig;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: grevy-bindgen WASM FOLDER".into());
    };
    let folder = Path::new(folder);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("grevy").web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.generate_output()?;
    tail_calls::make_jumps(output.wasm_mut());
    output.emit(folder)?;
    let path = folder.join("grevy_bg.wasm");
    let module = reorder(&fs::read(&path)?)?;
    fs::write(path, &module)?;
    pack(&streams::split(&module)?, File::create(folder.join("grevy.wasm.xz"))?)
}

/// Puts functions in the order of their names, and drops those. Neighbours are then alike, and pack better.
fn reorder(module: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    config.function_order(|module, functions| {
        functions.sort_by_key(|function| &module.funcs.get(function.id()).name);
    });
    Ok(config.parse(module)?.emit_wasm())
}

/// The download is then a third smaller than with gzip, and as small from a host that compresses nothing.
fn pack(module: &[u8], file: File) -> Result<(), Box<dyn Error>> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // WebAssembly is not aligned, so a byte's position says nothing about it.
    options.lzma_options.pb = 0;
    (options.lzma_options.lc, options.lzma_options.nice_len) = (4, 273);
    let mut writer = XzWriter::new(file, options)?;
    writer.write_all(module)?;
    writer.finish()?;
    Ok(())
}
