//! Random clues of every kind, each with its meaning written out apart from the solver.

use std::collections::BTreeSet;

use grevy::puzzles::zebra::{ClueKind, Puzzle};
use rand::{RngExt, SeedableRng};

/// A series of each sort: even and rising, words, and uneven decimals out of order.
pub const CATEGORIES: &str =
    "category(name, [a, b, c, d]). category(position, [1, 2, 3, 4]). category(price, [3.3, 1.1, 5, 2.2]).";
const NAMES: [&str; 3] = ["name", "position", "price"];
const VALUES: [[&str; 4]; 3] = [["a", "b", "c", "d"], ["1", "2", "3", "4"], ["3.3", "1.1", "5", "2.2"]];
const TENTHS: [[i64; 4]; 3] = [[10, 20, 30, 40], [10, 20, 30, 40], [33, 11, 50, 22]];

/// For each row, the index of its value in each category.
pub type Rows = Vec<Vec<usize>>;
type Item = (usize, usize);
pub type Meaning = Box<dyn Fn(&Rows) -> bool>;

pub fn all_rows() -> Vec<Rows> {
    let digits = (0..256).map(|number: usize| [0, 2, 4, 6].map(|shift| number >> shift & 3));
    let orders: Vec<[usize; 4]> = digits.filter(|order| BTreeSet::from(*order).len() == 4).collect();
    orders
        .iter()
        .flat_map(|x| orders.iter().map(|y| (0..4).map(|row| vec![row, x[row], y[row]]).collect()))
        .collect()
}

pub fn solved_rows(puzzle: &Puzzle) -> Vec<Rows> {
    let mut found: Vec<Rows> =
        puzzle.solutions().map(|solution| (0..4).map(|row| solution.row(row).collect()).collect()).collect();
    found.sort();
    found
}

pub struct Clues(rand_pcg::Pcg64);

impl Clues {
    pub fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg64::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    pub fn any(&mut self, depth: usize) -> (String, Meaning) {
        let simple = ClueKind::ALL.iter().position(|&kind| kind == ClueKind::Not).unwrap();
        let kind = ClueKind::ALL[self.below(if depth == 0 { simple } else { ClueKind::ALL.len() })];
        self.of_kind(kind, depth)
    }

    pub fn of_kind(&mut self, kind: ClueKind, depth: usize) -> (String, Meaning) {
        use ClueKind::*;
        let items: [Item; 4] = std::array::from_fn(|_| (self.below(3), self.below(4)));
        let [a, b, c, d] =
            items.map(|(category, value)| format!("{}:{}", NAMES[category], VALUES[category][value]));
        let is_placed =
            matches!(kind, At | LeftOf | RightOf | DirectlyLeftOf | DirectlyRightOf | NextTo | Distance);
        let (series, other) = (if is_placed { 1 } else { self.below(3) }, self.below(3));
        let (s, t, count) = (NAMES[series], NAMES[other], self.below(5) as i64 - 1);
        let (x, y) =
            (TENTHS[series][self.below(4)], TENTHS[if kind == Sum { other } else { series }][self.below(4)]);
        let by = if kind == Sum { x + y } else { x - y };
        let (number, place) = (by as f64 / 10.0, self.below(4));
        let length = if kind == Not { 1 } else { self.below(4) };
        let nested = (0..length).filter(|_| matches!(kind, Not | And | Or | Exactly));
        let (texts, parts): (Vec<String>, Vec<Meaning>) = nested.map(|_| self.any(depth - 1)).unzip();
        let arguments = match kind {
            Same | Different | LeftOf | RightOf | DirectlyLeftOf | DirectlyRightOf | NextTo => {
                format!("{a}, {b}")
            }
            AllDifferent => format!("[{a}, {b}, {c}, {d}]"),
            OneOf => format!("{a}, [{b}, {c}, {d}]"),
            Either | Neither => format!("{a}, {b}, {c}"),
            Pairs => format!("{a}, {b}, {c}, {d}"),
            Less | More => format!("{s}, {a}, {b}"),
            MoreBy | LessBy | Gap => format!("{s}, {a}, {b}, {number}"),
            Steps => format!("{s}, {a}, {b}, {count}"),
            Between => format!("{s}, {a}, {b}, {c}"),
            Odd | Even => format!("{s}, {a}"),
            Sum => format!("{a}, {s}, {t}, {number}"),
            At => format!("{a}, {}", place + 1),
            Distance => format!("{a}, {b}, {number}"),
            Not => texts.concat(),
            And | Or => format!("[{}]", texts.join(", ")),
            Exactly => format!("{count}, [{}]", texts.join(", ")),
            _ => panic!("no meaning is written for {kind}"),
        };
        let meaning = move |rows: &Rows| {
            let [a, b, c, d] =
                items.map(|(category, value)| rows.iter().position(|row| row[category] == value).unwrap());
            let amount = |row: usize| TENTHS[series][rows[row][series]];
            let rank = |row| (0..4).filter(|&other| amount(other) < amount(row)).count() as i64;
            let (difference, holding) =
                (amount(a) - amount(b), parts.iter().filter(|part| part(rows)).count());
            match kind {
                Same => a == b,
                Different => a != b,
                AllDifferent => BTreeSet::from([a, b, c, d]).len() == 4,
                OneOf => [b, c, d].contains(&a),
                Either => (a == b) != (a == c),
                Neither => a != b && b != c && a != c,
                Pairs => a != b && ((a, b) == (c, d) || (a, b) == (d, c)),
                Less | LeftOf => difference < 0,
                More | RightOf => difference > 0,
                MoreBy => difference == by,
                LessBy => difference == -by,
                Gap | Distance => difference.abs() == by.abs(),
                Steps => rank(a) == rank(b) + count,
                Between => difference * (amount(a) - amount(c)) < 0,
                Odd => amount(a) % 20 == 10,
                Even => amount(a) % 20 == 0,
                Sum => amount(a) + TENTHS[other][rows[a][other]] == by,
                At => rows[a][1] == place,
                DirectlyLeftOf => difference == -10,
                DirectlyRightOf => difference == 10,
                NextTo => difference.abs() == 10,
                Not => holding == 0,
                And => holding == parts.len(),
                Or => holding > 0,
                _ => holding as i64 == count,
            }
        };
        (format!("{kind}({arguments})"), Box::new(meaning))
    }
}
