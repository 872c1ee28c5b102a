% Comparing and naming the variables of terms.

%!  numbervars(?Term) is det.
%   Binds the variables of Term to `'$VAR'(0)` and onwards.
numbervars(Term) :-
    numbervars(Term, 0, _).

%!  variant(@Left, @Right) is semidet.
%   The same as `Left =@= Right`.
variant(Left, Right) :-
    Left =@= Right.

%!  subsumes_chk(@General, @Specific) is semidet.
%   An older name for `subsumes_term/2`.
subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%!  subsumes(?General, @Specific) is semidet.
%   Unifies the two terms, if that binds no variable of Specific.
subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.
