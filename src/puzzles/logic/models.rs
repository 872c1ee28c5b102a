//! The models of a formula, each once, in memory that does not grow with their number.
//!
//! The models still to come are split into regions. Each region is a few fixed symbols, and holds exactly one model
//! that has been given out. When a second turns up in it, a symbol on which the two differ splits the region.

use super::Formula;
use super::reason::Encoding;
use crate::puzzles::sat::Literal;
use crate::puzzles::{Control, Stopped};

/// The models of a formula, found one at a time. Each is a value for each of [`Formula::symbols`].
pub struct Models {
    formula: Formula,
    search: Option<Search>,
}

struct Search {
    encoding: Encoding,
    /// Variables that are assumed to spell a known model.
    known: Vec<Literal>,
    /// When this is assumed, some symbol must differ from the known model.
    differs: Literal,
    regions: Vec<Region>,
}

struct Region {
    fixed: Vec<Literal>,
    model: Vec<bool>,
}

impl Formula {
    /// Every assignment to the symbols that makes the formula true, lazily and in no particular order.
    pub fn models(&self) -> Models {
        Models::new(self.clone())
    }
}

impl Models {
    pub(crate) fn new(formula: Formula) -> Self {
        Self { formula, search: None }
    }

    pub(crate) fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The next model, adding to the counts of `control`. After a stop, another call carries on.
    pub fn next_with(&mut self, control: &mut Control<'_>) -> Result<Option<Vec<bool>>, Stopped> {
        if let Some(search) = &mut self.search {
            return search.next(control);
        }
        let mut encoding = Encoding::new(&self.formula, control)?.asserted(control)?;
        let first = encoding.sat.solve(&[], control)?.then(|| values(&encoding));
        self.search = Some(Search::new(encoding, first.clone(), control)?);
        Ok(first)
    }
}

impl Iterator for Models {
    type Item = Vec<bool>;

    fn next(&mut self) -> Option<Vec<bool>> {
        self.next_with(&mut Control::default()).ok().flatten()
    }
}

fn values(encoding: &Encoding) -> Vec<bool> {
    encoding.symbols.iter().map(|&symbol| encoding.sat.holds(symbol)).collect()
}

impl Search {
    fn new(
        mut encoding: Encoding,
        first: Option<Vec<bool>>,
        control: &mut Control<'_>,
    ) -> Result<Self, Stopped> {
        let sat = &mut encoding.sat;
        let differs = sat.variable();
        let mut known = Vec::new();
        let mut somewhere = vec![!differs];
        for &symbol in &encoding.symbols {
            control.spend(2)?;
            let (old, here) = (sat.variable(), sat.variable());
            sat.add([!here, symbol, old]);
            sat.add([!here, !symbol, !old]);
            known.push(old);
            somewhere.push(here);
        }
        sat.add(somewhere);
        let regions = first.map(|model| Region { fixed: Vec::new(), model }).into_iter().collect();
        Ok(Self { encoding, known, differs, regions })
    }

    fn next(&mut self, control: &mut Control<'_>) -> Result<Option<Vec<bool>>, Stopped> {
        while let Some(region) = self.regions.last_mut() {
            let known = self.known.iter().zip(&region.model).map(|(old, &value)| old.apply_sign(value));
            let assumptions: Vec<Literal> =
                known.chain(region.fixed.iter().copied()).chain([self.differs]).collect();
            if !self.encoding.sat.solve(&assumptions, control)? {
                self.regions.pop();
                continue;
            }
            let model = values(&self.encoding);
            let index = model.iter().zip(&region.model).take_while(|(new, old)| new == old).count();
            let split = self.encoding.symbols[index].apply_sign(model[index]);
            let fixed = region.fixed.iter().copied().chain([split]).collect();
            region.fixed.push(!split);
            self.regions.push(Region { fixed, model: model.clone() });
            return Ok(Some(model));
        }
        Ok(None)
    }
}
