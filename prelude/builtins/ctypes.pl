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
