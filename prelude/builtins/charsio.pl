% Reading from lists of codes and writing to them. The names with `chars` are older, and mean codes too.

%!  with_output_to_codes(:Goal, -Codes) is semidet.
%!  with_output_to_chars(:Goal, -Codes) is semidet.
%   Codes are what the first answer of Goal writes.
:- meta_predicate with_output_to_codes(0, -), with_output_to_chars(0, -).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).
with_output_to_chars(Goal, Codes) :- with_output_to(codes(Codes), Goal).

%!  write_to_codes(@Term, -Codes) is det.
%!  write_to_chars(@Term, -Codes) is det.
%!  atom_to_chars(@Term, -Codes) is det.
%!  number_to_chars(@Term, -Codes) is det.
%   Codes are what `write/1` writes of Term.
write_to_codes(Term, Codes) :- format(codes(Codes), "~w", [Term]).
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
atom_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
number_to_chars(Term, Codes) :- write_to_codes(Term, Codes).

%!  write_term_to_codes(@Term, -Codes, +Options) is det.
%   Codes are what `write_term/2` writes of Term.
write_term_to_codes(Term, Codes, Options) :-
    format(codes(Codes), "~W", [Term, Options]).

%!  format_to_codes(+Template, +Arguments, -Codes) is det.
%!  format_to_chars(+Template, +Arguments, -Codes) is det.
%   Codes are what `format/2` writes.
format_to_codes(Template, Arguments, Codes) :- format(codes(Codes), Template, Arguments).
format_to_chars(Template, Arguments, Codes) :- format(codes(Codes), Template, Arguments).

%!  read_from_codes(+Codes, -Term) is det.
%!  read_from_chars(+Codes, -Term) is det.
%!  read_term_from_codes(+Codes, -Term, +Options) is det.
%!  read_term_from_chars(+Codes, -Term, +Options) is det.
%   Reads Term from any text, with the options of `read_term/2`.
read_from_codes(Codes, Term) :- read_term_from_codes(Codes, Term, []).
read_from_chars(Codes, Term) :- read_term_from_codes(Codes, Term, []).
read_term_from_chars(Codes, Term, Options) :- read_term_from_codes(Codes, Term, Options).
read_term_from_codes(Codes, Term, Options) :-
    text_to_string(Codes, String),
    read_term_from_atom(String, Term, Options).

%!  open_codes_stream(+Codes, -Stream) is det.
%!  open_chars_stream(+Codes, -Stream) is det.
%   The same as `open_string/2`.
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).
open_chars_stream(Codes, Stream) :- open_string(Codes, Stream).
