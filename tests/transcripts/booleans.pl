:- use_module(library(clpb)).

error(Goal, Error) :- catch(Goal, error(Error, _), true).

% A knight's word is true and a knave's is false. A says that both are knaves.
?- sat(A =:= ~A * ~B).
%@ A = 0,
%@ B = 1.
?- sat(A =:= ~B), sat(B =:= (A =:= C)).
%@ C = 0,
%@ sat(A=\=B).
?- sat(X * ~X).
%@ false.

% What is left is shown as a formula.
?- sat(X + Y).
%@ sat(X+Y).
?- sat(X + Y), X = 1.
%@ X = 1,
%@ sat(Y=:=Y).
?- sat(X =< Y), sat(Y =< Z), sat(Z =< X).
%@ X = Y, Y = Z,
%@ sat(Z=:=Z).
?- sat(X # Y).
%@ sat(X=\=Y).
?- sat(card([1], [X, Y, Z])).
%@ sat(X*(~Y* ~Z)+ ~X*(Y=\=Z)).

?- taut(X + ~X, T).
%@ T = 1,
%@ sat(X=:=X).
?- taut(X * ~X, T).
%@ T = 0,
%@ sat(X=:=X).
?- taut(X + Y, T).
%@ false.
?- taut(X^(Y^(X + Y)), 1), X = 0, Y = 0.
%@ X = Y, Y = 0.

% Variables are labelled in the order in which they were first constrained.
?- sat(X + Y), labeling([Y, X]).
%@ X = 0,
%@ Y = 1 ;
%@ X = 1,
%@ Y = 0 ;
%@ X = Y, Y = 1.
?- length(_Bits, 120), sat_count(+_Bits, Count).
%@ Count = 1329227995784915872903807060280344575.
?- sat(A # B), weighted_maximum([5, 7, -3], [A, B, C], Most).
%@ A = C, C = 0,
%@ B = 1,
%@ Most = 7.

% An atom stands for any truth value.
?- sat(p).
%@ false.
?- sat(X =:= p).
%@ X = p.
?- sat(X =:= p * q).
%@ sat(X*(p*q)+ ~X*(~p+ ~q)).

?- error(sat(2), Error).
%@ Error = domain_error(clpb_expr, 2).
?- error(sat(f(x)), Error).
%@ Error = domain_error(clpb_expr, f(x)).
?- error(sat(1^0), Error).
%@ Error = domain_error(clpb_expr, 1^0).
?- error(sat(+_), Error).
%@ Error = instantiation_error.
?- error(sat(card([a], [])), Error).
%@ Error = type_error(integer, a).
?- error((sat(_X + _), _X = 2), Error).
%@ Error = domain_error(clpb_expr, 2).
?- error(labeling([a]), Error).
%@ Error = domain_error(clpb_variable, a).
?- _F = ~_F, catch(sat(_F), error(type_error(Type, _), _), true).
%@ Type = acyclic_term.

% Each of these predicates is one inference.
?- call_time((sat(_X + _Y), _X = 0), time(Inferences, _, _)).
%@ Inferences = 2.

% The goals of copy_term/3 name their module, and can be called.

?- findall(_A-_B, ( sat(_X # _Y), copy_term([_X, _Y], [_A, _B], [clpb:_Goal]), clpb:_Goal, labeling([_A, _B]) ), Pairs).
%@ Pairs = [0-1, 1-0].
