//! The search tree as SVG.
//!
//! A node and the label of its edge make one block. Subtrees are pushed together until their outlines, lines
//! included, are a gap apart, so nothing overlaps.

use super::{Kind, NodeId, SearchTree};
use crate::teach::watch::layout::wrapped;
use crate::teach::watch::svg::{Anchor, GREY, INK, LINE, PALE, Picture, Point, Stroke, text_width};

const KEY_COLUMNS: usize = 100;

const MARGIN: f64 = 16.0;
const GAP: f64 = 14.0;
const PADDING: Point = Point(7.0, 4.0);
/// The length of the lines above and below a label, and from a node down to where its branches part.
const STEM: f64 = 7.0;
const BINDING: &str = "#0550ae";

impl Kind {
    pub(super) fn colours(self) -> (&'static str, Stroke) {
        match self {
            Self::Goal | Self::Choice => ("#f6f8fa", Stroke::thin(GREY)),
            Self::Failed | Self::DeadEnd => ("#ffebe9", Stroke::thin("#cf222e")),
            Self::Answer => ("#aceebb", Stroke { width: 2.0, ..Stroke::thin("#1a7f37") }),
            Self::Found => ("#e6ffec", Stroke::thin("#1a7f37")),
            Self::Raised => ("#fff1e5", Stroke { width: 2.0, ..Stroke::thin("#bc4c00") }),
            Self::Pruned | Self::Unreached => ("#ffffff", Stroke { is_dashed: true, ..Stroke::thin(GREY) }),
            Self::Summary => ("#fff8c5", Stroke { is_dashed: true, ..Stroke::thin("#9a6700") }),
        }
    }
}

#[derive(Default)]
struct Block {
    label: Vec<(&'static str, String)>,
    lines: Vec<String>,
    /// Where the line that leads to it starts, and where its box does and ends.
    top: f64,
    box_top: f64,
    bottom: f64,
    box_width: f64,
    width: f64,
    /// Its middle: first from its parent's, and in the end from the picture's edge.
    x: f64,
}

/// A horizontal band of a subtree: from the end of the band before it down to `bottom`.
#[derive(Clone, Copy)]
struct Band {
    bottom: f64,
    left: f64,
    right: f64,
}

/// Walks down two outlines that start at the same height, and gives the bands of each that lie side by side.
fn side_by_side<'a>(
    a: &'a [Band],
    b: &'a [Band],
) -> impl Iterator<Item = (f64, Option<Band>, Option<Band>)> + 'a {
    let (mut a, mut b) = (a.iter().copied().peekable(), b.iter().copied().peekable());
    std::iter::from_fn(move || {
        let (left, right) = (a.peek().copied(), b.peek().copied());
        let bottom = left.into_iter().chain(right).map(|band| band.bottom).reduce(f64::min)?;
        a.next_if(|band| band.bottom <= bottom);
        b.next_if(|band| band.bottom <= bottom);
        Some((bottom, left, right))
    })
}

impl SearchTree {
    fn blocks(&self, order: &[NodeId]) -> Vec<Block> {
        let mut blocks: Vec<Block> = self.nodes.iter().map(|_| Block::default()).collect();
        let (names_file, columns) = (self.spans_files(), self.columns());
        for &id in order {
            let node = &self.nodes[id];
            let coloured =
                |colour, text: &str| wrapped(text, columns).into_iter().map(move |line| (colour, line));
            let bindings = node.edge.bindings.iter().flat_map(|binding| coloured(BINDING, binding));
            let label: Vec<_> = coloured(GREY, &node.edge.caption(names_file)).chain(bindings).collect();
            let lines: Vec<String> =
                node.lines().into_iter().flat_map(|line| wrapped(line, columns)).collect();
            let is_fork = self.nodes[node.parent].children.len() > 1;
            let top =
                if id == 0 { 0.0 } else { blocks[node.parent].bottom + if is_fork { STEM } else { 0.0 } };
            let stems = if id == 0 { 0.0 } else { STEM + if label.is_empty() { 2.0 } else { STEM } };
            let box_top = top + stems + LINE * label.len() as f64;
            let bottom = box_top + LINE * lines.len() as f64 + 2.0 * PADDING.1;
            let box_width = lines.iter().map(|line| text_width(line)).fold(0.0, f64::max) + 2.0 * PADDING.0;
            let width = label.iter().map(|(_, line)| text_width(line)).fold(box_width, f64::max);
            blocks[id] = Block { label, lines, top, box_top, bottom, box_width, width, x: 0.0 };
        }
        blocks
    }

    /// Places the blocks from left to right, and returns the tree's width.
    fn arrange(&self, order: &[NodeId], blocks: &mut [Block]) -> f64 {
        let mut outlines: Vec<Vec<Band>> = vec![Vec::new(); blocks.len()];
        for &id in order.iter().rev() {
            let (children, mut below) = (&self.nodes[id].children, Vec::new());
            for &child in children {
                let own = std::mem::take(&mut outlines[child]);
                let overlaps =
                    side_by_side(&below, &own).filter_map(|(_, a, b)| Some(a?.right + GAP - b?.left));
                let x = overlaps.fold(0.0, f64::max);
                blocks[child].x = x;
                let join = |(bottom, a, b): (f64, Option<Band>, Option<Band>)| {
                    let b = b.map(|b| Band { bottom, left: b.left + x, right: b.right + x });
                    Some(Band { bottom, left: a.or(b)?.left, right: b.or(a)?.right })
                };
                below = side_by_side(&below, &own).filter_map(join).collect();
            }
            let middle = children.last().map_or(0.0, |&last| blocks[last].x / 2.0);
            children.iter().for_each(|&child| blocks[child].x -= middle);
            let Block { bottom, width, .. } = blocks[id];
            // A leaf keeps clear of what passes just below it too.
            let bottom = if children.is_empty() { bottom + STEM } else { bottom };
            let own = Band { bottom, left: -width / 2.0, right: width / 2.0 };
            let below = below.into_iter().map(|band| Band {
                left: band.left - middle,
                right: band.right - middle,
                ..band
            });
            outlines[id] = [own].into_iter().chain(below).collect();
        }
        let left = outlines[0].iter().map(|band| band.left).fold(0.0, f64::min);
        blocks[0].x = MARGIN - left;
        order[1..].iter().for_each(|&id| blocks[id].x += blocks[self.nodes[id].parent].x);
        outlines[0].iter().map(|band| band.right).fold(0.0, f64::max) - left
    }

    /// The lines above the tree: what it came to, and the clauses that its edges name.
    fn heading(&self) -> Vec<(&'static str, String, String)> {
        let remarks = self.remarks().into_iter().flat_map(|remark| wrapped(&remark, KEY_COLUMNS));
        let mut lines: Vec<_> = remarks.map(|line| (GREY, line, String::new())).collect();
        let mut clauses: Vec<_> =
            self.clauses.iter().filter_map(|(own, text)| Some((own.place.as_ref()?, text))).collect();
        clauses.sort_by_key(|(place, _)| *place);
        for (place, text) in clauses {
            let place = if self.spans_files() { place.to_string() } else { format!("line {}", place.line) };
            let places = [place].into_iter().chain(std::iter::repeat(String::new()));
            lines.extend(places.zip(wrapped(text, KEY_COLUMNS)).map(|(place, line)| (GREY, place, line)));
        }
        lines
    }

    /// The tree as a picture, with a key.
    pub fn svg(&self) -> String {
        let (mut picture, order, heading) = (Picture::default(), self.in_order(), self.heading());
        let keyed = heading.iter().filter(|line| !line.2.is_empty());
        let key_left = MARGIN + keyed.map(|line| text_width(&line.1)).fold(0.0, f64::max) + GAP;
        let mut width: f64 = 0.0;
        for (row, (colour, start, clause)) in heading.iter().enumerate() {
            let y = MARGIN + LINE * row as f64 + if clause.is_empty() { 0.0 } else { STEM };
            [(MARGIN, *colour, start), (key_left, INK, clause)]
                .into_iter()
                .filter(|part| !part.2.is_empty())
                .for_each(|(x, colour, text)| {
                    picture.text(Point(x, y), Anchor::Start, colour, text);
                    width = width.max(x + text_width(text) + MARGIN);
                });
        }
        let rule = MARGIN + LINE * heading.len() as f64 + 2.0 * STEM;
        let mut blocks = self.blocks(&order);
        let tree_width = self.arrange(&order, &mut blocks) + 2.0 * MARGIN;
        let (width, down) = (width.max(tree_width), rule + MARGIN);
        let across = (width - tree_width) / 2.0;
        picture.line(&[Point(MARGIN, rule), Point(width - MARGIN, rule)], Stroke::thin(PALE));
        for &id in &order {
            let (block, (fill, stroke)) = (&blocks[id], self.nodes[id].kind.colours());
            let at = |x: f64, y: f64| Point(x + across, y + down);
            let label_top = block.top + STEM;
            if id > 0 {
                let (parent, line) = (
                    &blocks[self.nodes[id].parent],
                    Stroke { is_dashed: stroke.is_dashed, ..Stroke::thin(GREY) },
                );
                let end = if block.label.is_empty() { block.box_top } else { label_top };
                let way =
                    [(parent.x, parent.bottom), (parent.x, block.top), (block.x, block.top), (block.x, end)];
                picture.line(&way.map(|(x, y)| at(x, y)), line);
                if !block.label.is_empty() {
                    picture.line(&[at(block.x, block.box_top - STEM), at(block.x, block.box_top)], line);
                }
            }
            for (row, (colour, line)) in block.label.iter().enumerate() {
                picture.text(at(block.x, label_top + LINE * row as f64), Anchor::Middle, colour, line);
            }
            let size = Point(block.box_width, block.bottom - block.box_top);
            picture.rectangle(at(block.x - block.box_width / 2.0, block.box_top), size, fill, stroke);
            for (row, line) in block.lines.iter().enumerate() {
                picture.text(
                    at(block.x, block.box_top + PADDING.1 + LINE * row as f64),
                    Anchor::Middle,
                    INK,
                    line,
                );
            }
        }
        let height = down + blocks.iter().map(|block| block.bottom).fold(0.0, f64::max) + MARGIN;
        picture.finish(&format!("The search tree of {}", self.nodes[0].text), Point(width, height))
    }
}
