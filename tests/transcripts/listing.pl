% Listing the program and the library.

:- dynamic seen/1, empty/0.
larger(Xs, Limit, X) :- member(X, Xs), ( X > Limit -> true ; fail ).
larger("text", 'A b').

?- assertz(( seen(X) :- larger(_, X, X) )), listing([seen/1, empty]).
%@ :- dynamic seen/1.
%@
%@ seen(A) :-
%@     larger(_, A, A).
%@
%@ :- dynamic empty/0.
%@
%@
%@ true.
?- listing(larger).
%@ larger("text", 'A b').
%@
%@ larger(Xs, Limit, X) :-
%@     member(X, Xs),
%@     (   X>Limit
%@     ->  true
%@     ;   fail
%@     ).
%@
%@ true.
?- listing(append/3).
%@ %!  append(?Front, ?Back, ?List) is nondet.
%@ %   List is the items of Front followed by those of Back.
%@ append([], Back, Back).
%@ append([X|Front], Back, [X|List]) :-
%@     append(Front, Back, List).
%@
%@ true.
?- listing(add_up).
%@ %!  add_up(+Numbers, +SoFar, -Sum) is det.
%@ add_up([], Sum, Sum).
%@ add_up([X|Xs], SoFar, Sum) :-
%@     Total is SoFar+X,
%@     add_up(Xs, Total, Sum).
%@
%@ true.
?- listing(succ/2).
%@ %!  succ(?Number, ?Next) is semidet.
%@ %   True when Next is Number + 1 and Number is not negative. One of them must be known.
%@ %   It is built in, and has no clauses to show.
%@
%@ true.
?- catch(listing(nothing), error(E, _), true).
%@ E = existence_error(procedure, nothing).
