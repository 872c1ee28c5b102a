% Negation in tables that depend on themselves: the well-founded semantics.

truth(Goal, Truth) :- ( call_delays(Goal, Delays) -> ( Delays == true -> Truth = true ; Truth = undefined ) ; Truth = false ).
refusal(Goal, Error) :- catch(( Goal, fail ), error(Error, _), true).

% A game: a and b are drawn, d is lost, c is won, and e and f escape from their cycle.

move(a, b). move(b, a). move(c, d). move(e, f). move(f, e). move(f, d). move(g, a).

:- table wins/1, beats/1, outlasts/1.
wins(X) :- move(X, Y), tnot(wins(Y)).
beats(X) :- move(X, Y), \+ beats(Y).
outlasts(X) :- \+ forall(move(X, Y), outlasts(Y)).

?- wins(a).
%@ undefined.
?- wins(X).
%@ X = c ;
%@ X = f ;
%@ X = a,
%@ undefined ;
%@ X = b,
%@ undefined ;
%@ X = g,
%@ undefined.
?- member(Game, [wins, beats, outlasts]), findall(_T, (member(_X, [b, a, c, d, e, f, g]), truth(call(Game, _X), _T)), Truths).
%@ Game = wins,
%@ Truths = [undefined, undefined, true, false, false, true, undefined] ;
%@ Game = beats,
%@ Truths = [undefined, undefined, true, false, false, true, undefined] ;
%@ Game = outlasts,
%@ Truths = [undefined, undefined, true, false, false, true, undefined].
?- tnot(wins(a)).
%@ undefined.
?- tnot(wins(d)), not_exists(( move(X, d), \+ wins(X) )).
%@ true.
?- call_delays((wins(a), wins(c), tnot(wins(b))), Condition).
%@ Condition = (tnot(wins(b)), wins(a)).
?- undefined, dif(X, a).
%@ dif(X, a),
%@ undefined.
?- ( undefined, X = 1 ; X = 2 ).
%@ X = 1,
%@ undefined ;
%@ X = 2.
?- undefined, call_delays(true, Condition).
%@ Condition = true,
%@ undefined.
?- call_delays(undefined, true).
%@ false.

% An answer that only supports itself is false, once the negation that it started from is.

:- table loop/0, start/0, stop/0, liar/0, either/1.
loop :- loop.
loop :- tnot(start).
start :- tnot(stop).
stop :- loop, fail.
liar :- tnot(liar).
either(1) :- undefined.
either(X) :- member(X, [1, 2]), ( X = 1 ; liar ).

?- maplist(truth, [loop, start, stop, liar], Truths).
%@ Truths = [false, true, false, undefined].
?- either(X).
%@ X = 1 ;
%@ X = 2,
%@ undefined.

% An if-then-else negates its condition in the else branch.

:- table guess/1, careful/1, known/0, unknown/0, way_out/1, gives_up/1, all_of/1.
guess(X) :- ( guess(0) -> X = 1 ; X = 0 ).
careful(0).
careful(X) :- careful(Y), Y < 3, X is Y + 1, \+ ( careful(Z), Z > 5 ).
known.
known :- \+ unknown.
unknown :- \+ known.
way_out(d).
way_out(X) :- move(X, Y), ( way_out(Y) -> true ; Y == nowhere ).
gives_up(X) :- ( member(X, [1, 2]) ; not(gives_up(_)), X = 3 ).
all_of(N) :- between(1, 3, N), forall(( between(1, 3, M), M < N ), all_of(M)).

?- guess(0).
%@ undefined.
?- time(findall(X, careful(X), Xs)).
%@ % 40 inferences
%@ Xs = [0, 1, 2, 3].
?- known, \+ unknown, way_out(e), \+ way_out(a), findall(X, gives_up(X), Xs), findall(N, all_of(N), Ns).
%@ Xs = [1, 2],
%@ Ns = [1, 2, 3].

% A condition that commits within a negation leaves the negation open.

:- table outer/0, inner/0.
outer :- tnot(( \+ inner, true )).
inner :- outer, fail.
inner.

?- inner, outer.
%@ true.

% A cut can take back neither a branch that has run nor one that it has pruned, so where that matters it is an error.

:- table by_cut/1, green/1, hasty/1, upheld/1, never/0.
by_cut(X) :- move(X, Y), fails(by_cut(Y)).
fails(Goal) :- Goal, !, fail.
fails(_).
green(X) :- move(X, Y), tnot(green(Y)), !.
hasty(X) :- move(X, Y), \+ hasty(Y), !.
upheld(first) :- \+ never, !.
upheld(second).
never :- upheld(_), fail.

?- refusal(by_cut(a), E).
%@ E = permission_error(cut, incomplete_table, by_cut/1).
?- refusal(hasty(a), E).
%@ E = permission_error(cut, incomplete_table, hasty/1).
?- maplist(truth, [green(a), green(e), green(f)], Truths).
%@ Truths = [undefined, false, true].
?- upheld(X).
%@ X = first.

% A table with modes keeps only true answers.

:- table least(min), vague(min), absent/0.
least(2).
least(1) :- tnot(absent).
absent :- least(_), fail.
vague(2).
vague(1) :- liar.

?- least(X).
%@ X = 1.
?- refusal(vague(_), E).
%@ E = permission_error(aggregate, incomplete_table, vague/1).
