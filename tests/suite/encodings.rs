//! Bytes become text in one way for every reader, and bytes that do not decode are never passed over in silence.

use grevy::{Engine, Error, Severity, Source};
use rand::{RngExt, SeedableRng};

use crate::folder::{Folder, Run};

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn run(folder: &Folder, goal: &str) -> Run {
    folder.grevy(&["-g", goal, "-t", "halt"], "")
}

/// The output and the errors of a goal, after each way of loading these bytes, which must all agree.
fn load(bytes: &[u8], goal: &str) -> (String, String) {
    let folder = Folder::with(&[("outer.pl", ":- include(p).")]);
    folder.write("p.pl", bytes);
    let [direct, others @ ..] = [&["-s", "p.pl"][..], &["outer.pl"], &["-g", "consult(p)"]].map(|load| {
        let run = folder.grevy(&[load, &["-g", goal, "-t", "halt"]].concat(), "");
        (run.output, run.errors)
    });
    assert!(others.iter().all(|other| *other == direct), "{direct:?} {others:?}");
    direct
}

const CODES: &str = "forall(p(X), (atom_codes(X, Codes), write(Codes)))";

#[test]
fn a_stray_byte_in_a_comment_is_one_warning_and_changes_no_other_character() {
    let (output, errors) = load(b"p('\xc3\xa9').\r\n% caf\xe9\r\np(/* \xff */ '\xc3\xa8'). % \xe9", CODES);
    assert_eq!(output, "[233][232]");
    assert!(errors.starts_with("warning: in this comment, the byte 0xE9 is not UTF-8"), "{errors}");
    assert!(errors.matches("-->").count() == 1 && errors.contains("p.pl:2:6"), "{errors}");
}

#[test]
fn a_stray_byte_elsewhere_is_an_error_with_the_line_and_the_cure() {
    for clause in
        [&b"p('\xe9')."[..], b"p(caf\xe9).", b"p(\"% \xe9\").", b"p(0'\xe9).", b"p(X) :- X = \xe9t."]
    {
        let (output, errors) = load(&[b"p(a).\n", clause, b"\n\np(b).\n"].concat(), CODES);
        assert_eq!(output, "[97][98]", "{errors}");
        assert!(errors.contains("the byte 0xE9 is not UTF-8") && errors.contains("p.pl:2:"), "{errors}");
        assert!(errors.contains("save the file as UTF-8") && errors.contains(":- encoding(iso_latin_1)."));
    }
}

#[test]
fn a_replacement_character_that_was_saved_as_one_is_no_error() {
    assert_eq!(load(b"% \xe9\np('\xef\xbf\xbd').", CODES).0, "[65533]");
}

#[test]
fn a_declaration_names_the_encoding_from_there_on() {
    let cases: [(&[u8], &str); 6] = [
        (b"% Ren\xe9\n:- encoding(iso_latin_1).\np('\xe9\x80').", "[233,128]"),
        (b"#!/bin/grevy\r:- encoding(cp1252).\rp('\xe9\x80').", "[233,8364]"),
        (b":- encoding('ISO-8859-7').\np('\xe1').", "[945]"),
        (
            b"p('\xc3\xa9').\n:- encoding(octet).\np('\xc3\xa9').\n:- encoding(utf8).\np('\xc3\xa9').",
            "[233][195,169][233]",
        ),
        (b"% :- encoding(octet).\nq(':- encoding(octet). ').\np('\xc3\xa9').", "[233]"),
        (b"\xef\xbb\xbf:- encoding(iso_latin_1).\np('\xc3\xa9').", "[233]"),
    ];
    for (bytes, codes) in cases {
        assert_eq!(load(bytes, CODES), (codes.into(), String::new()));
    }
    assert!(load(b":- encoding(ascii).\np('\xe9').", "true").1.contains("0xE9 is not ASCII"));
}

#[test]
fn a_declaration_that_cannot_be_followed_is_refused() {
    assert!(load(b":- encoding(klingon).", "true").1.contains("klingon"));
    assert!(load(b":- encoding(utf16le).", "true").1.contains("byte-order mark"));
    assert!(load(b":- true, encoding(octet).", "true").1.contains("a directive of its own"));
}

#[test]
fn an_included_file_inherits_the_encoding_and_a_consulted_one_does_not() {
    let folder = Folder::with(&[("a.pl", ":- encoding(octet). :- include(p). :- consult(q).")]);
    ["p.pl", "q.pl"]
        .into_iter()
        .for_each(|name| folder.write(name, ":- atom_length('é', N), write(N).".as_bytes()));
    assert_eq!(run(&folder, "consult(a)").output, "21");
}

#[test]
fn utf16_needs_its_mark_and_says_so() {
    assert_eq!(load(&utf16("\u{feff}:- encoding(utf8).\r\np('é')."), CODES), ("[233]".into(), String::new()));
    let (_, errors) = load(&utf16("p(a).\np(b).\n"), "true");
    assert!(errors.contains("lacks its byte-order mark") && errors.matches("-->").count() == 1, "{errors}");
}

#[test]
fn a_host_hears_of_stray_bytes_and_its_own_strings_are_not_decoded_again() {
    let mut engine = Engine::new();
    let warnings = engine.consult_reader("a", &b"% \xe9\np(a)."[..]).unwrap();
    assert_eq!(warnings.iter().map(|it| it.severity()).collect::<Vec<_>>(), [Severity::Warning]);
    let Err(Error::Load(errors)) = engine.consult_reader("b", &b"q(a).\nq('\xe9')."[..]) else { panic!() };
    assert_eq!((errors.len(), errors[0].line(), errors[0].column()), (1, 2, 4));
    engine.consult_str(":- encoding(iso_latin_1).\nr('é').").unwrap();
    assert!(engine.query("r(X), atom_codes(X, [233])").unwrap().succeeds().unwrap());
}

#[test]
fn an_exercise_and_an_answer_with_a_stray_byte_are_refused() {
    let sheet = "% define: p/1\n?- p(X).\n%@ X = é.\n";
    let folder = Folder::with(&[("good.pl", sheet)]);
    folder.write("bad.pl", b"% define: p/1\n?- p('\xe9').\n%@ true.\n");
    folder.write("mine.pl", b"p('\xe9').\n");
    for arguments in [&["exercise", "bad.pl"][..], &["exercise", "good.pl", "mine.pl"]] {
        let run = folder.grevy(arguments, "");
        assert!(run.status != 0 && (run.output + &run.errors).contains("0xE9 is not UTF-8"));
    }
}

#[test]
fn a_stream_refuses_bytes_that_do_not_decode() {
    let folder = Folder::with(&[]);
    folder.write("data", b"a.\nb('\xe9').\n");
    let readers = [
        "read_file_to_string(data, _, [])",
        "read_file_to_terms(data, _, [])",
        "csv_read_file(data, _)",
        "phrase_from_file(([_], [_]), data)",
        "open(data, read, S), peek_string(S, 20, _)",
        "open(data, read, S), read_line_to_codes(S, _), read_line_to_string(S, _)",
        "open(data, read, S), repeat, get_char(S, end_of_file)",
    ];
    for goal in readers {
        let Run { status, errors, .. } = run(&folder, goal);
        assert!(status == 2 && errors.contains("data:2: the byte 0xE9 is not UTF-8"), "{goal}: {errors}");
        assert!(errors.contains("encoding(iso_latin_1)"), "{goal}: {errors}");
    }
}

#[test]
fn reading_goes_on_after_a_stray_byte() {
    let folder = Folder::with(&[]);
    folder.write("data", b"a(caf\xe9). % \xe9\n'\xc3\xa9'.\n\xe9z\xc3");
    let each = "catch(Goal, error(Error, _), X = Error), writeq(X), nl";
    let goals = "read(S, X), read(S, X), get_code(S, X), peek_code(S, X), get_code(S, X), get_char(S, X), \
                 get_char(S, X), get_char(S, X)";
    let done = run(&folder, &format!("open(data, read, S), forall(member(Goal, [{goals}]), ({each}))"));
    let bad = "representation_error(character)";
    let expected =
        format!("syntax_error(illegal_multibyte_sequence)\né\n10\n{bad}\n{bad}\nz\n{bad}\nend_of_file\n");
    assert_eq!(done.output, expected);
    assert!(done.errors.starts_with("warning: in a comment,") && done.errors.contains("data:1:"));
}

#[test]
fn a_mark_is_taken_from_a_file_and_from_standard_input() {
    let folder = Folder::with(&[("marked", "\u{feff}é")]);
    let read =
        |options| run(&folder, &format!("read_file_to_codes(marked, C, [{options}]), write(C)")).output;
    let options = ["", "encoding(utf8)", "bom(false)", "encoding(iso_latin_1)", "type(binary)"];
    let bytes = "[239,187,191,195,169]";
    assert_eq!(options.map(read), ["[233]", "[233]", "[65279,233]", bytes, bytes]);
    let mut engine = Engine::new();
    engine.set_input(std::io::Cursor::new(utf16("\u{feff}é. ")));
    assert!(engine.query("read('é')").unwrap().succeeds().unwrap());
}

#[test]
fn an_edit_changes_no_byte_outside_its_range() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(3);
    let narrow: [&[u8]; 6] = [b"a", b" ", b"\xc3\xa9", b"\xe9 ", b"\xf0\x9f ", b"\xef\xbf\xbd"];
    let wide: [&[u8]; 4] = [b"a\0", b"\x0a\x01", b"\x3d\xd8\x00\xde", b"\x3d\xd8 \0"];
    for _ in 0..3000 {
        let starts: [&[u8]; 4] = [b"", b"\xef\xbb\xbf", b":- encoding(cp1252). ", b"\xff\xfe"];
        let (kind, ending) = (random.random_range(0..4), ["\n", "\r\n", "\r"][random.random_range(0..3)]);
        let encode = |text: &str| if kind == 3 { utf16(text) } else { text.as_bytes().to_vec() };
        let pieces = if kind == 3 { &wide[..] } else { &narrow[..] };
        let mut line = |_| {
            let length = random.random_range(0..5);
            let bytes: Vec<&[u8]> =
                (0..length).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
            [bytes.concat(), encode(ending)].concat()
        };
        let mut lines: Vec<Vec<u8>> = (0..5).map(&mut line).collect();
        lines[0].splice(..0, starts[kind].iter().copied());
        let source = Source::from_bytes("file", lines.concat());
        assert_eq!(source.bytes(), lines.concat());
        let ends: Vec<usize> = source.text().match_indices('\n').map(|(offset, _)| offset + 1).collect();
        let edited = source.edited([(ends[0]..ends[1], "x\ny\n"), (ends[3]..ends[3], "z\n")]).unwrap();
        lines[1] = encode(&format!("x{ending}y{ending}"));
        lines.insert(4, encode(&format!("z{ending}")));
        assert_eq!(edited, lines.concat(), "{:?}", source.text());
    }
}

#[test]
fn an_edit_that_the_encoding_cannot_hold_is_refused() {
    let source = Source::from_bytes("file", b":- encoding(iso_latin_1).\na.\r\n".to_vec());
    assert!(source.edited([(30..30, "é\n")]).unwrap().ends_with(b"\na.\r\n\xe9\r\n"));
    let error = source.edited([(26..27, "€")]).unwrap_err();
    assert_eq!((error.line(), error.message()), (2, "the file's encoding, iso_latin_1, has no `€`"));
    assert!(source.edited([(5..6, ""), (0..1, "")]).is_err() && source.edited([(0..99, "")]).is_err());
    assert_eq!(
        source.encode(":- encoding(iso_latin_1).\n'é€'."),
        b":- encoding(iso_latin_1).\n'\xe9\\x20AC\\'."
    );
}

#[test]
fn in_data_the_reader_says_what_a_comment_is() {
    let problem = |bytes: &[u8]| {
        let source = Source::from_bytes("grid", bytes.to_vec());
        source.decoding_problem_in_data(|line| line.starts_with('#')).map(|it| (it.severity(), it.line()))
    };
    assert_eq!(problem(b"1.\n# \xe9\n"), Some((Severity::Warning, 2)));
    assert_eq!(problem(b"# \xe9\n\n1\xb7\n"), Some((Severity::Error, 3)));
    assert_eq!(problem("# é\n1·\n".as_bytes()), None);
}
