//! Terms: cells, atoms, the heap and its trail, and the operations that need nothing else.
//!
//! Nothing here recurses beyond a small fixed depth, and everything terminates on a cyclic one.

mod atom;
mod budget;
mod builder;
mod bulk;
mod cancel_flag;
mod cell;
mod char_index;
mod cold_sort;
mod compare;
mod export;
mod export_id;
mod fault;
mod flat;
mod flat_matching;
mod gcd;
mod heap;
mod import;
mod number;
mod occurs;
mod owned;
mod rational;
mod revisits;
mod shared_vec;
mod store;
mod trail;
mod unify;
mod view;
mod walk;

pub(crate) use atom::{Atom, AtomMarks, AtomTable, PinMark};
pub(crate) use budget::{Budget, Pause};
pub use builder::{PartId, TermBuilder};
pub(crate) use cancel_flag::CancelFlag;
pub(crate) use cell::{Cell, Functor, HeapIndex, Tag};
pub(crate) use cold_sort::ColdSort;
pub(crate) use export_id::{Export, ExportId};
pub(crate) use fault::{Fallible, Fault, FaultKind, Stop};
pub(crate) use flat::{Attributes, Flat, FlatList};
pub(crate) use gcd::gcd;
pub(crate) use heap::{BoxKind, Cells, Heap};
pub(crate) use import::Importer;
pub use number::BigInteger;
pub(crate) use number::{Number, saturating_size};
pub(crate) use occurs::Cycles;
pub use owned::Term;
pub use rational::Rational;
pub(crate) use revisits::table_bytes;
pub(crate) use shared_vec::SharedVec;
pub(crate) use store::{ConstraintStore, Shape, Store};
pub(crate) use trail::{Trail, TrailMark, Undo};
pub use view::{Arguments, Items, TermRef, Variable, View};
pub(crate) use walk::{AttributedSearch, ListEnd};
