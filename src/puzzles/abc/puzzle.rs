//! A puzzle: its grid, its border, and what is known of each.
//!
//! Every letter in a `Puzzle` is one of its own, and every place is inside it.

use super::Error;

/// What a cell is known to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Still to be filled.
    #[default]
    Open,
    /// No letter.
    Blank,
    /// A letter: 0 is A.
    Letter(u8),
}

impl Cell {
    pub(super) fn letter(self) -> Option<u8> {
        if let Self::Letter(letter) = self { Some(letter) } else { None }
    }
}

/// A side of the grid. Places along it run left to right, or top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Above the columns.
    Top,
    /// Below the columns.
    Bottom,
    /// Before the rows.
    Left,
    /// After the rows.
    Right,
}

impl Side {
    pub(super) const ALL: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];
}

/// A grid with its border, solved or not. `Display` draws it, and `parse` reads a drawing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) letters: usize,
    pub(super) size: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) border: [[Option<u8>; Puzzle::MAX_SIZE]; 4],
}

impl Puzzle {
    /// The most letters that a puzzle can have.
    pub const MAX_LETTERS: usize = 7;
    /// The side of the largest grid.
    pub const MAX_SIZE: usize = 9;

    /// An open grid of `size` by `size` with a bare border, for the first `letters` letters.
    pub fn new(letters: usize, size: usize) -> Result<Self, Error> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            Err(Error::Size { size })
        } else if !(1..=Self::MAX_LETTERS).contains(&letters) {
            Err(Error::Letters { letters })
        } else if letters > size {
            Err(Error::TooManyLetters { letters, size })
        } else {
            Ok(Self { letters, size, cells: vec![Cell::Open; size * size], border: Default::default() })
        }
    }

    /// The number of letters.
    pub fn letters(&self) -> usize {
        self.letters
    }

    /// The side of the grid.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The letters along one side, where 0 is A.
    pub fn border(&self, side: Side) -> &[Option<u8>] {
        &self.border[side as usize][..self.size]
    }

    /// Sets the cell at a row and column, counted from 0.
    pub fn set_cell(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), Error> {
        self.check(row.max(column), cell.letter())?;
        self.cells[row * self.size + column] = cell;
        Ok(())
    }

    /// Sets or clears the border letter at a place along a side, counted from 0.
    pub fn set_border(&mut self, side: Side, place: usize, letter: Option<u8>) -> Result<(), Error> {
        self.check(place, letter)?;
        self.border[side as usize][place] = letter;
        Ok(())
    }

    fn check(&self, place: usize, letter: Option<u8>) -> Result<(), Error> {
        match letter {
            _ if place >= self.size => Err(Error::Place { place, size: self.size }),
            Some(letter) if usize::from(letter) >= self.letters => {
                Err(Error::Letter { letter, letters: self.letters })
            }
            _ => Ok(()),
        }
    }

    /// The cells met on the way in from a place on the border.
    pub(super) fn line_from(&self, side: Side, place: usize) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        (0..size).map(move |depth| match side {
            Side::Top => depth * size + place,
            Side::Bottom => (size - 1 - depth) * size + place,
            Side::Left => place * size + depth,
            Side::Right => place * size + size - 1 - depth,
        })
    }

    pub(super) fn letter_at(&self, cell: usize) -> Option<u8> {
        self.cells[cell].letter()
    }

    /// The first letter that the cells show from a place on the border.
    pub(super) fn first_letter(&self, side: Side, place: usize) -> Option<u8> {
        self.line_from(side, place).find_map(|cell| self.letter_at(cell))
    }

    /// The givens that contradict each other at a glance, in words. Rows and columns count from 1.
    pub fn clashes(&self) -> Vec<String> {
        let mut clashes = Vec::new();
        for (near, far, noun) in [(Side::Left, Side::Right, "row"), (Side::Top, Side::Bottom, "column")] {
            for place in 0..self.size {
                let line = format!("{noun} {}", place + 1);
                let cells: Vec<usize> = self.line_from(near, place).collect();
                clashes
                    .extend((0..self.letters as u8).filter_map(|letter| self.repeat(letter, &cells, noun)));
                let blanks = cells.iter().filter(|&&cell| self.cells[cell] == Cell::Blank).count();
                if blanks > self.size - self.letters {
                    clashes.push(format!("{line} has too many blanks to hold every letter"));
                }
                if let Some(letter) = self.border(near)[place]
                    && self.border(far)[place] == Some(letter)
                    && self.letters > 1
                {
                    clashes.push(format!("{} is at both ends of {line}", capital(letter)));
                }
                clashes
                    .extend([near, far].into_iter().filter_map(|side| self.wrong_first(side, place, &line)));
            }
        }
        clashes
    }

    fn repeat(&self, letter: u8, cells: &[usize], noun: &str) -> Option<String> {
        let mut holders = cells.iter().filter(|&&cell| self.letter_at(cell) == Some(letter));
        let (first, second) = (self.cell_name(*holders.next()?), self.cell_name(*holders.next()?));
        Some(format!("{} is twice in a {noun}: at {first} and at {second}", capital(letter)))
    }

    fn wrong_first(&self, side: Side, place: usize, line: &str) -> Option<String> {
        let wanted = self.border(side)[place]?;
        let cell = self.line_from(side, place).find(|&cell| self.cells[cell] != Cell::Blank)?;
        let met = self.letter_at(cell).filter(|&met| met != wanted)?;
        let (wanted, met, cell) = (capital(wanted), capital(met), self.cell_name(cell));
        Some(format!("the border of {line} says {wanted}, but {met} comes first, at {cell}"))
    }

    fn cell_name(&self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.size + 1, cell % self.size + 1)
    }
}

pub(super) fn capital(letter: u8) -> char {
    if letter < 26 { char::from(b'A' + letter) } else { '?' }
}
