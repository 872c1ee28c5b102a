//! Makes the catalogue of builtins and prelude predicates and the tables of lessons and exercises, and chooses
//! how instructions are dispatched.

mod catalogue;
mod header;
mod lessons;

use std::env;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    std::fs::write(out.join("catalogue.rs"), catalogue::generate()?)?;
    for folder in ["lessons", "exercises"] {
        std::fs::write(out.join(format!("{folder}.rs")), lessons::generate(folder)?)?;
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=prelude");

    // Handlers call each other only where the optimiser is known to turn those calls into jumps.
    println!("cargo::rustc-check-cfg=cfg(threaded)");
    let optimised = !matches!(env::var("OPT_LEVEL")?.as_str(), "0" | "1");
    let architecture = env::var("CARGO_CFG_TARGET_ARCH")?;
    let checked =
        env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() || env::var_os("CARGO_CFG_SANITIZE").is_some();
    if optimised && !checked && matches!(architecture.as_str(), "x86_64" | "aarch64") {
        println!("cargo::rustc-cfg=threaded");
    }
    Ok(())
}
