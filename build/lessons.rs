//! Finds the lessons or the exercises, and writes the table that `src/cli/course.rs` includes.

use std::error::Error;
use std::path::Path;

pub fn generate(folder: &str) -> Result<String, Box<dyn Error>> {
    let mut entries = Vec::new();
    for entry in Path::new(folder).read_dir()? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".pl") {
            let text = std::fs::read_to_string(format!("{folder}/{name}.pl"))?;
            entries.push(format!("    BuiltIn {{ name: {name:?}, text: {text:?} }},\n"));
        }
    }
    entries.sort();
    Ok(format!("[\n{}]\n", entries.concat()))
}
