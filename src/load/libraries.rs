//! What `library(Name)` stands for. The library loads on first use, so importing it only has to be allowed.

use crate::builtins::io::files::path_text;
use crate::machine::Machine;
use crate::machine::catalogue::Catalogue;
use crate::syntax::Operators;
use crate::term::{Cell, Fallible, Fault, Shape};

/// The libraries that have no prelude file of their name.
const BUILT_IN: &[&str] = &[
    "aggregate",
    "ansi_term",
    "apply_macros",
    "arithmetic",
    "backcomp",
    "clpfd",
    "clpr",
    "codesio",
    "ctypes",
    "date",
    "debug",
    "dif",
    "edinburgh",
    "error",
    "filesex",
    "gensym",
    "help",
    "http_json",
    "json",
    "listing",
    "main",
    "make",
    "md5",
    "nb_set",
    "pio",
    "plunit",
    "porter_stem",
    "portray_text",
    "random",
    "readln",
    "readutil",
    "render",
    "solution_sequences",
    "sort",
    "statistics",
    "strings",
    "swish_render",
    "system",
    "tabling",
    "terms",
    "time",
    "tty",
    "varnumbers",
    "when",
    "writef",
    "yall",
];

/// What is out of scope, with how the names of its libraries and of its predicates start.
const OUT_OF_SCOPE: &[(&str, &[&str], &[&str])] = &[
    (
        "dicts",
        &["dicts"],
        &[
            "get_dict",
            "put_dict",
            "del_dict",
            "json_read_dict",
            "json_write_dict",
            "atom_json_dict",
            "dict_",
            "is_dict",
            "b_set_dict",
            "nb_set_dict",
            "nb_link_dict",
            "get_dict_ex",
            "select_dict",
            "dicts_",
            ":<",
            ">:<",
        ],
    ),
    (
        "threads",
        &["thread"],
        &[
            "thread_",
            "mutex_",
            "message_queue_",
            "concurrent",
            "first_solution",
            "is_thread",
            "threads",
            "call_in_thread",
        ],
    ),
    ("CHR", &["chr"], &["chr_", "find_chr_constraint", "current_chr_constraint"]),
    ("HTTP and sockets", &["http", "socket"], &["http_", "tcp_"]),
    (
        "regular expressions",
        &["pcre", "regex"],
        &["re_match", "re_replace", "re_split", "re_foldl", "re_compile"],
    ),
    ("a foreign interface", &["shlib"], &["use_foreign_library", "load_foreign_library"]),
    ("running other programs", &["process", "unix", "shell"], &["shell", "process_create"]),
];

fn refusal(feature: &str) -> String {
    format!("out of scope: Grevy does without {feature}")
}

/// Why a predicate with this name is missing, if that is on purpose.
pub(super) fn refusal_of_predicate(name: &str) -> Option<String> {
    let names = |start: &&str| if start.ends_with('_') { name.starts_with(start) } else { name == *start };
    OUT_OF_SCOPE.iter().find(|row| row.2.iter().any(names)).map(|row| refusal(row.0))
}

/// The name in `library(Name)`, spelt as a prelude file's is.
pub(super) fn name_in(m: &Machine, term: Cell) -> Option<String> {
    match m.store.shape(term) {
        Shape::Compound(wrapper, &[name]) if m.store.text(wrapper) == "library" => {
            let name = path_text(m, m.store.deref(name)).ok()?;
            Some(name.trim_start_matches("clp/").trim_end_matches(".pl").replace('/', "_"))
        }
        // Programs written for SWISH find `use_rendering/1,2` under an alias of its own.
        Shape::Compound(wrapper, &[name]) if m.store.text(wrapper) == "swish" => {
            path_text(m, m.store.deref(name))
                .ok()
                .filter(|path| path == "lib/render")
                .map(|_| "render".into())
        }
        _ => None,
    }
}

pub(crate) fn exists(catalogue: Catalogue, name: &str) -> bool {
    BUILT_IN.contains(&name) || catalogue.has_prelude_file(name)
}

/// Imports the library that `term` names, or says why not.
pub(super) fn import(m: &mut Machine, name: &str, term: Cell) -> Fallible<()> {
    m.env.revision += u64::from(!m.program.database.is_library(m.env.flags.source_module()));
    if name == "clpfd" {
        m.add_clpfd_operators(m.env.flags.source_module());
    } else if name == "clpb" || name == "record" {
        let operators = Operators::of_library(&mut m.store, name);
        m.define_operators(m.env.flags.source_module(), &operators)?;
    } else if !exists(m.catalogue(), name) {
        let feature = OUT_OF_SCOPE.iter().find(|row| row.1.iter().any(|start| name.starts_with(start)));
        let message = feature.map_or("Grevy has no such library".to_owned(), |row| refusal(row.0));
        return Err(Fault::existence("source_sink", term).with_message(message));
    }
    Ok(())
}
