//! The host's objects in terms.
//!
//! In an engine a handle is an atom that no text leads to, so whatever copies, stores or collects atoms does the same for
//! handles. The store keeps each such atom's object for as long as the atom lives.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

struct Object<T: ?Sized> {
    /// No other object has it, even in another engine.
    number: u64,
    text: String,
    bytes: usize,
    value: T,
}

/// A [`Handle`] of any type, as a term's [view](crate::View::Handle) gives it. `Display` writes it as Prolog does.
#[derive(Clone)]
pub struct AnyHandle(Arc<Object<dyn Any + Send + Sync>>);

/// An object of the host's that can be part of a term. Clones are the same handle, and `Deref` gives the object.
///
/// A program can pass a handle on, compare it and assert it, but cannot make one: it unifies only with itself. The object is
/// dropped when no `Handle`, no [`Term`](crate::Term) and no engine has it any longer. To change it, put a `Mutex` in it.
///
/// ```
/// use grevy::{Engine, Handle};
///
/// struct Account { balance: i64 }
///
/// let mut engine = Engine::new();
/// engine.register("balance", |account: Handle<Account>| account.balance)?;
/// let account = Handle::new(Account { balance: 30 });
/// assert!(engine.query("balance(A, 30)")?.bind("A", &account).succeeds()?);
/// assert!(engine.query("term_to_atom(A, T), term_to_atom(B, T), balance(B, _)")?.bind("A", account).succeeds().is_err());
/// # Ok::<(), grevy::Error>(())
/// ```
pub struct Handle<T>(AnyHandle, PhantomData<fn() -> T>);

/// The name of a type without its path or its parameters, in ASCII.
pub(crate) fn short_type_name<T>() -> String {
    let path = std::any::type_name::<T>().split('<').next().unwrap_or_default();
    path.rsplit("::")
        .next()
        .unwrap_or(path)
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() || c == '_')
        .collect()
}

fn next_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<T: Any + Send + Sync> Handle<T> {
    /// A new handle, which differs from every other. It counts against an engine's memory limit with the size of `T`.
    pub fn new(value: T) -> Self {
        Self::with_size(value, size_of::<T>())
    }

    /// As [`Handle::new`], for an object that holds this many bytes in all.
    pub fn with_size(value: T, bytes: usize) -> Self {
        let number = next_number();
        let text = format!("<{}>({number})", short_type_name::<T>());
        Self(AnyHandle(Arc::new(Object { number, text, bytes, value })), PhantomData)
    }

    /// Whether this is the only hold on the object: no other handle, no term and no engine has it.
    pub fn is_unique(&self) -> bool {
        Arc::strong_count(&self.0.0) == 1
    }
}

impl AnyHandle {
    /// The object, if it has this type.
    pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
        self.0.value.downcast_ref()
    }

    /// The same handle with its type, if it has this one.
    pub fn downcast<T: Any>(&self) -> Option<Handle<T>> {
        self.0.value.is::<T>().then(|| Handle(self.clone(), PhantomData))
    }

    pub(super) fn number(&self) -> u64 {
        self.0.number
    }

    pub(super) fn text(&self) -> &str {
        &self.0.text
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes
    }
}

/// Stands in a term for a value that could not be converted, and says why. No engine takes it.
pub(crate) struct Unconvertible(pub String);

impl<T: Any> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.downcast_ref().unwrap_or_else(|| unreachable!("a handle has its object's type"))
    }
}

impl<T> From<Handle<T>> for AnyHandle {
    fn from(handle: Handle<T>) -> Self {
        handle.0
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl PartialEq for AnyHandle {
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

impl Eq for AnyHandle {}

impl Hash for AnyHandle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}

impl fmt::Display for AnyHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.text())
    }
}

impl fmt::Debug for AnyHandle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.text())
    }
}

// As a `Term` is. The object can be changed only through a lock or an atomic.
impl UnwindSafe for AnyHandle {}
impl RefUnwindSafe for AnyHandle {}
