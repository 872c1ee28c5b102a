//! A host whose files and variables are its own, for tests, markers and the browser.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::disk::{Descriptor, Disk, error};
use super::{FileInfo, Host, HostFile, OpenMode, OpenRequest, TimeZone};

/// A host that keeps its files, folders and environment variables in memory, and touches none of the system's.
///
/// The files behave as on Linux, without links. They start as an empty folder `/`, which is the current one. Keep a
/// clone of the `Arc` to look at them or change them while an engine has the host.
///
/// ```
/// use std::sync::Arc;
/// use grevy::{Engine, MemoryHost};
///
/// let host = Arc::new(MemoryHost::new());
/// host.put("family/facts.pl", "parent(tom, bob).")?;
/// let mut engine = Engine::with_host(host.clone());
/// let goal = "consult(family/facts), parent(tom, Child), tell(found), write(Child), told";
/// assert!(engine.query(goal)?.succeeds()?);
/// assert_eq!(host.files(), ["/family/facts.pl", "/found"]);
/// assert_eq!(host.read("found")?, b"bob");
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct MemoryHost {
    /// Shared with the files that are open.
    storage: Arc<Storage>,
    variables: Mutex<BTreeMap<String, String>>,
    is_interrupted: AtomicBool,
    entropy_draws: AtomicU64,
}

struct Storage {
    disk: Mutex<Disk>,
    clock: Option<Arc<dyn Host>>,
    /// What [`MemoryHost::advance`] has added to the clock.
    advanced: Mutex<Duration>,
}

/// Nothing panics while it holds one of these locks, so what they guard is always whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Storage {
    fn time(&self, read: impl FnOnce(&dyn Host) -> Duration) -> Duration {
        self.clock.as_deref().map_or(Duration::ZERO, read).saturating_add(*lock(&self.advanced))
    }

    /// Each change gets a later time than the last, so that `make/0` notices it however coarse the clock is.
    fn disk_to_change(&self) -> MutexGuard<'_, Disk> {
        let (now, mut disk) = (self.time(|clock| clock.wall_time()), lock(&self.disk));
        disk.now = now.max(disk.now.saturating_add(Duration::from_micros(1)));
        disk
    }
}

impl MemoryHost {
    /// A host that behaves the same on every run, random numbers included.
    ///
    /// Its clock stands at the start of 1970, and moves only by [`MemoryHost::advance`] and by a program's `sleep/1`,
    /// which takes no real time. So a time limit does not stop a busy query unless something moves the clock.
    pub fn new() -> Self {
        Self::with_optional_clock(None)
    }

    /// A host that takes its clocks, its time zone, its entropy and its interrupts from another, such as a
    /// `SystemHost` or one that asks a browser. It uses none of the other's files or variables.
    pub fn with_clock(clock: Arc<dyn Host>) -> Self {
        Self::with_optional_clock(Some(clock))
    }

    fn with_optional_clock(clock: Option<Arc<dyn Host>>) -> Self {
        Self {
            storage: Arc::new(Storage {
                disk: Disk::new(256 << 20).into(),
                clock,
                advanced: Mutex::default(),
            }),
            variables: Mutex::default(),
            is_interrupted: false.into(),
            entropy_draws: 0.into(),
        }
    }

    fn clock(&self) -> Option<&dyn Host> {
        self.storage.clock.as_deref()
    }

    fn disk(&self) -> MutexGuard<'_, Disk> {
        lock(&self.storage.disk)
    }

    /// Moves the clocks forward.
    pub fn advance(&self, time: Duration) {
        let mut advanced = lock(&self.storage.advanced);
        *advanced = advanced.saturating_add(time);
    }

    /// Ends the query or the load that next checks its limits.
    pub fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::Relaxed);
    }

    /// Gives an environment variable its value.
    pub fn set_variable(&self, name: impl Into<String>, value: impl Into<String>) {
        lock(&self.variables).insert(name.into(), value.into());
    }

    /// Sets the most bytes that the files may take, at first 256 MiB. Each file and folder takes 1 KiB besides its
    /// contents. A write beyond that fails as it would on a full disk.
    pub fn set_capacity(&self, bytes: usize) {
        self.disk().capacity = bytes;
    }

    /// Makes a file or replaces its contents, and makes the folders above it.
    pub fn put(&self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> io::Result<()> {
        let path = path.as_ref();
        path.parent().map_or(Ok(()), |folder| <dyn Host>::create_directories(self, folder))?;
        self.storage.disk_to_change().put(path, contents.into())
    }

    /// The contents of a file. What an open stream has not flushed is not in it yet.
    pub fn read(&self, path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path.as_ref(), OpenRequest::new(OpenMode::Read))?.contents.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The absolute path of every file, in order. [`Host::read_directory`] lists one folder.
    pub fn files(&self) -> Vec<String> {
        self.disk().files()
    }

    /// Removes a file, or a folder with all that is in it.
    pub fn remove(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.storage.disk_to_change().remove_all(path.as_ref())
    }
}

impl Default for MemoryHost {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for MemoryHost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("MemoryHost").field("files", &self.files()).finish_non_exhaustive()
    }
}

impl Host for MemoryHost {
    fn monotonic_time(&self) -> Duration {
        self.storage.time(|clock| clock.monotonic_time())
    }

    fn wall_time(&self) -> Duration {
        self.storage.time(|clock| clock.wall_time())
    }

    fn cpu_time(&self) -> Duration {
        self.storage.time(|clock| clock.cpu_time())
    }

    fn process_cpu_time(&self) -> Duration {
        self.storage.time(|clock| clock.process_cpu_time())
    }

    fn sleep(&self, time: Duration) {
        self.clock().map_or_else(|| self.advance(time), |clock| clock.sleep(time));
    }

    fn timer(&self, time: Duration) -> Option<super::Timer> {
        self.clock()?.timer(time)
    }

    fn time_zone(&self) -> TimeZone {
        let chosen = self.variable("TZ").map(|name| <dyn Host>::zone_for_variable(self, Some(&name)));
        chosen.or_else(|| self.clock().map(|clock| clock.time_zone())).unwrap_or(TimeZone::UTC)
    }

    fn find_time_zone(&self, name: Option<&str>) -> Option<TimeZone> {
        self.clock()?.find_time_zone(name)
    }

    fn entropy(&self) -> u64 {
        let draws = self.entropy_draws.fetch_add(1, Ordering::Relaxed);
        self.clock().map_or(0, |clock| clock.entropy()).wrapping_add(draws)
    }

    fn take_interrupt(&self) -> bool {
        self.is_interrupted.swap(false, Ordering::Relaxed)
            || self.clock().is_some_and(|clock| clock.take_interrupt())
    }

    fn variable(&self, name: &str) -> Option<String> {
        lock(&self.variables).get(name).cloned()
    }

    fn metadata(&self, path: &Path) -> io::Result<FileInfo> {
        self.disk().metadata(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.disk().canonicalize(path).map(PathBuf::from)
    }

    fn open(&self, path: &Path, request: OpenRequest) -> io::Result<HostFile> {
        let descriptor = self.storage.disk_to_change().open(path, request)?;
        let storage = Arc::clone(&self.storage);
        let file = MemoryFile { storage: Arc::clone(&storage), descriptor, mode: request.mode, offset: 0 };
        Ok(HostFile::new(file).with_locking(move |wanted| lock(&storage.disk).set_lock(descriptor, wanted)))
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        self.storage.disk_to_change().remove_file(path)
    }

    fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        self.storage.disk_to_change().rename(old, new)
    }

    fn read_directory(&self, path: &Path) -> io::Result<Vec<String>> {
        self.disk().read_directory(path)
    }

    fn create_directory(&self, path: &Path) -> io::Result<()> {
        self.storage.disk_to_change().create_directory(path)
    }

    fn remove_directory(&self, path: &Path) -> io::Result<()> {
        self.storage.disk_to_change().remove_directory(path)
    }
}

struct MemoryFile {
    storage: Arc<Storage>,
    descriptor: Descriptor,
    mode: OpenMode,
    offset: u64,
}

impl MemoryFile {
    fn with_cursor<T>(&mut self, action: impl FnOnce(&mut Cursor<&[u8]>) -> T) -> T {
        let disk = lock(&self.storage.disk);
        let mut cursor = Cursor::new(disk.contents(self.descriptor));
        cursor.set_position(self.offset);
        let result = action(&mut cursor);
        self.offset = cursor.position();
        result
    }
}

impl Read for MemoryFile {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(bytes))
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(target)).or_else(|_| error(io::ErrorKind::InvalidInput))
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut disk = self.storage.disk_to_change();
        if self.mode == OpenMode::Append {
            self.offset = disk.contents(self.descriptor).len() as u64;
        }
        disk.write(self.descriptor, self.offset, bytes)?;
        self.offset += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for MemoryFile {
    fn drop(&mut self) {
        lock(&self.storage.disk).close(self.descriptor);
    }
}
