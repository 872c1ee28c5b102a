//! The Prolog flags that every engine has.
//!
//! Each of SWI-Prolog's flags that would change a result has a row, and either works or refuses the values that
//! Grevy lacks. Its other flags are made when a program sets them, like the program's own.

use crate::machine::{Breach, MAX_PREDICATE_ARITY, Machine, ModuleFlags, OccursCheck, Unknown};
use crate::syntax::Form;
use crate::term::{Cell, Functor, Store};

/// What a flag has until it is set.
#[derive(Clone, Copy)]
pub(super) enum FlagDefault {
    Word(&'static str),
    /// One word, and another under the flag `iso`.
    ByDialect(&'static str, &'static str),
    Integer(i64),
    Made(fn(&mut Store) -> Cell),
}

/// What a flag may be given. Anything else is a domain error, even if the flag cannot be changed.
#[derive(Clone, Copy)]
pub(super) enum FlagDomain {
    Any,
    Number,
    Truth,
    /// The same, but under the flag `iso` only `on` and `off`.
    Switch,
    Words(&'static [&'static str]),
    FloatFormat,
    WriteOptions,
}

#[derive(Clone, Copy)]
pub(super) enum Flag {
    Fixed(FlagDefault, FlagDomain),
    /// It is kept with the program's own flags, and the engine at most reads it there.
    Kept(FlagDefault, FlagDomain),
    /// It is a field of the machine, which a function reads and another sets if it knows the word.
    Field(fn(&Machine) -> &'static str, fn(&mut Machine, &str) -> Option<()>),
    /// The same for a flag of which each module has its own.
    Local(fn(ModuleFlags) -> &'static str, fn(&mut ModuleFlags, &str) -> Option<()>),
    /// The memory limit, in bytes.
    Memory,
    /// Grevy behaves as with this value, and refuses any other.
    Only(FlagDefault),
    /// It has no value in SWI-Prolog until it is set, and Grevy refuses that.
    Refused,
}

use Flag::{Field, Fixed, Kept, Local, Memory, Only, Refused};
use FlagDefault::{ByDialect, Integer, Made, Word};

/// The version of SWI-Prolog that programs may take the engine for.
const VERSION: [i64; 3] = [9, 0, 0];

const ON_MESSAGE: FlagDomain = FlagDomain::Words(&["print", "halt", "status"]);

/// The row of a flag that is `error`, or else names the value that takes the error's place.
macro_rules! float_flag {
    ($name:literal, $field:ident, $value:literal) => {
        (
            $name,
            Field(
                |m| if m.env.flags.floats.$field { $value } else { "error" },
                |m, word| {
                    matches!(word, "error" | $value).then(|| m.env.flags.floats.$field = word == $value)
                },
            ),
        )
    };
}

pub(super) const FLAGS: &[(&str, Flag)] = &[
    ("bounded", Fixed(Word("false"), FlagDomain::Truth)),
    ("max_integer", Fixed(Integer(i64::MAX), FlagDomain::Number)),
    ("min_integer", Fixed(Integer(i64::MIN), FlagDomain::Number)),
    ("integer_rounding_function", Fixed(Word("toward_zero"), FlagDomain::Words(&["toward_zero", "down"]))),
    ("char_conversion", Kept(ByDialect("false", "on"), FlagDomain::Switch)),
    ("debug", Kept(ByDialect("false", "off"), FlagDomain::Switch)),
    ("max_arity", Fixed(Integer(Functor::MAX_ARITY as i64), FlagDomain::Any)),
    (
        "unknown",
        Local(
            |own| own.unknown.unwrap_or_default().name(),
            |own, word| Unknown::of(word).map(|new| own.unknown = Some(new)),
        ),
    ),
    (
        "double_quotes",
        Local(|own| own.double_quotes.name(), |own, word| Form::of(word).map(|new| own.double_quotes = new)),
    ),
    (
        "back_quotes",
        Local(|own| own.back_quotes.name(), |own, word| Form::of(word).map(|new| own.back_quotes = new)),
    ),
    (
        "character_escapes",
        Local(
            |own| said(own.character_escapes),
            |own, word| truth(word).map(|new| own.character_escapes = new),
        ),
    ),
    (
        "var_prefix",
        Local(|own| said(own.var_prefix), |own, word| truth(word).map(|new| own.var_prefix = new)),
    ),
    (
        "allow_variable_name_as_functor",
        Field(
            |m| said(m.env.flags.read.variable_functors),
            |m, word| truth(word).map(|new| m.env.flags.read.variable_functors = new),
        ),
    ),
    ("iso", Field(|m| said(m.env.flags.iso), set_iso)),
    ("occurs_check", Field(|m| m.env.flags.occurs_check.name(), set_occurs_check)),
    (
        "determinism_error",
        Field(
            |m| m.env.flags.determinism_error.name(),
            |m, word| Breach::of(word).map(|new| m.env.flags.determinism_error = new),
        ),
    ),
    (
        "prefer_rationals",
        Field(
            |m| said(m.env.flags.prefers_rationals),
            |m, word| truth(word).map(|new| m.env.flags.prefers_rationals = new),
        ),
    ),
    float_flag!("float_overflow", allows_overflow, "infinity"),
    float_flag!("float_zero_div", allows_zero_div, "infinity"),
    float_flag!("float_undefined", allows_undefined, "nan"),
    ("stack_limit", Memory),
    ("table_space", Memory),
    ("float_format", Kept(Word(""), FlagDomain::FloatFormat)),
    ("print_write_options", Kept(Made(print_write_options), FlagDomain::WriteOptions)),
    ("color_term", Kept(Word("false"), FlagDomain::Truth)),
    ("argv", Kept(Word("[]"), FlagDomain::Any)),
    ("on_error", Kept(Word("print"), ON_MESSAGE)),
    ("on_warning", Kept(Word("print"), ON_MESSAGE)),
    // These tell of the system.
    ("dialect", Fixed(Word("swi"), FlagDomain::Any)),
    ("max_char_code", Fixed(Integer(char::MAX as i64), FlagDomain::Any)),
    ("max_procedure_arity", Fixed(Integer(MAX_PREDICATE_ARITY as i64), FlagDomain::Any)),
    ("max_tagged_integer", Fixed(Integer(Cell::MAX_SMALL), FlagDomain::Any)),
    ("min_tagged_integer", Fixed(Integer(Cell::MIN_SMALL), FlagDomain::Any)),
    ("float_max", Fixed(Made(|store| store.heap.float(f64::MAX)), FlagDomain::Any)),
    ("float_min", Fixed(Made(|store| store.heap.float(f64::MIN_POSITIVE)), FlagDomain::Any)),
    ("version", Fixed(Integer(10_000 * VERSION[0] + 100 * VERSION[1] + VERSION[2]), FlagDomain::Any)),
    ("version_data", Fixed(Made(version_data), FlagDomain::Any)),
    // These change no result, and have a row because programs read them before they set them.
    ("autoload", Kept(Word("true"), FlagDomain::Any)),
    ("debug_on_error", Kept(Word("false"), FlagDomain::Truth)),
    ("gc", Kept(Word("true"), FlagDomain::Truth)),
    ("generate_debug_info", Kept(Word("true"), FlagDomain::Truth)),
    ("last_call_optimisation", Kept(Word("true"), FlagDomain::Truth)),
    ("optimise", Kept(Word("false"), FlagDomain::Truth)),
    ("verbose_load", Kept(Word("silent"), FlagDomain::Any)),
    // Any other value of these would change a result.
    ("access_level", Only(Word("user"))),
    ("allow_dot_in_atom", Only(Word("false"))),
    ("character_escapes_unicode", Only(Word("false"))),
    ("colon_sets_calling_context", Only(Word("true"))),
    ("float_rounding", Only(Word("to_nearest"))),
    ("float_underflow", Only(Word("ignore"))),
    ("emulated_dialect", Only(Word("swi"))),
    ("encoding", Only(Word("utf8"))),
    ("file_name_variables", Only(Word("false"))),
    ("fileerrors", Only(Word("true"))),
    ("heartbeat", Only(Integer(0))),
    ("protect_static_code", Only(Word("false"))),
    ("rational_syntax", Only(Word("compatibility"))),
    ("sandboxed_load", Only(Word("false"))),
    ("stream_type_check", Only(Word("loose"))),
    ("table_incremental", Only(Word("false"))),
    ("threads", Only(Word("false"))),
    ("toplevel_mode", Only(Word("backtracking"))),
    ("traditional", Only(Word("false"))),
    ("unknown_option", Only(Word("ignore"))),
    ("user_flags", Only(Word("silent"))),
    ("write_attributes", Only(Word("ignore"))),
    ("xref", Only(Word("false"))),
    ("max_answers_for_subgoal", Refused),
    ("max_integer_size", Refused),
    ("max_rational_size", Refused),
    ("max_table_answer_size", Refused),
    ("max_table_subgoal_size", Refused),
    ("tmp_dir", Refused),
];

pub(super) fn row(name: &str) -> Option<Flag> {
    FLAGS.iter().find(|(known, _)| *known == name).map(|&(_, flag)| flag)
}

pub(super) fn truth(word: &str) -> Option<bool> {
    match word {
        "true" | "on" => Some(true),
        "false" | "off" => Some(false),
        _ => None,
    }
}

pub(super) fn said(truth: bool) -> &'static str {
    if truth { "true" } else { "false" }
}

fn set_iso(m: &mut Machine, word: &str) -> Option<()> {
    m.set_iso(truth(word)?);
    m.env.flags.apply_conversions();
    Some(())
}

fn set_occurs_check(m: &mut Machine, word: &str) -> Option<()> {
    OccursCheck::of(word).map(|check| m.set_occurs_check(check))
}

fn version_data(store: &mut Store) -> Cell {
    let [major, minor, patch] = VERSION.map(Cell::small);
    store.named("swi", &[major, minor, patch, Cell::NIL])
}

fn print_write_options(store: &mut Store) -> Cell {
    let options = ["portray", "numbervars", "quoted"].map(|name| store.named(name, &[Cell::TRUE]));
    store.list(&options)
}
