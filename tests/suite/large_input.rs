//! Grammars and CSV tables over input that is larger than the memory that they may use.

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::folder::Folder;

const GRAMMARS: &str = r#"
lines(Count, Count) --> eos, !.
lines(Before, Count) --> string_without(`\n`, _), `\n`, { Next is Before + 1 }, lines(Next, Count).

% A lasting value makes the list older than every choicepoint.
noted --> eos, !.
noted --> string_without(`\n`, Line), `\n`, { nb_setval(last, Line) }, noted.

all([Code|Codes]) --> [Code], !, all(Codes).
all([]) --> [].

... --> [] | [_], ... .
numbered(Number) --> ..., `#`, integer(Number), remainder(_).

cost(Goal, Cost) :- call_time(Goal, time(Cost, _, _)).
"#;

/// With this limit a text of more than 128 KB is lazy.
fn run(folder: &Folder, goal: &str, input: &str) -> (String, String) {
    let done = folder.grevy(&["--max-memory", "8M", "grammars.pl", "-g", goal, "-t", "halt"], input);
    (done.output, done.errors)
}

fn output(folder: &Folder, goal: &str) -> String {
    let (output, errors) = run(folder, goal, "");
    assert_eq!(errors, "", "{goal}");
    output
}

fn numbered_lines(count: usize) -> String {
    (0..count).fold(String::new(), |mut text, number| {
        writeln!(text, "{number},this is the line after the one before it,é").unwrap();
        text
    })
}

#[test]
fn a_grammar_keeps_only_what_it_may_come_back_to() {
    // As codes this is 16 MB.
    let text = numbered_lines(20_000);
    let folder = Folder::with(&[("grammars.pl", GRAMMARS), ("data", &text)]);
    assert_eq!(output(&folder, "phrase_from_file(lines(0, N), data), print(N)"), "20000");
    assert_eq!(
        output(&folder, "phrase_from_file(noted, data), nb_getval(last, L), length(L, N), print(N)"),
        "48"
    );
    assert_eq!(run(&folder, "phrase_from_stream(lines(0, N), user_input), print(N)", &text).0, "20000");
    assert_eq!(
        output(&folder, "phrase_from_file((`0,`, remainder(_)), data), \\+ stream_property(_, file_name(_))"),
        ""
    );
    let (_, errors) = run(&folder, "phrase_from_file((`0,`, remainder(Rest)), data), last(Rest, _)", "");
    assert!(errors.contains("its input has been closed"), "{errors}");
}

#[test]
fn a_lazy_list_has_the_answers_and_the_counts_of_a_plain_one() {
    let text = numbered_lines(3_000).replace("\n1000,", "\n#1000,").replace("\n2900,", "\n#2900,");
    let folder = Folder::with(&[("grammars.pl", GRAMMARS), ("data", &text)]);
    let goal = "cost(findall(N, phrase_from_file(numbered(N), data), Ns), Lazy), read_file_to_codes(data, Codes, []), \
                cost(findall(N, phrase(numbered(N), Codes), Ns), Lazy), print(Ns)";
    let done = folder.grevy(&["--max-memory", "9M", "grammars.pl", "-g", goal, "-t", "halt"], "");
    assert_eq!((&*done.output, &*done.errors), ("[1000,2900]", ""));
    let goal = "phrase_from_file((`0,`, remainder(Rest)), data), string_codes(S, Rest), string_length(S, N), print(N)";
    assert_eq!(output(&folder, goal), (text.chars().count() - 2).to_string());
}

#[test]
fn a_lazy_list_decodes_as_a_stream_does() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let pieces = ["a", "line of text ", "\n", "\r\n", "\r", "\t", "é", "€", "😀", "\0"];
    let text: String = (0..4_000).map(|_| *pieces.choose(&mut random).unwrap()).collect();
    let wide = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let files: [(Vec<u8>, &str); 7] = [
        (text.clone().into(), "[]"),
        (format!("\u{feff}{text}").into(), "[]"),
        (text.clone().into(), "[newline(dos)]"),
        (text.clone().into(), "[encoding(iso_latin_1)]"),
        (text.clone().into(), "[type(binary)]"),
        (wide(u16::to_le_bytes), "[]"),
        (wide(u16::to_be_bytes), "[newline(detect)]"),
    ];
    let folder = Folder::with(&[("grammars.pl", GRAMMARS)]);
    for (bytes, options) in files {
        folder.write("data", &bytes);
        let goal = format!(
            "read_file_to_codes(data, Codes, {options}), open(data, read, S, {options}), stream_to_lazy_list(S, Lazy), \
             \\+ \\+ phrase(all(Codes), Lazy), garbage_collect_atoms, \\+ Lazy = [], Lazy = Codes, print(same)"
        );
        assert_eq!(output(&folder, &goal), "same", "{options}");
    }
    folder.write("data", &[numbered_lines(4_000).as_bytes(), b"\xff\n"].concat());
    let (_, errors) = run(&folder, "phrase_from_file(lines(0, _), data)", "");
    assert!(errors.contains("data:4001:"), "{errors}");
}

#[test]
fn a_table_takes_the_memory_of_the_rows_that_are_kept() {
    let folder = Folder::with(&[("grammars.pl", GRAMMARS), ("data", &numbered_lines(20_000))]);
    for rows in ["csv_read_file(data, Rows)", "phrase_from_file(csv(Rows), data)"] {
        let goal = format!("{rows}, length(Rows, N), last(Rows, row(Last, _, _)), print(N-Last)");
        assert_eq!(output(&folder, &goal), "20000-19999");
    }
    let goal = "aggregate_all(sum(N), csv_read_file_row(data, row(N, _, é), []), Sum), print(Sum)";
    assert_eq!(output(&folder, goal), "199990000");
}

#[test]
fn every_reader_gives_the_rows_that_were_written() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(2);
    let fields = ["a", "''", "'b,c'", "'\"'", "'x\\ny'", "'\\r'", "' d '", "-7", "2.5", "é"];
    let mut program = GRAMMARS.to_owned();
    for _ in 0..60 {
        let width = random.random_range(1..4);
        let mut row =
            || format!("row({})", Vec::from_iter(fields.sample(&mut random, width).copied()).join(", "));
        writeln!(
            program,
            "written([row({}), {}, {}, {}]).",
            vec!["h"; width].join(", "),
            row(),
            row(),
            row()
        )
        .unwrap();
    }
    program += "
        one_by_one(Stream, Options, Rows) :-
            findall(Row, (repeat, csv_read_row(Stream, Row, Options), (Row == end_of_file -> !, fail ; true)), Rows).
        reads_back(Rows) :-
            csv_write_file(data, Rows),
            csv_read_file(data, Rows),
            findall(Row, csv_read_file_row(data, Row, []), Rows),
            phrase_from_file(csv(Parsed), data), Parsed == Rows,
            csv_options(Options, []), open(data, read, Stream), one_by_one(Stream, Options, Rows), close(Stream).";
    let folder = Folder::with(&[("grammars.pl", &program)]);
    assert_eq!(output(&folder, "forall(written(Rows), (reads_back(Rows) -> true ; print(Rows)))"), "");
}

#[test]
fn rows_one_at_a_time() {
    let folder = Folder::with(&[
        ("grammars.pl", GRAMMARS),
        ("blanks.csv", "\na,b\r\n1,\"x\ny\"\n  \n3,4\n\n"),
        ("narrow.csv", "\na\n\nb\n"),
        ("ragged.csv", "a,b\n\"1\n\",2\n3\n"),
        ("open.csv", "a,b\n1,\"2\n3\n"),
        ("titled.tsv", "# title\n\na\tb\n"),
    ]);
    let rows = |file: &str, options: &str| {
        run(
            &folder,
            &format!("forall(csv_read_file_row('{file}', Row, [line(N){options}]), print(N-Row))"),
            "",
        )
    };
    assert_eq!(rows("blanks.csv", "").0, r"2-row(a,b)3-row(1,'x\ny')5-row(3,4)");
    assert_eq!(rows("narrow.csv", "").0, "1-row('')2-row(a)3-row('')4-row(b)");
    assert_eq!(rows("ragged.csv", "").0, r"1-row(a,b)2-row('1\n',2)3-row(3)");
    assert!(rows("ragged.csv", ", match_arity(true)").1.contains("ragged.csv:4: this row differs"));
    assert!(rows("ragged.csv", ", arity(3)").1.contains("ragged.csv:1: this row differs"));
    assert!(rows("open.csv", "").1.contains("open.csv:2: a field in quotes"));
    assert_eq!(rows("titled.tsv", ", skip_header(#), functor(r), case(up)").0, "1-r('A','B')");
    let closes = "once(csv_read_file_row('blanks.csv', row(1, _), [])), \\+ stream_property(_, file_name(_))";
    assert_eq!(output(&folder, closes), "");
    let by_hand = "csv_options(O, []), open('ragged.csv', read, S), csv_read_row(S, _, O), csv_read_row(S, _, O), \
                   csv_read_row(S, _, O)";
    assert!(run(&folder, by_hand, "").1.contains("line 4: this row differs"));
}
