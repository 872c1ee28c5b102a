//! Running the command in a folder of its own.

use std::fs;
use std::time::Duration;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Run {
    pub fn outcome(&self) -> (i32, &str) {
        (self.status, &self.output)
    }
}

pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn grevy(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = cargo_bin_cmd!("grevy");
        command
            .current_dir(self.0.path())
            .args(arguments)
            .write_stdin(input)
            .timeout(Duration::from_secs(120));
        let done = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: done.status.code().unwrap(), output: text(done.stdout), errors: text(done.stderr) }
    }
}
