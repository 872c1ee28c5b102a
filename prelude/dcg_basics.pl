% Grammar rules for white space, numbers and other pieces of a list of character codes.

%!  string(-Codes)// is nondet.
%   Any Codes, the fewest first.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%!  string_without(+Ends, -Codes)// is det.
%   As many Codes as there are before one that is in Ends, which is a list or other text.
string_without(Ends, Codes) -->
    { stop_list(Ends, Stops) },
    up_to(Stops, Codes).

%!  up_to(+Stops, -Codes)// is det.
%   @private
up_to(Stops, [Code|Codes]) --> [Code], { \+ memberchk(Code, Stops) }, !, up_to(Stops, Codes).
up_to(_, []) --> [].

%!  remainder(-Codes)// is det.
%   Codes are all that is left.
:- shortcut(remainder/3 = read_remainder).

remainder(Codes, Codes, []).

%!  eos// is semidet.
%   The end of the list.
eos([], []).

%!  eol// is semidet.
%   The end of a line, or of the list.
eol --> `\n`, !.
eol --> `\r\n`, !.
eol --> eos.

%!  white// is semidet.
%   One space or tab.
white --> coded(white, _).

%!  whites// is det.
%   Any number of spaces and tabs.
whites --> white, !, whites.
whites --> [].

%!  blank// is semidet.
%   One character of white space, which may be a newline.
blank --> coded(space, _).

%!  blanks// is det.
%   Any amount of white space.
blanks --> blank, !, blanks.
blanks --> [].

%!  blanks_to_nl// is semidet.
%   White space up to and with the end of the line, or up to the end of the list.
blanks_to_nl --> `\n`, !.
blanks_to_nl --> blank, !, blanks_to_nl.
blanks_to_nl --> eos.

%!  coded(+Type, ?Code)// is semidet.
%   A known code of this type. Nothing is made up when the list is unbound.
%   @private
coded(Type, Code, [Code|Rest], Rest) :-
    nonvar(Code),
    code_type(Code, Type).

%!  nonblank(?Code)// is semidet.
%   One visible character.
nonblank(Code) --> [Code], { code_type(Code, graph) }.

%!  nonblanks(-Codes)// is det.
%   As many visible characters as there are.
nonblanks([Code|Codes]) --> nonblank(Code), !, nonblanks(Codes).
nonblanks([]) --> [].

%!  alpha_to_lower(?Lower)// is semidet.
%   A letter, of which Lower is the small form.
alpha_to_lower(Lower) -->
    [Code],
    (   { var(Code) }
    ->  { Code = Lower }
    ;   { code_type(Code, alpha), code_type(Code, to_upper(Lower)) }
    ).

%!  digit(?Code)// is nondet.
%   One decimal digit.
digit(Code) --> [Code], { code_type(Code, digit) }.

%!  digits(?Codes)// is det.
%   As many decimal digits as there are.
digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?Integer)// is semidet.
%   An Integer in decimal, with an optional sign.
integer(Integer) --> { nonvar(Integer) }, !, { must_be(integer, Integer) }, atom(Integer).
integer(Integer) --> signed_digits(Codes), { number_codes(Integer, Codes) }.

%!  signed_digits(-Codes)// is semidet.
%   @private
signed_digits(Codes) -->
    (   `-`
    ->  { Codes = [0'-, First|Rest] }
    ;   ( `+` -> [] ; [] ),
        { Codes = [First|Rest] }
    ),
    digits([First|Rest]).

%!  number(?Number)// is semidet.
%   An integer, or a float if a fraction or an exponent follows.
number(Number) --> { nonvar(Number) }, !, atom(Number).
number(Number) -->
    signed_digits(Whole),
    (   `.`, digits([First|Rest])
    ->  { Fraction = [0'., First|Rest] }
    ;   { Fraction = [] }
    ),
    (   ( `e` ; `E` ), signed_digits(Power)
    ->  { Fraction == [] -> append(`.0e`, Power, Ending) ; append(Fraction, [0'e|Power], Ending) }
    ;   { Ending = Fraction }
    ),
    { append(Whole, Ending, Codes), number_codes(Number, Codes) }.

%!  float(?Float)// is semidet.
%   A number with a fraction or an exponent.
float(Float) --> number(Float), { float(Float) }.

%!  xdigit(?Weight)// is nondet.
%   One hexadecimal digit, worth Weight.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

%!  xdigits(?Weights)// is det.
%   As many hexadecimal digits as there are.
xdigits([Weight|Weights]) --> xdigit(Weight), !, xdigits(Weights).
xdigits([]) --> [].

%!  xinteger(?Integer)// is semidet.
%   An Integer in hexadecimal, without a sign.
xinteger(Integer) --> { nonvar(Integer) }, !, { format(atom(Digits), "~16r", [Integer]) }, atom(Digits).
xinteger(Integer) --> xdigits([First|Rest]), { foldl(add_hexadecimal, Rest, First, Integer) }.

%!  add_hexadecimal(+Weight, +Before, -After) is det.
%   @private
add_hexadecimal(Weight, Before, After) :-
    After is 16 * Before + Weight.

%!  atom(+Atomic)// is semidet.
%   The codes of Atomic, which must be known.
atom(Atomic, Codes, Rest) :-
    must_be(nonvar, Atomic),
    atom_codes(Atomic, Own),
    append(Own, Rest, Codes).

%!  prolog_var_name(-Name)// is semidet.
%   The name of a Prolog variable, as an atom.
prolog_var_name(Name) -->
    coded(prolog_var_start, First),
    name_codes(Rest),
    { atom_codes(Name, [First|Rest]) }.

%!  name_codes(-Codes)// is det.
%   @private
name_codes([Code|Codes]) --> coded(prolog_identifier_continue, Code), !, name_codes(Codes).
name_codes([]) --> [].
