//! Borrows of the host's, which native predicates reach from behind the machine.
//!
//! A native predicate is `'static`, so a borrow can come to it only as a pointer. Each pointer is set by a function that
//! holds the borrow, and is taken back before that function returns or unwinds. No value that the host could forget
//! has a part in that.

#![allow(unsafe_code)]

use std::any::Any;
use std::ptr::NonNull;
use std::sync::{Mutex, PoisonError};

use super::Query;
use crate::machine::{Machine, SavedState, State};

pub(super) enum Loan<'a> {
    Unique(&'a mut (dyn Any + Send)),
    Shared(&'a (dyn Any + Sync)),
}

enum LoanPointer {
    Unique(NonNull<dyn Any>),
    Shared(NonNull<dyn Any>),
}

// SAFETY: it stands for a `Loan`, which is `Send`.
unsafe impl Send for LoanPointer {}

/// The loans of the calls of [`Query::with_loans`] that are under way, oldest first.
#[derive(Default)]
struct Loans(Vec<LoanPointer>);

impl State for Loans {
    fn save(&self) -> Option<Box<dyn SavedState>> {
        None
    }
}

/// Takes back all but the first so many loans when it is dropped.
struct Recall<'a, 'engine>(&'a mut Query<'engine>, usize);

impl Drop for Recall<'_, '_> {
    fn drop(&mut self) {
        self.0.machine.state::<Loans>().0.0.truncate(self.1);
    }
}

impl Query<'_> {
    /// Lets native predicates reach the loans while `action` runs. That must leave the query its machine.
    #[inline]
    pub(super) fn with_loans<T>(&mut self, loans: &mut [Loan<'_>], action: impl FnOnce(&mut Self) -> T) -> T {
        let recall;
        let query = if loans.is_empty() {
            self
        } else {
            let earlier = self.machine.state::<Loans>().0.0.len();
            recall = Recall(self, earlier);
            recall.0.machine.state::<Loans>().0.0.extend(loans.iter_mut().map(Loan::pointer));
            &mut *recall.0
        };
        action(query)
    }
}

impl Loan<'_> {
    fn pointer(&mut self) -> LoanPointer {
        match self {
            Self::Unique(value) => LoanPointer::Unique(NonNull::from(&mut **value as &mut dyn Any)),
            Self::Shared(value) => LoanPointer::Shared(NonNull::from(*value as &dyn Any)),
        }
    }
}

/// The newest loan of this type.
pub(super) fn borrowed<T: Any>(m: &Machine) -> Option<&T> {
    m.existing_state::<Loans>()?.0.iter().rev().find_map(|loan| {
        let (LoanPointer::Unique(value) | LoanPointer::Shared(value)) = loan;
        // SAFETY: the loan lasts until a `Recall` uses the machine, and is written to only through `borrowed_mut`. The
        // result borrows the machine, which rules out both.
        unsafe { value.as_ref() }.downcast_ref()
    })
}

/// The newest unique loan of this type.
pub(super) fn borrowed_mut<T: Any>(m: &mut Machine) -> Option<&mut T> {
    m.state::<Loans>().0.0.iter_mut().rev().find_map(|loan| match loan {
        // SAFETY: the pointer is that of a unique borrow, which lasts until a `Recall` uses the machine. The result
        // borrows the machine uniquely, which rules out that and any other reference made here.
        LoanPointer::Unique(value) => unsafe { value.as_mut() }.downcast_mut(),
        LoanPointer::Shared(_) => None,
    })
}

struct MachinePointer(NonNull<Machine>);

// SAFETY: it stands for a `&mut Machine`.
unsafe impl Send for MachinePointer where Machine: Send {}

/// Where the future of a native predicate finds the machine while it is being polled.
#[derive(Default)]
pub(super) struct MachineLoan(Mutex<Option<MachinePointer>>);

impl MachineLoan {
    pub fn lend<T>(&self, m: &mut Machine, action: impl FnOnce() -> T) -> T {
        struct Recall<'a>(&'a MachineLoan);

        impl Drop for Recall<'_> {
            fn drop(&mut self) {
                self.0.set(None);
            }
        }

        let _recall = Recall(self);
        self.set(Some(MachinePointer(NonNull::from(m))));
        action()
    }

    fn set(&self, pointer: Option<MachinePointer>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = pointer;
    }

    /// `None` unless the machine is on loan and nothing else is using it.
    pub fn with<T>(&self, action: impl FnOnce(&mut Machine) -> T) -> Option<T> {
        let mut pointer = match self.0.try_lock() {
            Ok(pointer) => pointer,
            Err(std::sync::TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(std::sync::TryLockError::WouldBlock) => return None,
        };
        // SAFETY: `lend` holds the unique borrow, and needs the lock to return. The lock keeps other callers out too.
        pointer.as_mut().map(|pointer| action(unsafe { pointer.0.as_mut() }))
    }
}
