% Inference counts: every goal that is called counts one, and choosing a clause is free.

join([], Ys, Ys).
join([X|Xs], Ys, [X|Zs]) :- join(Xs, Ys, Zs).

backwards([], []).
backwards([X|Xs], Ys) :- backwards(Xs, Zs), join(Zs, [X], Ys).

upto(N, N, [N]) :- !.
upto(I, N, [I|Is]) :- J is I + 1, upto(J, N, Is).

take(X, [X|Xs], Xs).
take(X, [Y|Xs], [Y|Ys]) :- take(X, Xs, Ys).

arrange([], []).
arrange(Xs, [Y|Ys]) :- take(Y, Xs, Rest), arrange(Rest, Ys).

clear(_, _, []).
clear(Row, Gap, [Other|Others]) :-
    abs(Row - Other) =\= Gap, Wider is Gap + 1, clear(Row, Wider, Others).

peaceful([]).
peaceful([Row|Rows]) :- clear(Row, 1, Rows), peaceful(Rows).

test_late(N, Board) :- upto(1, N, Rows), arrange(Rows, Board), peaceful(Board).

test_early(N, Board) :- upto(1, N, Rows), grow(Rows, [], Board).

grow([], Board, Board).
grow(Free, Placed, Board) :-
    take(Row, Free, Rest), clear(Row, 1, Placed), grow(Rest, [Row|Placed], Board).

hailstone(1, Steps, Steps) :- !.
hailstone(N, Steps0, Steps) :-
    ( N mod 2 =:= 0 -> M is N // 2 ; M is 3 * N + 1 ),
    Steps1 is Steps0 + 1,
    hailstone(M, Steps1, Steps).

prime(N) :- Top is N - 1, \+ ( between(2, Top, D), N mod D =:= 0 ).

each(_, []).
each(Goal, [X|Xs]) :- call(Goal, X), each(Goal, Xs).

sign(N, negative) :- N < 0.
sign(N, zero) :- N =:= 0.
sign(N, positive) :- N > 0.

kind(X, Kind) :- var(X), !, Kind = unknown.
kind(X, Kind) :- atom(X), !, Kind = name.
kind(_, other).

bit(0).
bit(1).

majority(A, B, C) :- bit(A), bit(B), bit(C), A + B + C >= 2.

% The inferences until Goal first succeeds, or finally fails.
cost(Goal, Count) :- call_time((Goal -> true ; true), time(Count, _, _)).

?- cost((true), Count).
%@ Count = 0.
?- cost((X = 1, X < 2), Count).
%@ X = 1,
%@ Count = 2.
?- cost((backwards([1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30], _)), Count).
%@ Count = 496.
?- cost((between(1, 100, _), fail), Count).
%@ Count = 100.
?- cost((between(5, 1, _)), Count).
%@ Count = 1.
?- cost((test_late(8, _)), Count).
%@ Count = 58266.
?- cost((test_early(8, _)), Count).
%@ Count = 2467.
?- cost((test_early(6, _), fail), Count).
%@ Count = 2190.
?- cost((hailstone(27, 0, _)), Count).
%@ Count = 445.
?- cost((prime(97)), Count).
%@ Count = 192.
?- cost((each(prime, [2,3,5,7,11,12])), Count).
%@ Count = 57.
?- cost((sign(7, _)), Count).
%@ Count = 1.
?- cost((sign(-7, _), fail), Count).
%@ Count = 1.
?- cost((kind(f(x), _)), Count).
%@ Count = 1.
?- cost((majority(_, _, _), fail), Count).
%@ Count = 16.
