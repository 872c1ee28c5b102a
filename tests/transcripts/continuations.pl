% reset/3 and shift/1.

digit(1).
digit(2).
digit(3).

% Runs Goal to its end, and collects what it shifts.
yields(Goal, Balls) :-
    reset(Goal, Ball, Continuation),
    (   Continuation == 0
    ->  Balls = []
    ;   Balls = [Ball|Others],
        yields(Continuation, Others)
    ).

?- reset(true, Ball, Continuation).
%@ Continuation = 0.
?- reset(digit(X), _, Continuation).
%@ X = 1,
%@ Continuation = 0 ;
%@ X = 2,
%@ Continuation = 0 ;
%@ X = 3,
%@ Continuation = 0.
?- reset(fail, _, _).
%@ false.
?- reset(shift(a), Ball, Continuation).
%@ Ball = a,
%@ Continuation = call_continuation([]).
?- reset(shift_for_copy(a), Ball, Continuation).
%@ Ball = a,
%@ Continuation = call_continuation([]).
?- reset(_, _, _).
%@ error: reset/3: arguments are not sufficiently instantiated
?- yields(( shift(a), shift(b), X = done ), Balls).
%@ X = done,
%@ Balls = [a, b].
?- yields(( digit(X), shift(X), digit(Y), Y > 2, shift(Y) ), Balls).
%@ X = 1,
%@ Y = 3,
%@ Balls = [1, 3] ;
%@ X = 2,
%@ Y = 3,
%@ Balls = [2, 3] ;
%@ X = Y, Y = 3,
%@ Balls = [3, 3].

% The ball chooses the reset, and one that is passed is part of the continuation.

?- shift(a).
%@ error: shift/1: no call of reset/3 takes the ball `a`
?- reset(shift(a), b, _).
%@ error: shift/1: no call of reset/3 takes the ball `a`
?- yields(( reset(( shift(outer), shift(inner(1)), shift(last) ), inner(N), _Rest), shift(between), _Rest ), Balls).
%@ N = 1,
%@ Balls = [outer, between, last].
?- reset(( shift(f(X, 1)), Y = X ), f(2, Z), _Rest), call(_Rest).
%@ X = Y, Y = 2,
%@ Z = 1.

% A generator, however deep its recursion.

walk(leaf).
walk(node(Left, Item, Right)) :- walk(Left), shift(Item), walk(Right).

comb(0, leaf) :- !.
comb(N, node(Left, N, leaf)) :- M is N - 1, comb(M, Left).

?- yields(walk(node(node(leaf, a, leaf), b, node(leaf, c, leaf))), Balls).
%@ Balls = [a, b, c].
?- comb(300, _Tree), yields(walk(_Tree), _Balls), numlist(1, 300, _Balls).
%@ true.

% State.

run_state(Goal, Old, New) :-
    reset(Goal, Command, Continuation),
    (   Continuation == 0
    ->  New = Old
    ;   Command = get(Old)
    ->  run_state(Continuation, Old, New)
    ;   Command = put(Next),
        run_state(Continuation, Next, New)
    ).

add(N) :- shift(get(Old)), New is Old + N, shift(put(New)).

?- run_state(maplist(add, [1, 2, 3]), 0, Sum).
%@ Sum = 6.
?- run_state(foldl([X, A, B]>>( add(X), B = [X|A] ), [1, 2, 3], [], Reversed), 0, Sum).
%@ Reversed = [3, 2, 1],
%@ Sum = 6.
?- numlist(1, 60, _L), run_state(maplist([X]>>add(X), _L), 0, Sum).
%@ Sum = 1830.
?- run_state(( G = add, call(G, 5), once(add(1)), ignore(add(1)) ), 0, Sum).
%@ G = add,
%@ Sum = 7 ;
%@ G = add,
%@ Sum = 6.
?- run_state(phrase(( [X], { add(X) }, [Y], { add(Y) } ), [3, 4]), 0, Sum).
%@ X = 3,
%@ Y = 4,
%@ Sum = 7.

% A cut in a continuation removes the choices made since that was called. Those before the shift stay.

cutting(X, Y) :- digit(X), shift(s), digit(Y), !.
later(Y) :- shift(s), digit(Y).
outer_cut(Y) :- later(Y), !.
condition(R) :- ( shift(s), digit(R), R > 1 -> true ; R = no ).
soft(R) :- ( shift(s), digit(R) *-> true ; R = no ).
soft_cutting(R) :- ( shift(s), digit(R), ! *-> true ; R = no ).
negated :- \+ ( shift(s), fail ).
either(X) :- ( shift(s), fail ; X = 2 ).

?- yields(cutting(X, Y), Balls).
%@ X = Y, Y = 1,
%@ Balls = [s] ;
%@ X = 2,
%@ Y = 1,
%@ Balls = [s] ;
%@ X = 3,
%@ Y = 1,
%@ Balls = [s].
?- yields(outer_cut(Y), Balls).
%@ Y = 1,
%@ Balls = [s].
?- yields(once(later(Y)), Balls).
%@ Y = 1,
%@ Balls = [s].
?- yields(condition(R), Balls).
%@ R = 2,
%@ Balls = [s] ;
%@ R = no,
%@ Balls = [].
?- yields(( shift(s), digit(R), R > 1 -> true ; R = no ), Balls).
%@ R = 2,
%@ Balls = [s] ;
%@ R = no,
%@ Balls = [].
?- yields(soft(R), Balls).
%@ R = 1,
%@ Balls = [s] ;
%@ R = 2,
%@ Balls = [s] ;
%@ R = 3,
%@ Balls = [s] ;
%@ R = no,
%@ Balls = [].
?- yields(( shift(s), digit(R) *-> true ; R = no ), Balls).
%@ R = 1,
%@ Balls = [s] ;
%@ R = 2,
%@ Balls = [s] ;
%@ R = 3,
%@ Balls = [s] ;
%@ R = no,
%@ Balls = [].
?- yields(soft_cutting(R), Balls).
%@ R = 1,
%@ Balls = [s] ;
%@ R = no,
%@ Balls = [].
?- yields(negated, Balls).
%@ Balls = [].
?- yields(not(( shift(s), fail )), Balls).
%@ Balls = [].
?- yields(ignore(( shift(s), fail )), Balls).
%@ Balls = [].
?- yields(either(X), Balls).
%@ X = 2,
%@ Balls = [].
?- reset(outer_cut(Y), _, _Rest), digit(X), call(_Rest).
%@ Y = X, X = 1 ;
%@ Y = 1,
%@ X = 2 ;
%@ Y = 1,
%@ X = 3.
?- reset(soft(Y), _, _Rest), _Rest \== 0, digit(X), X > 1, call(_Rest), Y > 2.
%@ Y = 3,
%@ X = 2 ;
%@ Y = X, X = 3.
?- reset(condition(Y), _, _Rest), _Rest \== 0, digit(X), call(_Rest).
%@ Y = 2,
%@ X = 1 ;
%@ Y = X, X = 2 ;
%@ Y = 2,
%@ X = 3.

% Exceptions.

guarded(E) :- catch(( shift(a), shift(b), throw(oops) ), E, shift(caught)), shift(after).

?- yields(guarded(E), Balls).
%@ E = oops,
%@ Balls = [a, b, caught, after].
?- catch(( reset(catch(shift(a), _, writeln(wrong)), _, _), throw(outside) ), E, true).
%@ E = outside.
?- catch(( reset(catch(( digit(_), shift(a) ), _, writeln(wrong)), _, _), throw(outside) ), E, true).
%@ E = outside.
?- yields(catch(( digit(X), ( X > 1 -> throw(X) ; shift(X) ) ), E, true), Balls).
%@ X = 1,
%@ Balls = [1] ;
%@ E = 2,
%@ Balls = [].
?- yields(catch(( shift(a), X = 1, throw(oops) ), oops, true), Balls), var(X).
%@ Balls = [a].
?- yields(catch(catch(( shift(a), throw(outer) ), inner, fail), outer, shift(b)), Balls).
%@ Balls = [a, b].
?- once(yields(setup_call_cleanup(true, ( shift(a), writeln(body) ), writeln(clean)), Balls)).
%@ body
%@ clean
%@ Balls = [a].

% Woken goals.

noted(X) :- freeze(X, shift(woken(X))), X = 1, shift(after), digit(X).

?- yields(noted(X), Balls).
%@ X = 1,
%@ Balls = [woken(1), after].
?- yields(( when(ground(X), shift(X)), digit(X), X > 2 ), Balls).
%@ X = 3,
%@ Balls = [3].

% A continuation is a term.

twice(X, Y) :- shift(ask(X)), Y is 2 * X.
:- dynamic kept/3.

?- reset(twice(_, Y), ask(X), _Rest), findall(Y, ( digit(X), _Rest ), Ys).
%@ Ys = [2, 4, 6].
?- reset(( shift(a), write(again) ), _, _Rest), _Rest, _Rest.
%@ againagain
%@ true.
?- reset(twice(_, _Y), ask(_X), _Rest), copy_term(_X-_Y-_Rest, 4-Z-_Copy), _Copy, var(_Y).
%@ Z = 8.
?- reset(twice(_, _Y), ask(_X), _Rest), assertz(kept(_X, _Y, _Rest)).
%@ true.
?- garbage_collect, kept(21, Y, _Rest), _Rest.
%@ Y = 42.
?- reset(twice(_, _Y), ask(_X), _Rest), term_to_atom(_X-_Y-_Rest, _Text), term_to_atom(5-Z-_Read, _Text), _Read.
%@ Z = 10.

% It outlasts the clause that it was made in.

:- dynamic passing/2.

?- assertz(( passing(X, Y) :- shift(ask(X)), atom_concat(X, '_and_gone', Y), true )),
   forall(between(1, 40, _), reset(passing(_, _), _, _)),
   reset(passing(_, _Y), ask(_X), _Rest), assertz(kept(gone(_X), _Y, _Rest)), retractall(passing(_, _)).
%@ true.
?- garbage_collect_atoms, garbage_collect, kept(Key, Y, _Rest), nonvar(Key), Key = gone(here), _Rest.
%@ Key = gone(here),
%@ Y = here_and_gone.

% What cannot be left half done.

:- table tabled/1, counted/1.
tabled(X) :- shift(X).
counted(0).
counted(N) :- yields(( shift(a), counted(M), shift(b), ( M < 3 *-> true ; fail ) ), [a, b]), N is M + 1.

?- reset(findall(X, shift(X), _), _, _).
%@ error: shift/1: no call of reset/3 takes the ball `_` (a continuation cannot reach out of findall/3)
?- reset(with_output_to(atom(_), shift(a)), _, _).
%@ error: shift/1: no call of reset/3 takes the ball `a` (a continuation cannot reach out of with_output_to/2)
?- reset(tabled(a), _, _).
%@ error: shift/1: no call of reset/3 takes the ball `a` (a continuation cannot reach out of a tabled goal)
?- findall(B, yields(( digit(X), shift(X) ), B), All).
%@ All = [[1], [2], [3]].
?- setof(N, counted(N), Ns).
%@ Ns = [0, 1, 2, 3].

% Only shift/1 makes frames, and any terms may stand in one.

refused(Goal, Formal) :- catch(Goal, error(Formal, _), true).

?- call_continuation([]).
%@ true.
?- refused(call_continuation(_), E).
%@ E = instantiation_error.
?- refused(call_continuation(frames), E).
%@ E = type_error(list, frames).
?- refused(call_continuation([frame]), E).
%@ E = type_error(continuation, frame).
?- refused(call_continuation([[_]]), E).
%@ E = instantiation_error.
?- refused(call_continuation(['$frame999999'(1)]), E).
%@ E = type_error(continuation, '$frame999999'(1)).
?- reset(twice(_, _), _, call_continuation([_Frame])), _Frame =.. _Parts, append(_Parts, [extra], _More), _Forged =.. _More,
   refused(call_continuation([_Forged]), type_error(Type, _)).
%@ Type = continuation.

forged(Goal, Term) :-
    reset(Goal, _, call_continuation(Frames)),
    maplist(filled(Term), Frames, Forged),
    catch(call_continuation(Forged), _, true).

filled(Term, Frame, Forged) :-
    functor(Frame, Name, Arity),
    length(Arguments, Arity),
    maplist(=(Term), Arguments),
    Forged =.. [Name|Arguments].

?- forall(( member(_Goal, [twice(_, _), cutting(_, _), soft(_), guarded(_), maplist(add, [1, 2]), reset(later(_), b, _)]),
            member(_Term, [_, 7, a, f(x), "text", 1.5, [], [a|b]])
          ),
          ignore(forged(_Goal, _Term))).
%@ true.
