% Older names for the classes of characters. Each takes a code or a character.

%!  is_alpha(+Character) is semidet.
%!  is_alnum(+Character) is semidet.
%!  is_csym(+Character) is semidet.
%!  is_csymf(+Character) is semidet.
%!  is_digit(+Character) is semidet.
%!  is_graph(+Character) is semidet.
%!  is_lower(+Character) is semidet.
%!  is_upper(+Character) is semidet.
%!  is_punct(+Character) is semidet.
%!  is_space(+Character) is semidet.
%!  is_white(+Character) is semidet.
%   Character is of the `code_type/2` that the name says.
is_alpha(Character) :- code_type(Character, alpha).
is_alnum(Character) :- code_type(Character, alnum).
is_csym(Character) :- code_type(Character, csym).
is_csymf(Character) :- code_type(Character, csymf).
is_digit(Character) :- code_type(Character, digit).
is_graph(Character) :- code_type(Character, graph).
is_lower(Character) :- code_type(Character, lower).
is_upper(Character) :- code_type(Character, upper).
is_punct(Character) :- code_type(Character, punct).
is_space(Character) :- code_type(Character, space).
is_white(Character) :- code_type(Character, white).

%!  to_lower(+Character, -Lower) is det.
%!  to_upper(+Character, -Upper) is det.
%   The code of Character as a small letter, or as a capital.
to_lower(Character, Lower) :- code_type(Lower, to_lower(Character)).
to_upper(Character, Upper) :- code_type(Upper, to_upper(Character)).

%!  is_ascii(+Character) is semidet.
%!  is_cntrl(+Character) is semidet.
%!  is_print(+Character) is semidet.
%!  is_period(+Character) is semidet.
%!  is_quote(+Character) is semidet.
%!  is_newline(+Character) is semidet.
%!  is_endline(+Character) is semidet.
%!  is_endfile(+Character) is semidet.
%   The same for the further types. The last two are `end_of_line` and `end_of_file`.
is_ascii(Character) :- code_type(Character, ascii).
is_cntrl(Character) :- code_type(Character, cntrl).
is_print(Character) :- code_type(Character, print).
is_period(Character) :- code_type(Character, period).
is_quote(Character) :- code_type(Character, quote).
is_newline(Character) :- code_type(Character, newline).
is_endline(Character) :- code_type(Character, end_of_line).
is_endfile(Character) :- code_type(Character, end_of_file).

%!  upper_lower(?Upper, ?Lower) is nondet.
%   Upper is the code of a capital, and Lower that of its small letter.
upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).
