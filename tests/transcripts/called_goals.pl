% A goal or a lambda that is called often is compiled, which changes neither its answers nor its count.

:- dynamic rule/2.
small(1).
small(2).
small(3).

% The distinct outcomes of fresh copies of a goal: the first are interpreted, and the last compiled.
often(Template, Goal, Outcomes) :-
    findall(Outcome, ( between(1, 40, _), outcome(Template, Goal, Outcome) ), All),
    sort(All, Outcomes).

outcome(Template, Goal, Result-Count) :-
    call_time(catch(( call(Goal) -> Result = Template ; Result = no ), error(E, C), Result = E+C), time(Count, _, _)),
    numbervars(Result, 0, _).

?- often(_X-_Y, ( small(_X), _Y is _X * _X, _Y > 3 ), Outcomes).
%@ Outcomes = [2-4-7].
?- often(_X, ( small(_X), !, _X > 1 ), Outcomes).
%@ Outcomes = [no-4].
?- often(_X, ( _Cut = !, small(_X), _Cut, _X > 1 ), Outcomes).
%@ Outcomes = [2-6].
?- often(yes, ( _Cut = !, \+ ( small(_X), _Cut, _X > 1 ) ), Outcomes).
%@ Outcomes = [yes-5].
?- often(_X, ( small(_X) *-> _X > 2 ; _X = none ), Outcomes).
%@ Outcomes = [3-6].
?- often(_X, ( small(_X), lists:append([_X], [], [2]) ), Outcomes).
%@ Outcomes = [2-6].
?- often(_X, ( small(_X), 1 < _X + a ), Outcomes).
%@ Outcomes = [type_error(evaluable, a/0)+context(system:(<)/2, A)-4].
?- often(_X, ( small(_Y), _X is _Y // 0 ), Outcomes).
%@ Outcomes = [evaluation_error(zero_divisor)+context(system:(is)/2, A)-4].
?- often(_X, ( small(_X), 7 ), Outcomes).
%@ Outcomes = [type_error(callable, (small(A), 7))+B-2].
?- often(_X, ( freeze(_X, _X > 2), small(_X), true ), Outcomes).
%@ Outcomes = [3-7].

?- often(_Ys, maplist([_X, _Y]>>( _X > 1 -> _Y is 2 * _X ; _Y = f(_X, [_]) ), [1, 2], _Ys), Outcomes).
%@ Outcomes = [[f(1, [A]), 4]-11].
?- often(_Y, maplist([_X]>>( _X = _Y ), [1, 2]), Outcomes).
%@ Outcomes = [A-9].
?- often(_Y, maplist({_Y}/[_X]>>( _X = _Y ), [1, 2]), Outcomes).
%@ Outcomes = [no-8].
?- often(_Ns, maplist([_X]>>atom_length(_X), [a, bc], _Ns), Outcomes).
%@ Outcomes = [[1, 2]-9].
?- often(yes, maplist([_G]>>( small(_X), _G, _X > 1 ), [!]), Outcomes).
%@ Outcomes = [no-6].
?- often(yes, maplist([_, _]>>true, [1]), Outcomes).
%@ Outcomes = [domain_error(lambda_parameters, [A, B]>>true)+context(system:(>>)/3, C)-4].

% A variable of the lambda that is bound between two calls is not renamed after that.
?- often(_Y, maplist([_X-_Z]>>( _X = 1, ( var(_Y) -> _Z = open ; _Z = bound ) ), [_Y-open, _-bound]), Outcomes).
%@ Outcomes = [1-13].

% A variable is shared if it is anywhere in a shared term, however large.
?- length(_L, 100), last(_L, _Last), often(_Last, maplist({_L}/[_X]>>( _X = _Last ), [7]), Outcomes).
%@ Outcomes = [7-6].

% A goal is taken as it stands when it is called, but an expression as it stands when it is evaluated.
changed_goal(Y) :- Goal = ( Y = old ), call(( setarg(2, Goal, new), Goal )).
changed_sum(Ys) :- Sum = 1 + 2, findall(Y, ( small(X), setarg(1, Sum, X), Y is 10 * Sum ), Ys).
changed_in_lambda(Ys) :- Sum = 1 + 2, maplist([X, Y]>>( nb_setarg(1, Sum, X), Y is Sum ), [5, 6], Ys).

?- often(_Y, changed_goal(_Y), Goal), often(_S, changed_sum(_S), Sum), often(_L, changed_in_lambda(_L), Lambda).
%@ Goal = [old-5],
%@ Sum = [[30, 40, 50]-11],
%@ Lambda = [[7, 8]-12].

% A term that had no variables when the lambda was handed over stays shared when it gains some.
gathered(Count) :-
    State = seen([]),
    numlist(1, 40, Ns),
    maplist([N]>>( arg(1, State, Seen), setarg(1, State, [N-_|Seen]) ), Ns),
    State = seen(All),
    length(All, Count).

?- gathered(Count).
%@ Count = 40.

% These are compiled in line for as long as the program has no definition of its own.
all_small(Limit) :- forall(small(X), X < Limit).
perhaps(X) :- ignore(( small(X), X > 2 )).
taken_over(X) :- assertz(ignore(mine)), ignore(X).
order(A, B, Order) :- compare(Found, A, B), Order = Found.

?- time(all_small(4)), \+ all_small(3).
%@ % 6 inferences
%@ true.
?- time(perhaps(X)), perhaps(0).
%@ % 6 inferences
%@ X = 3.
?- order(1, 2, A), order(b, a, B), order(f(X), f(X), C), order(1.0, 1, D).
%@ A = D, D = (<),
%@ B = (>),
%@ C = (=).
?- taken_over(X).
%@ X = mine.
?- perhaps(_).
%@ false.

?- assertz(( rule(X, Y) :- X > 0, !, Y is X + 1 )), assertz(rule(_, none)), often(_Y, rule(1, _Y), Outcomes).
%@ Outcomes = [2-4].

?- numlist(1, 5000, _L), time(nth1(4500, _L, X)), \+ nth0(5000, _L, _), nth0(2, [a|Open], c).
%@ % 9,002 inferences
%@ X = 4500,
%@ Open = [_, c|_].
?- time(nth1(2, [a, _X, c], Y)), Y == _X, freeze(Z, writeln(woken)), nth0(1, [a, b], Z), \+ nth0(-1, [a], _).
%@ % 6 inferences
%@ woken
%@ Z = b.
?- time(( repeat, flag(turns, N, N + 1), N >= 3 -> true )).
%@ % 12 inferences
%@ N = 3.

% A lasting value survives backtracking to any choicepoint, however old.
?- ( small(_), small(_), length(_L, 3), nb_setval(kept, f(_L)), fail ; length(_, 50), nb_getval(kept, f([a|T])), length(T, N) ),
   T = [b, c].
%@ T = [b, c],
%@ N = 2.

% An expression may be changed by way of another term.

changed_by_alias(Y) :- Sum = 1 + 1, Box = box(Sum), call(( arg(1, Box, Same), setarg(1, Same, 5), Y is Sum )).

?- changed_by_alias(Y).
%@ Y = 6.
