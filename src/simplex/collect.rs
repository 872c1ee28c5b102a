//! Garbage collection of rows and variables, for programs that go on and never backtrack.
//!
//! The heights that can still be returned to cut the trail into segments, and only the first change to a variable in each
//! is needed. The variables that stay keep their order.

use super::tableau::{Change, Kind, bytes_of};
use super::{Height, Row, Tableau, Var};

impl Tableau {
    /// Drops the old rows that no rewinding leads to. `heights` ascend, and are changed to match.
    pub fn shorten_trail(&mut self, heights: &mut [Height]) {
        let mut changed_in = vec![usize::MAX; self.variables.len()];
        self.retain_changes(heights, &mut |change, segment| {
            std::mem::replace(&mut changed_in[change.var.index()], segment) != segment
        });
    }

    /// `keep` is also told how many of the heights lie below the change.
    fn retain_changes(&mut self, heights: &mut [Height], keep: &mut dyn FnMut(&Change, usize) -> bool) {
        let (mut read, mut written, mut passed) = (0, 0, 0);
        self.trail.retain(|change| {
            while let Some(height) = heights.get_mut(passed).filter(|height| **height <= read) {
                (*height, passed) = (written, passed + 1);
            }
            let is_kept = keep(change, passed);
            self.row_bytes -= bytes_of(change.old.as_ref().filter(|_| !is_kept));
            (read, written) = (read + 1, written + usize::from(is_kept));
            is_kept
        });
        heights[passed..].fill(written);
        self.mark();
    }

    /// Each row that a variable has or could get back.
    fn rows(&self) -> impl Iterator<Item = (Var, &Row)> {
        let old = self.trail.iter().filter_map(|change| Some((change.var, change.old.as_ref()?)));
        self.all().filter_map(|var| Some((var, self.row(var)?))).chain(old)
    }

    /// For each variable, the oldest that rows join it to, now or after some rewinding.
    pub fn groups(&self) -> Vec<Var> {
        let mut leaders: Vec<Var> = self.all().collect();
        let find = |leaders: &mut [Var], mut var: Var| {
            while leaders[var.index()] != var {
                leaders[var.index()] = leaders[leaders[var.index()].index()];
                var = leaders[var.index()];
            }
            var
        };
        for (var, row) in self.rows() {
            for other in row.variables() {
                let (a, b) = (find(&mut leaders, var), find(&mut leaders, other));
                leaders[a.max(b).index()] = a.min(b);
            }
        }
        for var in 0..leaders.len() {
            leaders[var] = leaders[leaders[var].index()];
        }
        leaders
    }

    /// Keeps the variables that have a term, and what constrains them. `groups` are those of [`Tableau::groups`].
    pub fn sweep(&mut self, groups: &[Var], heights: &mut [Height]) {
        let mut is_kept: Vec<bool> = self.variables.iter().map(|variable| variable.term.is_some()).collect();
        let mut is_group_kept = vec![false; groups.len()];
        self.all().for_each(|var| is_group_kept[groups[var.index()].index()] |= is_kept[var.index()]);
        for (var, row) in self.rows().filter(|(var, _)| is_group_kept[groups[var.index()].index()]) {
            is_kept[var.index()] |= self[var].kind != Kind::Free && !row.terms.is_empty();
            row.variables().for_each(|column| is_kept[column.index()] = true);
        }
        self.retain_changes(heights, &mut |change, _| is_kept[change.var.index()]);

        let number =
            |next: &mut u32, &kept: &bool| Some(Var(std::mem::replace(next, *next + u32::from(kept))));
        let numbers: Vec<Var> = is_kept.iter().scan(0, number).collect();
        let renumber = |row: &mut Option<Row>| {
            row.iter_mut().flat_map(|row| &mut row.terms).for_each(|term| term.0 = numbers[term.0.index()]);
        };
        for change in &mut self.trail {
            change.var = numbers[change.var.index()];
            renumber(&mut change.old);
        }
        let mut fates = is_kept.iter();
        self.variables.retain_mut(|variable| {
            if fates.next() != Some(&true) {
                self.row_bytes -= bytes_of(variable.row.as_ref());
                return false;
            }
            renumber(&mut variable.row);
            for users in &mut variable.users {
                users.retain(|user| is_kept[user.index()]);
                users.iter_mut().for_each(|user| *user = numbers[user.index()]);
            }
            true
        });
        self.variables.shrink_to(2 * self.variables.len());
        self.trail.shrink_to(2 * self.trail.len());
    }
}
