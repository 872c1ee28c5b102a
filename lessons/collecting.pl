% order: 6
% exercises: children, busiest
/*
# Collecting answers

Here is the harbour's log for the day: who landed which fish, and how many
kilos of it.
*/

landed(pia, cod, 12).
landed(ivo, herring, 30).
landed(pia, herring, 8).
landed(lev, cod, 5).
landed(ivo, cod, 7).

/*
Backtracking gives answers one at a time, and forgets each before it finds the
next. To count them or sort them, you need them all at once.

`findall(Template, Goal, List)` runs Goal to its end, and puts a copy of
Template in List for each answer.
*/

?- findall(Who, landed(Who, cod, _), Names).
%@ Names = [pia, lev, ivo].

% The template can be any term. Several goals go between brackets.
?- findall(Who-Fish, (landed(Who, Fish, Kilos), Kilos > 10), Large).
%@ Large = [pia-cod, ivo-herring].

% With no answer, the list is empty.
?- findall(Who, landed(Who, eel, _), Names).
%@ Names = [].

/*
# Working with the list

`sort/2` puts a list in order and drops what is repeated. `length/2` and
`sum_list/2` do what they say. A variable that starts with `_` is not shown in
the answer.
*/

?- findall(Fish, landed(_, Fish, _), All), sort(All, Kinds).
%@ All = [cod, herring, herring, cod, cod],
%@ Kinds = [cod, herring].

?- findall(Kilos, landed(pia, _, Kilos), _Weights), sum_list(_Weights, Total).
%@ Total = 20.

% aggregate_all/3 does it in one step.
?- aggregate_all(count, landed(_, cod, _), Landings),
   aggregate_all(max(Kilos), landed(_, _, Kilos), Most).
%@ Landings = 3,
%@ Most = 30.

/*
# One list for each

`setof/3` gives a sorted list with nothing repeated. It differs from
`findall/3` in two more ways. It fails if there is no answer. And if the goal
has a variable that is not in the template, it gives one list for each value of
that variable.
*/

who_landed(Who, Fish) :- landed(Who, Fish, _).

?- setof(Who, who_landed(Who, Fish), Names).
%@ Fish = cod,
%@ Names = [ivo, lev, pia] ;
%@ Fish = herring,
%@ Names = [ivo, pia].

% Fish^Goal means "for any Fish", and so gives one list.
?- setof(Who, Fish^who_landed(Who, Fish), Names).
%@ Names = [ivo, lev, pia].

/*
`bagof/3` is the same, but keeps the order and the repeats.

# For all

`forall(Goal, Test)` checks that Test holds for every answer of Goal.
*/

% Did everyone who landed herring land cod too?
?- forall(who_landed(Who, herring), who_landed(Who, cod)).
%@ true.

% It also serves to do something for each answer.
?- forall(landed(Who, cod, Kilos), format("~w: ~d kg~n", [Who, Kilos])).
%@ pia: 12 kg
%@ lev: 5 kg
%@ ivo: 7 kg
%@ true.

/*
For every item of a list, there is `maplist`. It calls a predicate with the
items as its last arguments.
*/

kilos_of(Who, Total) :- aggregate_all(sum(Kilos), landed(Who, _, Kilos), Total).

?- maplist(kilos_of, [ivo, lev, pia], Totals).
%@ Totals = [37, 5, 20].

/*
That is all the Prolog that the puzzles need. From here on, the question is not
only whether a program finds the answer, but how hard it has to search.

Try it: `setof(Kilos-Who, Fish^landed(Who, Fish, Kilos), Ranking).` Then leave
out `Fish^`.
*/
