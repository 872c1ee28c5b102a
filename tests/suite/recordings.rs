//! `grevy run --check` and `--update`: no recorded answer goes uncompared, and no other byte is lost.

use std::fs;

use crate::folder::Folder;

#[test]
fn a_recorded_answer_that_is_not_compared_fails_the_check_and_outlives_an_update() {
    for (text, line) in [
        ("?- halt.\n\n?- X = 2.\n%@ X = 3.\n", 4),
        (":- halt.\n?- X = 2.\n%@ X = 2.\n", 3),
        ("?- X = 2.\n%@ X = 2.\n\n%@ X = 3 ;\n%@ X = 4.\n", 4),
        ("?- X = 2. %@ X = 3.\n%@ X = 2.\n", 1),
        ("%?- X = 2.\n%@ X = 3.\n", 2),
        (":- if(false).\n?- X = 2.\n%@ X = 3.\n:- endif.\n", 3),
        ("end_of_file.\n?- X = 2.\n%@ X = 3.\n", 3),
    ] {
        let folder = Folder::with(&[("file.pl", text)]);
        for option in ["--check", "--update"] {
            let run = folder.grevy(&["run", option, "file.pl"], "");
            let place = format!("error: file.pl:{line}: this recorded answer was");
            assert!(run.status == 1 && run.errors.starts_with(&place), "{text}{run:?}");
            assert_eq!((run.errors.lines().count(), folder.read("file.pl")), (1, text.into()));
        }
    }
}

#[test]
fn prose_and_quoted_text_hold_no_recorded_answers() {
    let text = "/*\n%@ An example.\n*/\np('%@ quoted').  % or %@ here\n?- p(_). ?- fail.\n%@ true.\n%@ false.\n?- halt.\n";
    let run = Folder::with(&[("file.pl", text)]).grevy(&["run", "--check", "file.pl"], "");
    assert_eq!((run.outcome(), run.errors.as_str()), ((0, ""), ""));
}

#[test]
fn answers_past_the_tenth_are_compared_and_kept() {
    for (goal, answers) in [("between(1, 12, X)", "all"), ("between(1, inf, X), writeln('a ;')", "12")] {
        let folder = Folder::with(&[("file.pl", &format!("?- {goal}.\n"))]);
        let status = |option| folder.grevy(&["run", option, "file.pl"], "").status;
        assert_eq!(folder.grevy(&["run", "--update", "--answers", answers, "file.pl"], "").status, 0);
        let right = String::from_utf8(folder.read("file.pl")).unwrap();
        assert_eq!(status("--check"), 0);
        assert_eq!(folder.grevy(&["run", "--check", "--answers", "11", "file.pl"], "").status, 1);
        folder.write("file.pl", right.replace("X = 11", "X = 99").as_bytes());
        assert_eq!([status("--check"), status("--update")], [1, 0]);
        assert_eq!(folder.read("file.pl"), right.as_bytes());
    }
}

#[test]
fn update_changes_no_byte_outside_the_recorded_answers() {
    let cases: [(&[u8], &[u8]); 6] = [
        (
            b"% caf\xe9\n?- X = '\xc3\xa9'. % \xff\n%@ old\n% \xe9",
            b"% caf\xe9\n?- X = '\xc3\xa9'. % \xff\n%@ X = \xc3\xa9.\n% \xe9",
        ),
        (b"a.\r\n?- a.\n\r\n?- a.\r\nb.\n", b"a.\r\n?- a.\n%@ true.\n\r\n?- a.\r\n%@ true.\r\nb.\n"),
        (b"a.\r?- a.\rb.", b"a.\r?- a.\r%@ true.\rb."),
        (
            b"?- true. \t\n  %@ true.  \n?- fail.\n\xc2\xa0",
            b"?- true. \t\n  %@ true.  \n?- fail.\n%@ false.\n\xc2\xa0",
        ),
        (b"?- write('a\\rb').\n", b"?- write('a\\rb').\n%@ a\n%@ b\n%@ true.\n"),
        (b"?- true.\n%@ true.\n?- halt.", b"?- true.\n%@ true.\n?- halt."),
    ];
    for (before, after) in cases {
        let folder = Folder::with(&[]);
        folder.write("file.pl", before);
        for option in ["--update", "--check"] {
            let run = folder.grevy(&["run", option, "file.pl"], "");
            assert_eq!(run.status, 0, "{run:?}");
            assert_eq!(folder.read("file.pl").escape_ascii().to_string(), after.escape_ascii().to_string());
        }
    }
}

#[test]
fn update_refuses_an_answer_that_the_encoding_lacks() {
    let text = ":- encoding(iso_latin_1).\n?- char_code(X, 0x3bb).\n";
    let folder = Folder::with(&[("file.pl", text)]);
    let run = folder.grevy(&["run", "--update", "file.pl"], "");
    assert!(run.status == 2 && run.errors.contains('λ'), "{run:?}");
    assert_eq!(folder.read("file.pl"), text.as_bytes());
}

#[test]
fn update_refuses_a_file_that_changed_while_it_ran() {
    let text = "?- open('file.pl', append, _Out), write(_Out, 'edited.'), close(_Out).\n";
    let folder = Folder::with(&[("file.pl", text), ("next.pl", "?- true.\n")]);
    let run = folder.grevy(&["run", "--update", "file.pl", "next.pl"], "");
    assert!(run.status == 2 && run.errors.contains("file.pl was not updated: it changed"), "{run:?}");
    assert_eq!(folder.read("file.pl"), format!("{text}edited.").as_bytes());
    assert_eq!(folder.read("next.pl"), b"?- true.\n%@ true.\n");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn update_follows_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("real/file.pl", "?- true.\n")]);
    let [file, link] = ["real/file.pl", "link.pl"].map(|name| folder.0.path().join(name));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o751)).unwrap();
    symlink("real/file.pl", &link).unwrap();
    assert_eq!(folder.grevy(&["run", "--update", "link.pl"], "").status, 0);
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o751);
    assert_eq!(folder.read("real/file.pl"), b"?- true.\n%@ true.\n");
}
