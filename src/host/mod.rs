//! The world outside an engine: the clock, files, the environment, entropy and interrupts.
//!
//! An engine reaches these through its [`Host`] and in no other way, so it runs wherever a host can be written.
//! [`MemoryHost`] has files of its own, and `SystemHost` is the operating system.

mod disk;
mod file;
mod memory;
#[cfg(not(target_os = "unknown"))]
mod system;
mod time_zone;
#[cfg(not(target_os = "unknown"))]
mod timers;

use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::Duration;

pub use file::{FileInfo, FileKind, FileLock, HostFile, OpenMode, OpenRequest};
pub use memory::MemoryHost;
#[cfg(not(target_os = "unknown"))]
pub use system::SystemHost;
pub use time_zone::TimeZone;

/// The host of [`Engine::new`](crate::Engine::new).
#[cfg(not(target_os = "unknown"))]
pub(crate) type DefaultHost = SystemHost;
#[cfg(target_os = "unknown")]
pub(crate) type DefaultHost = MemoryHost;

/// See [`Host::timer`].
pub type Timer = Pin<Box<dyn Future<Output = ()> + Send>>;

/// All that an engine can reach outside itself, apart from its three standard streams.
///
/// Only the clock is required. By default there are no files, no variables and no interrupts, and local time is UTC.
/// An engine's clones share its host, and may call it from several threads.
///
/// ```
/// use std::sync::Arc;
/// use std::time::{Duration, Instant};
///
/// struct Kiosk(Instant);
///
/// impl grevy::Host for Kiosk {
///     fn monotonic_time(&self) -> Duration {
///         self.0.elapsed()
///     }
///
///     fn variable(&self, name: &str) -> Option<String> {
///         (name == "USER").then(|| "guest".into())
///     }
/// }
///
/// let mut engine = grevy::Engine::with_host(Arc::new(Kiosk(Instant::now())));
/// assert!(engine.query("getenv('USER', guest), \\+ exists_file('Cargo.toml')")?.succeeds()?);
/// # Ok::<(), grevy::Error>(())
/// ```
pub trait Host: Send + Sync {
    /// The time since any fixed moment. It never goes back, and time limits are measured by it.
    fn monotonic_time(&self) -> Duration;

    /// The time since 1970 began in UTC. By default, 1970 began when the monotonic clock did.
    fn wall_time(&self) -> Duration {
        self.monotonic_time()
    }

    /// The processor time of the calling thread, so that engines on other threads do not add to an engine's figures.
    /// By default, the monotonic time.
    fn cpu_time(&self) -> Duration {
        self.monotonic_time()
    }

    /// The processor time of the whole process. By default, that of the thread.
    fn process_cpu_time(&self) -> Duration {
        self.cpu_time()
    }

    /// Waits for about this long, which is never more than 10 ms. The engine asks again until the monotonic clock shows
    /// that its wait is over, so the default, which returns at once, makes a busy wait.
    fn sleep(&self, _time: Duration) {}

    /// A future that is ready after this long. It is what ends the wait of an async native predicate at the query's time
    /// limit. By default there is none, and the limit takes effect when the query is next woken.
    fn timer(&self, _time: Duration) -> Option<Timer> {
        None
    }

    /// The zone of local time.
    fn time_zone(&self) -> TimeZone {
        TimeZone::UTC
    }

    /// The zone of a program that has set its variable `TZ` to a name such as `Europe/Rome`, or has removed it.
    /// Where this finds none, the name is read as a [POSIX rule](TimeZone::from_rule), or else means UTC.
    fn find_time_zone(&self, name: Option<&str>) -> Option<TimeZone> {
        name.is_none().then(|| self.time_zone())
    }

    /// Bits that differ from call to call, to seed random numbers and to name temporary files. They need not be
    /// secret. The default is made from the clocks, and so repeats while they stand still.
    fn entropy(&self) -> u64 {
        (self.wall_time().as_nanos() as u64).rotate_left(32) ^ self.monotonic_time().as_nanos() as u64
    }

    /// Whether to end the running query or load, as [`CancelHandle::cancel`](crate::CancelHandle::cancel) does.
    ///
    /// The engine asks on its own thread each time that it checks its limits, which can be every few microseconds, so
    /// this must be quick. One `true` is enough to end a query.
    fn take_interrupt(&self) -> bool {
        false
    }

    /// The value of an environment variable. What a program sets with `setenv/2` stays in its engine.
    fn variable(&self, _name: &str) -> Option<String> {
        None
    }

    /// The absolute path that relative ones start from. A program's `working_directory/2` changes only its engine's.
    fn current_directory(&self) -> io::Result<PathBuf> {
        Ok("/".into())
    }

    /// The folder of the names that `tmp_file/2` gives. By default, the current one.
    fn temporary_directory(&self) -> io::Result<PathBuf> {
        self.current_directory()
    }

    /// What is at a path, after following symbolic links.
    fn metadata(&self, _path: &Path) -> io::Result<FileInfo> {
        no_files()
    }

    /// The one absolute name of something that exists, by which a file that is loaded again is recognised.
    /// The default is right where there are no links.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.metadata(path)?;
        Ok(without_dots(&self.current_directory()?.join(path)))
    }

    /// Opens a file, but not a folder. If a lock is asked for and cannot be had yet, the error is
    /// [`WouldBlock`](io::ErrorKind::WouldBlock) and the file keeps its contents.
    fn open(&self, _path: &Path, _request: OpenRequest) -> io::Result<HostFile> {
        no_files()
    }

    /// Removes a file, but not a folder.
    fn remove_file(&self, _path: &Path) -> io::Result<()> {
        no_files()
    }

    /// Moves a file or a folder, replacing the file or the empty folder that has the new name.
    fn rename(&self, _old: &Path, _new: &Path) -> io::Result<()> {
        no_files()
    }

    /// The names in a folder, in any order and without `.` and `..`.
    fn read_directory(&self, _path: &Path) -> io::Result<Vec<String>> {
        no_files()
    }

    /// Makes a new folder in one that exists.
    fn create_directory(&self, _path: &Path) -> io::Result<()> {
        no_files()
    }

    /// Removes an empty folder.
    fn remove_directory(&self, _path: &Path) -> io::Result<()> {
        no_files()
    }
}

fn no_files<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::PermissionDenied, "the host does not allow this"))
}

/// The longest that an engine waits before it checks its limits again.
pub(crate) const LONGEST_SLEEP: Duration = Duration::from_millis(10);

/// An absolute path with each `.` and `..` resolved by its text alone.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            std::path::Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

impl dyn Host + '_ {
    /// The zone that `TZ` chooses when it has this value, or is not set. One that is not known is UTC, as in C.
    pub(crate) fn zone_for_variable(&self, value: Option<&str>) -> TimeZone {
        let named = self.find_time_zone(value.map(|name| name.trim_start_matches(':')));
        named.or_else(|| TimeZone::from_rule(value?)).unwrap_or(TimeZone::UTC)
    }

    /// The kind of what is at a path, if anything is.
    pub(crate) fn kind_at(&self, path: &Path) -> Option<FileKind> {
        self.metadata(path).ok().map(|info| info.kind)
    }

    /// Makes a folder and those above it, unless they exist.
    pub(crate) fn create_directories(&self, path: &Path) -> io::Result<()> {
        let create = |folder: &Path| match self.create_directory(folder) {
            Err(_) if self.kind_at(folder) == Some(FileKind::Directory) => Ok(()),
            result => result,
        };
        let mut missing = Vec::new();
        for folder in path.ancestors().filter(|folder| !folder.as_os_str().is_empty()) {
            match create(folder) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => missing.push(folder),
                Err(error) => return Err(error),
                Ok(()) => break,
            }
        }
        missing.into_iter().rev().try_for_each(create)
    }
}
