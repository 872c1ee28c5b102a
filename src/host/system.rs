//! The operating system as a host. Apart from `timers.rs`, no other file of the library may call the system: see `clippy.toml`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, fs, io};

use super::timers::ThreadTimer;
use super::{FileInfo, FileKind, FileLock, Host, HostFile, OpenMode, OpenRequest, TimeZone, Timer};

/// The process's clocks, files, environment and time zone. It interrupts only if it is [told how](SystemHost::with_interrupts).
///
/// It does not exist on `wasm32-unknown-unknown`, which has no operating system.
#[derive(Clone, Copy, Debug)]
pub struct SystemHost {
    start: Instant,
    take_interrupt: Option<fn() -> bool>,
}

impl SystemHost {
    /// A host whose monotonic clock starts now.
    pub fn new() -> Self {
        Self { start: Instant::now(), take_interrupt: None }
    }

    /// The same host with this function as its [`Host::take_interrupt`].
    #[must_use]
    pub fn with_interrupts(self, take_interrupt: fn() -> bool) -> Self {
        Self { take_interrupt: Some(take_interrupt), ..self }
    }
}

impl Default for SystemHost {
    fn default() -> Self {
        Self::new()
    }
}

impl Host for SystemHost {
    fn monotonic_time(&self) -> Duration {
        self.start.elapsed()
    }

    fn take_interrupt(&self) -> bool {
        self.take_interrupt.is_some_and(|take| take())
    }

    fn wall_time(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    #[cfg(any(unix, windows))]
    fn cpu_time(&self) -> Duration {
        cpu_time::ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
    }

    #[cfg(any(unix, windows))]
    fn process_cpu_time(&self) -> Duration {
        cpu_time::ProcessTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }

    fn timer(&self, time: Duration) -> Option<Timer> {
        Some(Box::pin(ThreadTimer::new(time)?))
    }

    fn time_zone(&self) -> TimeZone {
        jiff::tz::TimeZone::try_system().map_or(TimeZone::UTC, TimeZone)
    }

    fn find_time_zone(&self, name: Option<&str>) -> Option<TimeZone> {
        // Unlike the process's own `TZ`, the name is looked up only in the database, and is never a file's.
        let zone =
            name.map_or_else(|| jiff::tz::TimeZone::try_system_with_tz_env(None), jiff::tz::TimeZone::get);
        zone.ok().map(TimeZone)
    }

    fn entropy(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn variable(&self, name: &str) -> Option<String> {
        env::var_os(name).map(|value| value.to_string_lossy().into_owned())
    }

    fn current_directory(&self) -> io::Result<PathBuf> {
        env::current_dir()
    }

    fn temporary_directory(&self) -> io::Result<PathBuf> {
        Ok(env::temp_dir())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        let metadata = fs::metadata(path)?;
        let kind = match metadata.file_type() {
            kind if kind.is_file() => FileKind::File,
            kind if kind.is_dir() => FileKind::Directory,
            _ => FileKind::Other,
        };
        Ok(FileInfo {
            kind,
            size: metadata.len(),
            modified: metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default(),
            is_read_only: metadata.permissions().readonly(),
            #[cfg(unix)]
            is_executable: std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0,
            #[cfg(not(unix))]
            is_executable: true,
        })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn open(&self, path: &Path, request: OpenRequest) -> io::Result<HostFile> {
        let (mut options, is_input) = (fs::File::options(), request.mode == OpenMode::Read);
        options.read(is_input).write(!is_input).create(!is_input).append(request.mode == OpenMode::Append);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, request.permissions);
        let file = Arc::new(options.open(path)?);
        let kind = file.metadata()?.file_type();
        if kind.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if request.lock.is_some() {
            set_lock(&file, request.lock)?;
        }
        // Only once the lock is held, so that a file that another process has locked keeps its text.
        if kind.is_file() && request.mode == OpenMode::Write && file.metadata()?.len() > 0 {
            file.set_len(0)?;
        }
        let opened = HostFile { is_regular: kind.is_file(), ..HostFile::new(Arc::clone(&file)) };
        Ok(opened.with_locking(move |lock| set_lock(&file, lock)))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        fs::rename(old, new)
    }

    fn read_directory(&self, path: &Path) -> io::Result<Vec<String>> {
        Ok(fs::read_dir(path)?
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect())
    }

    fn create_directory(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn remove_directory(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }
}

fn set_lock(file: &fs::File, lock: Option<FileLock>) -> io::Result<()> {
    match lock {
        Some(FileLock::Shared) => Ok(file.try_lock_shared()?),
        Some(FileLock::Exclusive) => Ok(file.try_lock()?),
        None => file.unlock(),
    }
}
