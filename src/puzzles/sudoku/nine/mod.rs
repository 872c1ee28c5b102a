//! The search for 9×9 grids with 3×3 boxes, on bitboards.
//!
//! The boards on the stack are the parts of the search space not yet visited, and no two share a solution.

mod dispatch;
mod lanes;
mod sweep;

use crate::puzzles::backtracking::{Backtracking, Counts, Step};
use lanes::{Lanes, Words};
use sweep::ROW_STRIDE;

/// A set of cells: the three words of a digit, 32 bits apart.
type Cells = u128;

/// The bit of each cell, in reading order.
const BITS: [u8; 81] = {
    let mut bits = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        bits[cell] = (cell / 27 * 32 + cell / 9 % 3 * ROW_STRIDE + cell % 9) as u8;
        cell += 1;
    }
    bits
};

/// By bit, the cells that share a row, a column or a box.
static PEERS: [Cells; 128] = {
    let mut peers = [0; 128];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3)) {
            peers[BITS[a] as usize] |= 1 << BITS[b];
        }
        pair += 1;
    }
    peers
};

#[derive(Clone, Copy)]
struct Board {
    digits: [Words; 5],
    /// How many cells had been given, guessed or deduced when the board was set aside.
    settled: u32,
}

impl Board {
    #[inline(always)]
    fn cells(&self, digit: usize) -> Cells {
        let words = &self.digits[digit / 2][digit % 2 * 4..];
        words[0] as Cells | (words[1] as Cells) << 32 | (words[2] as Cells) << 64 | (words[3] as Cells) << 96
    }

    #[inline(always)]
    fn word(&mut self, digit: usize, bit: u32) -> &mut u32 {
        &mut self.digits[digit / 2][digit % 2 * 4 + bit as usize / 32 % 4]
    }
}

pub(super) struct Search {
    stack: Vec<Board>,
    solution: Board,
    counts: Counts,
}

impl Search {
    pub(super) fn new(cells: &[u8]) -> Self {
        let mut by_value = [0 as Cells; 10];
        for (&value, bit) in cells.iter().zip(BITS) {
            by_value[usize::from(value)] |= 1 << bit;
        }
        let holes = by_value[0];
        let mut board = Board { digits: [[0; 8]; 5], settled: 81 - holes.count_ones() };
        for digit in 0..9 {
            for bit in [0, 32, 64] {
                *board.word(digit, bit) = ((holes | by_value[digit + 1]) >> bit) as u32;
            }
        }
        let mut stack = Vec::with_capacity(6);
        stack.push(board);
        Search { stack, solution: board, counts: Counts::default() }
    }

    /// The cells of the solution that `advance` last found.
    pub(super) fn solution(&self) -> Vec<u8> {
        let mut by_bit = [0; 128];
        for digit in 0..9 {
            let mut cells = self.solution.cells(digit);
            for _ in 0..9 {
                by_bit[cells.trailing_zeros() as usize % 128] = digit as u8 + 1;
                cells &= cells.wrapping_sub(1);
            }
        }
        BITS.iter().map(|&bit| by_bit[usize::from(bit)]).collect()
    }

    #[inline(always)]
    fn advance_with<L: Lanes>(&mut self, guesses: u64) -> Step {
        let limit = self.counts.guesses.saturating_add(guesses);
        while let Some(mut board) = self.stack.pop() {
            loop {
                let [a, b, c, d, e] = board.digits;
                let mut digits = [L::load(a), L::load(b), L::load(c), L::load(d), L::load(e)];
                if !sweep::propagate(&mut digits) {
                    break;
                }
                let [a, b, c, d, e] = digits;
                board.digits = [a.words(), b.words(), c.words(), d.words(), e.words()];
                let census = Census::of(&board);
                let settled = 81 - census.open.count_ones();
                self.counts.propagations += u64::from(settled - board.settled);
                board.settled = settled;
                if census.open == 0 {
                    self.solution = board;
                    return Step::Solution;
                }
                let (digit, bit) = census.choose(&board);
                let mut without = board;
                *without.word(digit, bit) &= !(1 << (bit % 32));
                self.stack.push(without);
                for other in 0..9 {
                    *board.word(other, bit) &= !(u32::from(other != digit) << (bit % 32));
                }
                board.settled += 1;
                self.counts.guesses += 1;
                if self.counts.guesses >= limit {
                    self.stack.push(board);
                    return Step::Paused;
                }
            }
        }
        Step::Exhausted
    }
}

impl Backtracking for Search {
    fn advance(&mut self, guesses: u64) -> Step {
        dispatch::advance(self, guesses)
    }

    fn is_exhausted(&self) -> bool {
        self.stack.is_empty()
    }

    fn counts(&self) -> Counts {
        self.counts
    }
}

/// The cells of a board by their number of candidates.
struct Census {
    open: Cells,
    pairs: Cells,
    triples: Cells,
}

impl Census {
    #[inline(always)]
    fn of(board: &Board) -> Self {
        let (mut one, mut two, mut three, mut four) = (0, 0, 0, 0);
        for digit in 0..9 {
            let cells = board.cells(digit);
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        Census { open: two, pairs: two & !three, triples: three & !four }
    }

    /// A digit to try, and its cell's bit. Among the cells with the fewest candidates it takes the one that
    /// sees the most undecided cells, which halves the guesses on hard puzzles.
    #[inline(always)]
    fn choose(&self, board: &Board) -> (usize, u32) {
        let mut cells = [self.pairs, self.triples].into_iter().find(|&cells| cells != 0).unwrap_or(self.open);
        let mut best = 0;
        while cells != 0 {
            let bit = cells.trailing_zeros();
            cells &= cells - 1;
            let peers = PEERS[bit as usize];
            let score = 2 * (peers & self.open).count_ones() + (peers & self.pairs).count_ones();
            best = best.max(score << 7 | bit);
        }
        let bit = best % 128;
        let mut candidates = 0_u32;
        for digit in 0..9 {
            candidates |=
                (board.digits[digit / 2][digit % 2 * 4 + bit as usize / 32] >> (bit % 32) & 1) << digit;
        }
        (candidates.trailing_zeros() as usize, bit)
    }
}

#[cfg(test)]
mod tests {
    use super::lanes::Portable;
    use super::*;
    use crate::puzzles::random::Random;
    use crate::puzzles::sudoku::{Shape, general};

    /// Part of a full grid, and now and then a wrong digit: none, one and many solutions all turn up.
    fn random_puzzle(random: &mut Random) -> Vec<u8> {
        let mut search = general::Search::new(Shape::CLASSIC, &[0; 81]).by_lot(random.clone());
        assert_eq!(search.advance(u64::MAX), Step::Solution);
        let mut cells = search.solution();
        for _ in 0..50 + random.below(40) {
            cells[random.below(81)] = 0;
        }
        if random.below(3) == 0 {
            cells[random.below(81)] = 1 + random.below(9) as u8;
        }
        cells
    }

    #[test]
    fn the_vector_portable_and_general_searches_agree() {
        let mut seen = [0; 3];
        for index in 0..400 {
            let cells = random_puzzle(&mut Random::for_item(9, index));
            let (mut tuned, mut portable) = (Search::new(&cells), Search::new(&cells));
            let mut found = Vec::new();
            loop {
                let step = tuned.advance(3);
                assert_eq!(step, portable.advance_with::<Portable>(3));
                assert_eq!(tuned.counts, portable.counts);
                match step {
                    Step::Solution => found.push(tuned.solution()),
                    Step::Paused => continue,
                    Step::Exhausted => break,
                }
                assert_eq!(tuned.solution(), portable.solution());
            }
            let mut general = general::Search::new(Shape::CLASSIC, &cells);
            let mut expected = Vec::new();
            while general.advance(u64::MAX) == Step::Solution {
                expected.push(general.solution());
            }
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{cells:?}");
            seen[found.len().min(2)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
    }
}
