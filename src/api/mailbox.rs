//! What the future of a native predicate and its supervisor say to each other.
//!
//! The future posts a request and is pending. The supervisor has the machine carry it out, posts the reply, and polls the
//! future again. No host code runs while the mailbox is locked, not even a `Drop`.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use rustc_hash::FxHashMap;

use super::loans::MachineLoan;
use super::originals::Copies;
use super::outputs::Delivery;
use super::{Answer, Error, Result};
use crate::term::Term;

/// Names a goal, or an answer that is being given.
pub(super) type Ticket = u64;

pub(super) enum GoalSource {
    Text(String),
    Term(Term),
}

/// What is wanted of a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Answers,
    FirstAnswer,
    /// Its first answer, with no values.
    Truth,
}

pub(super) struct Opening {
    pub source: GoalSource,
    pub values: Vec<(String, Term)>,
    pub wanted: Wanted,
}

pub(super) enum Request {
    Open(Opening),
    Redo,
    Close,
    /// Hands an answer to the predicate's caller, and is replied to when that backtracks.
    Give(Delivery),
}

pub(super) type Reply = Result<Option<Answer>>;

#[derive(Default)]
struct Post {
    requests: VecDeque<(Ticket, Request)>,
    /// For each request that is still wanted, its reply, or else who waits for it.
    replies: FxHashMap<Ticket, Result<Reply, Waker>>,
    last_ticket: Ticket,
    /// Wakes the query, while that waits: a request may come from another task.
    query: Option<Waker>,
    is_closed: bool,
}

/// What a call keeps beside its future.
#[derive(Default)]
pub(super) struct Notes {
    pub copies: Copies,
    pub is_last_answer: bool,
}

#[derive(Default)]
pub(super) struct Mailbox {
    post: Mutex<Post>,
    notes: Mutex<Notes>,
    pub machine: MachineLoan,
}

impl Mailbox {
    fn post(&self) -> MutexGuard<'_, Post> {
        self.post.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_ticket(&self) -> Ticket {
        let mut post = self.post();
        post.last_ticket += 1;
        post.last_ticket
    }

    pub fn ask(&self, ticket: Ticket, request: Request) {
        let mut post = self.post();
        if post.is_closed {
            return drop(post);
        }
        if !matches!(request, Request::Close) {
            post.replies.insert(ticket, Err(Waker::noop().clone()));
        }
        post.requests.push_back((ticket, request));
        let query = post.query.take();
        drop(post);
        query.into_iter().for_each(Waker::wake);
    }

    /// Puts back a request that cannot be served yet.
    pub fn ask_first(&self, ticket: Ticket, request: Request) {
        self.post().requests.push_front((ticket, request));
    }

    /// Gives up a ticket: its reply, and its goal if that is open.
    pub fn abandon(&self, ticket: Ticket) {
        let reply = self.post().replies.remove(&ticket);
        drop(reply);
        self.ask(ticket, Request::Close);
    }

    pub fn poll_reply(&self, ticket: Ticket, waker: &Waker) -> Poll<Reply> {
        let (waker, mut post) = (waker.clone(), self.post());
        let Some(slot) = post.replies.get_mut(&ticket) else { return Poll::Ready(Err(Error::CallEnded)) };
        let earlier = std::mem::replace(slot, Err(waker));
        let _waker = earlier.is_ok().then(|| post.replies.remove(&ticket));
        drop(post);
        earlier.map_or(Poll::Pending, Poll::Ready)
    }

    /// If there is no request, the next one wakes `query`.
    pub fn take_request(&self, query: Option<Waker>) -> Option<(Ticket, Request)> {
        let mut post = self.post();
        let request = post.requests.pop_front();
        let _earlier = std::mem::replace(&mut post.query, query.filter(|_| request.is_none()));
        drop(post);
        request
    }

    pub fn is_wanted(&self, ticket: Ticket) -> bool {
        self.post().replies.contains_key(&ticket)
    }

    pub fn reply(&self, ticket: Ticket, reply: Reply) {
        let mut post = self.post();
        let Some(slot) = post.replies.get_mut(&ticket) else { return drop(post) };
        let waiting = std::mem::replace(slot, Ok(reply));
        drop(post);
        waiting.err().into_iter().for_each(Waker::wake);
    }

    /// The call is over, so every request that has no reply is an error.
    pub fn close(&self) {
        let post = std::mem::replace(&mut *self.post(), Post { is_closed: true, ..Post::default() });
        post.replies.into_values().filter_map(Result::err).for_each(Waker::wake);
    }
}
