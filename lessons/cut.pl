% order: 5
% exercises: childless, fare, dedupe
/*
# Cut and negation

Four boats lie in the harbour. Two are out of use.
*/

boat(tern).
boat(skua).
boat(puffin).
boat(eider).

leaks(skua).
leaks(eider).

/*
`\+ Goal` means "Goal cannot be proved". Prolog tries the goal, and turns its
success into failure and its failure into success.
*/

?- boat(Boat), \+ leaks(Boat).
%@ Boat = tern ;
%@ Boat = puffin.

/*
It can only test. It never gives a variable a value. Put first, it asks "does
nothing at all leak?", and something does.
*/

?- \+ leaks(Boat), boat(Boat).
%@ false.

/*
So use `\+` after its variables have their values.

# The cut

The goal `!` is called the cut. It always succeeds, and it commits: Prolog
forgets the other answers of the goals before it in the clause, and the later
clauses of the predicate.
*/

first_dry(Boat) :-
    boat(Boat),
    \+ leaks(Boat),
    !.

?- first_dry(Boat).
%@ Boat = tern.

/*
Its usual job is to say "otherwise". These clauses are meant to be tried in
turn, but Prolog takes each as true in its own right.
*/

loose_sea(Wind, calm) :- Wind < 10.
loose_sea(Wind, choppy) :- Wind < 25.
loose_sea(_, rough).

?- loose_sea(5, Sea).
%@ Sea = calm ;
%@ Sea = choppy ;
%@ Sea = rough.

% With cuts, the first clause that fits is the only one.
hasty_sea(Wind, calm) :- Wind < 10, !.
hasty_sea(Wind, choppy) :- Wind < 25, !.
hasty_sea(_, rough).

?- hasty_sea(5, Sea).
%@ Sea = calm.

/*
# A trap

That looks right. But ask whether a light wind makes a rough sea.
*/

?- hasty_sea(5, rough).
%@ true.

/*
The first two heads do not unify with `rough`, so their cuts are never reached.
The cure is to commit first, and only then to give the result.
*/

careful_sea(Wind, Sea) :- Wind < 10, !, Sea = calm.
careful_sea(Wind, Sea) :- Wind < 25, !, Sea = choppy.
careful_sea(_, rough).

?- careful_sea(5, rough).
%@ false.

/*
# If, then, else

`( Condition -> Then ; Else )` does the same with no cut to misplace. It takes
the first answer of Condition if there is one, and otherwise goes to Else.
Prefer it.
*/

sea(Wind, Sea) :-
    (   Wind < 10
    ->  Sea = calm
    ;   Wind < 25
    ->  Sea = choppy
    ;   Sea = rough
    ).

?- sea(18, Sea).
%@ Sea = choppy.

% And where you only want one answer, say so with once/1.
?- once(boat(Boat)).
%@ Boat = tern.

/*
All of these throw answers away, so a predicate that uses them may no longer
work in every direction.

Try it: `first_dry(Boat)` gave only the tern. What will `first_dry(puffin).`
say, and why? `tree(hasty_sea(5, Sea)).` shows the branches that a cut removes.
*/
