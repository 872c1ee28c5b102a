% wrong answer
dedupe([], []).
dedupe([X, X|Xs], Ys) :- dedupe([X|Xs], Ys).
dedupe([X|Xs], [X|Ys]) :- dedupe(Xs, Ys).
