//! Makes the tables of the lessons and the exercises, for the command.

#[path = "../build/lessons.rs"]
mod lessons;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    for folder in ["lessons", "exercises"] {
        std::fs::write(out.join(format!("{folder}.rs")), lessons::generate(&format!("../{folder}"))?)?;
        println!("cargo::rerun-if-changed=../{folder}");
    }
    Ok(())
}
