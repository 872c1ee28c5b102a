% The grammar rules of the library.

setting(Name=Value) --> blanks, string_without("= ", Codes), whites, `=`, whites, number(Value),
    { atom_codes(Name, Codes) }.

?- phrase(sequence(setting, `,`, Settings), `a = 1, bc=-2.5e1`).
%@ Settings = [a=1, bc= -25.0].
?- phrase(sequence(digit, Digits), `12`, Rest).
%@ Digits = [49, 50],
%@ Rest = [] ;
%@ Digits = [49],
%@ Rest = [50] ;
%@ Digits = [],
%@ Rest = [49, 50].
?- phrase(( integer(I), `.`, xinteger(X), eol, remainder(Rest) ), `-12.fF\r\na`).
%@ I = -12,
%@ X = 255,
%@ Rest = [97].
?- phrase(( string(Before), `,` ), `a,b,`, _).
%@ Before = [97] ;
%@ Before = [97, 44, 98].
?- phrase(foreach(member(X, [1, 2]), integer(X), `,`), _Codes), atom_codes(Text, _Codes).
%@ Text = '1,2'.
?- phrase(optional(digit(D), { D = none }), `x`, Rest).
%@ D = none,
%@ Rest = [120].
