% Naive reverse: list cells and deterministic calls.

top :- upto(1, 30, List), backwards(List, _).

upto(N, N, [N]) :- !.
upto(I, N, [I|Is]) :- J is I + 1, upto(J, N, Is).

backwards([], []).
backwards([X|Xs], Ys) :- backwards(Xs, Zs), join(Zs, [X], Ys).

join([], Ys, Ys).
join([X|Xs], Ys, [X|Zs]) :- join(Xs, Ys, Zs).
