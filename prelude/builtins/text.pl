% Text predicates that are made of the native ones.

%!  normalize_space(+Output, +Text) is det.
%   Writes Text without its outer white space, and with one space for each run inside. Output is a stream, or a
%   sink such as `atom(A)`, `string(S)`, `codes(Cs)` or `chars(Cs)`.
normalize_space(Output, Text) :-
    single_spaced(Text, String),
    format(Output, "~w", [String]).

%!  string_lines(?String, ?Lines) is det.
%   Lines are the strings between the newlines of String. A final newline starts no further line.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        with_newlines(Lines, Parts),
        atomics_to_string(Parts, String)
    ;   split_string(String, "\n", "\r", Fields),
        without_final_blank(Fields, Lines)
    ).

%!  with_newlines(+Lines, -Parts) is det.
%   @private
with_newlines([], []).
with_newlines([Line|Lines], [Line, '\n'|Parts]) :-
    with_newlines(Lines, Parts).

%!  without_final_blank(+Fields, -Lines) is det.
%   @private
without_final_blank([], []).
without_final_blank([Field|Fields], Lines) :-
    (   Fields == [], Field == ""
    ->  Lines = []
    ;   Lines = [Field|More],
        without_final_blank(Fields, More)
    ).

%!  sub_atom_icasechk(+Text, ?Start, +Part) is semidet.
%   Part occurs in Text after Start characters, if case is ignored.
sub_atom_icasechk(Text, Start, Part) :-
    downcase_atom(Text, LowerText),
    downcase_atom(Part, LowerPart),
    sub_atom(LowerText, Start, _, _, LowerPart),
    !.

%!  concat(?Front, ?Back, ?Whole) is nondet.
%   An older name for `atom_concat/3`.
concat(Front, Back, Whole) :-
    atom_concat(Front, Back, Whole).

%!  string_to_list(?String, ?Codes) is det.
%   An older name for `string_codes/2`.
string_to_list(String, Codes) :-
    string_codes(String, Codes).

%!  atom_char(?Character, ?Code) is det.
%   An older name for char_code/2.
atom_char(Character, Code) :-
    char_code(Character, Code).

%!  substring(+Text, +Start, +Length, -String) is semidet.
%   An older `sub_string/5`, in which Start counts from 1.
substring(Text, Start, Length, String) :-
    Before is Start - 1,
    sub_string(Text, Before, Length, _, String).

%!  tokenize_atom(+Text, -Tokens) is det.
%   Tokens are the words, the numbers and the other marks of Text, without its white space.
tokenize_atom(Text, Tokens) :-
    string_codes(Text, Codes),
    tokens(Found, Codes, []),
    Tokens = Found.

%!  tokens(-Tokens)// is det.
%   @private
tokens(Tokens) --> [Code], { code_type(Code, space) }, !, tokens(Tokens).
tokens([Number|Tokens]) --> numeral(Codes), !, { number_codes(Number, Codes) }, tokens(Tokens).
tokens([Word|Tokens]) --> run(alnum, [Code|Codes], []), !, { atom_codes(Word, [Code|Codes]) }, tokens(Tokens).
tokens([Mark|Tokens]) --> [Code], !, { char_code(Mark, Code) }, tokens(Tokens).
tokens([]) --> [].

%!  numeral(-Codes)// is semidet.
%   @private
numeral(Codes) -->
    ( "-" -> { Codes = [0'-|Whole] } ; { Codes = Whole } ),
    digits(Whole, Fraction),
    ( ".", digits(Decimals, Exponent) -> { Fraction = [0'.|Decimals] } ; { Fraction = Exponent } ),
    ( "e", digits(Power, []) -> { Exponent = [0'e|Power] } ; { Exponent = [] } ).

%!  digits(-Codes, ?Tail)// is semidet.
%   @private
digits([Code|Codes], Tail) --> [Code], { code_type(Code, digit) }, run(digit, Codes, Tail).

%!  run(+Type, ?Codes, ?Tail)// is semidet.
%   All the codes of this Type that come next.
%   @private
run(Type, Codes, Tail) -->
    ( [Code], { code_type(Code, Type) } -> { Codes = [Code|Later] }, run(Type, Later, Tail) ; { Codes = Tail } ).
