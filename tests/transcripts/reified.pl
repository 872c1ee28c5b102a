% library(reif). An answer that ends in a full stop has left no choicepoint.

:- use_module(library(reif)).

is_det(Goal) :- call_cleanup(Goal, Done = true), ( Done == true -> true ; !, fail ).

?- if_(X = a, Y = yes, Y = no).
%@ X = a,
%@ Y = yes ;
%@ Y = no,
%@ dif(X, a).
?- is_det(if_(a = a, Y = yes, Y = no)).
%@ Y = yes.
?- is_det(if_(f(_, a) = f(_, b), Y = yes, Y = no)).
%@ Y = no.
?- dif(X, a), is_det(if_(X = a, Y = yes, Y = no)).
%@ Y = no,
%@ dif(X, a).
?- if_(dif(X, a), Y = yes, Y = no).
%@ X = a,
%@ Y = no ;
%@ Y = yes,
%@ dif(X, a).
?- if_(( X = 1, Y = 2 ), Z = yes, Z = no).
%@ X = 1,
%@ Y = 2,
%@ Z = yes ;
%@ X = 1,
%@ Z = no,
%@ dif(Y, 2) ;
%@ Z = no,
%@ dif(X, 1).
?- if_(( X = 1 ; X = 2 ), Z = yes, Z = no).
%@ X = 1,
%@ Z = yes ;
%@ X = 2,
%@ Z = yes ;
%@ Z = no,
%@ dif(X, 1),
%@ dif(X, 2).
?- is_det(if_(( 1 = 1, ( 2 = 3 ; dif(4, 5) ) ), Z = yes, Z = no)).
%@ Z = yes.
?- if_(=(maybe), true, true).
%@ error: type error: expected a boolean, found `maybe`
?- if_([_]>>true, true, true).
%@ error: arguments are not sufficiently instantiated
?- is_det(=(X, a, true)).
%@ X = a.
?- is_det(=(X, a, false)).
%@ dif(X, a).
?- is_det(dif(X, a, true)).
%@ dif(X, a).
?- is_det(dif(X, a, false)).
%@ X = a.
?- is_det(tfilter(=(a), [a, b, a], Kept)).
%@ Kept = [a, a].
?- is_det(tfilter(dif(a), [a, b, a], Kept)).
%@ Kept = [b].
?- tfilter(=(a), [X, Y], Kept).
%@ X = Y, Y = a,
%@ Kept = [a, a] ;
%@ X = a,
%@ Kept = [a],
%@ dif(Y, a) ;
%@ Y = a,
%@ Kept = [a],
%@ dif(X, a) ;
%@ Kept = [],
%@ dif(X, a),
%@ dif(Y, a).
?- is_det(tpartition(=(a), [a, b, a], Kept, Dropped)).
%@ Kept = [a, a],
%@ Dropped = [b].
?- tpartition(=(a), [X], Kept, Dropped).
%@ X = a,
%@ Kept = [a],
%@ Dropped = [] ;
%@ Kept = [],
%@ Dropped = [X],
%@ dif(X, a).
?- is_det(memberd_t(b, [a, b, b], Truth)).
%@ Truth = true.
?- is_det(memberd_t(z, [a, b], Truth)).
%@ Truth = false.
?- memberd_t(X, [a, b, a], Truth).
%@ X = a,
%@ Truth = true ;
%@ X = b,
%@ Truth = true ;
%@ Truth = false,
%@ dif(X, a),
%@ dif(X, b).
?- is_det(tmember(=(b), [a, b, b])).
%@ true.
?- tmember(=(X), [a, b, a]).
%@ X = a ;
%@ X = b.
?- is_det(tmember_t(=(z), [a, b], Truth)).
%@ Truth = false.
?- cond_t(X = a, Y = seen, Truth).
%@ X = a,
%@ Y = seen,
%@ Truth = true ;
%@ Truth = false,
%@ dif(X, a).
?- is_det(tfilter(#<(0), [1, -2, 3], Kept)).
%@ Kept = [1, 3].
?- X in 5..9, is_det(if_(X #> 3, Y = yes, Y = no)).
%@ Y = yes,
%@ X in 5..9.
?- if_(X #=< 3, Y = yes, Y = no).
%@ Y = no,
%@ X in 4..sup ;
%@ Y = yes,
%@ X in inf..3.
?- maplist([C, T]>>call(C, 1, 2, T), [#=, #\=, #<, #>, #=<, #>=], Truths).
%@ Truths = [false, true, true, false, true, false].

own:small(X, Truth) :- ( X < 3 -> Truth = true ; Truth = false ).

?- own:tfilter(small, [1, 5, 2], Kept), own:if_(( small(1), small(4) ), Y = yes, Y = no).
%@ Kept = [1, 2],
%@ Y = no.
