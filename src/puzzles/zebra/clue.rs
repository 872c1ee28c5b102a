//! Clues as their author wrote them, with names resolved.
//!
//! Synonyms stay apart, so that a clue is written back, and worded, the way it came in.

use std::fmt;
use std::str::FromStr;

use super::amount::Amount;
use super::error::{Error, suggestion};
use super::layout::{Category, Item};

/// The clues about position carry the category `position`, so that none needs the puzzle to be understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    Same(Item, Item),
    Different(Item, Item),
    AllDifferent(Vec<Item>),
    OneOf(Item, Vec<Item>),
    Either(Item, Item, Item),
    Neither(Item, Item, Item),
    Pairs(Item, Item, Item, Item),
    Less(Category, Item, Item),
    More(Category, Item, Item),
    MoreBy(Category, Item, Item, Amount),
    LessBy(Category, Item, Item, Amount),
    Gap(Category, Item, Item, Amount),
    Steps(Category, Item, Item, i64),
    Between(Category, Item, Item, Item),
    Odd(Category, Item),
    Even(Category, Item),
    Sum(Item, Category, Category, Amount),
    At(Item, Item),
    LeftOf(Category, Item, Item),
    RightOf(Category, Item, Item),
    DirectlyLeftOf(Category, Item, Item),
    DirectlyRightOf(Category, Item, Item),
    NextTo(Category, Item, Item),
    Distance(Category, Item, Item, Amount),
    Not(Box<Clue>),
    And(Vec<Clue>),
    Or(Vec<Clue>),
    Exactly(i64, Vec<Clue>),
}

macro_rules! clue_kinds {
    ($($kind:ident $name:literal $arguments:literal,)*) => {
        /// A kind of clue. It parses from, and displays as, its Prolog name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ClueKind {
            $(#[doc = concat!("`", $name, "(", $arguments, ")`")] $kind,)*
        }

        impl ClueKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            pub(crate) fn usage(self) -> &'static str {
                match self {
                    $(Self::$kind => concat!($name, "(", $arguments, ")"),)*
                }
            }
        }

        impl Clue {
            pub(crate) fn kind(&self) -> ClueKind {
                match self {
                    $(Self::$kind(..) => ClueKind::$kind,)*
                }
            }
        }
    };
}

clue_kinds! {
    Same "same" "A, B",
    Different "different" "A, B",
    AllDifferent "all_different" "Items",
    OneOf "one_of" "A, Items",
    Either "either" "A, B, C",
    Neither "neither" "A, B, C",
    Pairs "pairs" "A, B, C, D",
    Less "less" "Series, A, B",
    More "more" "Series, A, B",
    MoreBy "more_by" "Series, A, B, Difference",
    LessBy "less_by" "Series, A, B, Difference",
    Gap "gap" "Series, A, B, Difference",
    Steps "steps" "Series, A, B, Places",
    Between "between" "Series, A, B, C",
    Odd "odd" "Series, A",
    Even "even" "Series, A",
    Sum "sum" "A, Series, OtherSeries, Total",
    At "at" "A, Position",
    LeftOf "left_of" "A, B",
    RightOf "right_of" "A, B",
    DirectlyLeftOf "directly_left_of" "A, B",
    DirectlyRightOf "directly_right_of" "A, B",
    NextTo "next_to" "A, B",
    Distance "distance" "A, B, Difference",
    Not "not" "Clue",
    And "and" "Clues",
    Or "or" "Clues",
    Exactly "exactly" "N, Clues",
}

impl FromStr for ClueKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| {
            let nearest = suggestion(name, Self::ALL.iter().map(|kind| kind.name()));
            Error::invalid(format!("unknown kind of clue {name}{nearest}"))
        })
    }
}

impl fmt::Display for ClueKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
