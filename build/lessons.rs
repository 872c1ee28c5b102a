//! Finds the lessons and writes the table that `src/teach/lesson.rs` includes.

use std::error::Error;
use std::path::Path;

pub fn generate() -> Result<String, Box<dyn Error>> {
    let mut entries = Vec::new();
    for entry in Path::new("lessons").read_dir()? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".pl") {
            let text = std::fs::read_to_string(format!("lessons/{name}.pl"))?;
            entries.push(format!("    Lesson {{ name: {name:?}, text: {text:?} }},\n"));
        }
    }
    entries.sort();
    Ok(format!("[\n{}]\n", entries.concat()))
}
