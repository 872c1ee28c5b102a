% order: 3
% exercises: downstream, last, twice
/*
# Recursion and lists

A ferry runs one way along the islands.

    quay --> reef --> cove --> light
               |
               +----> stack
*/

ferry(quay, reef).
ferry(reef, cove).
ferry(reef, stack).
ferry(cove, light).

/*
Where can you get to, in any number of crossings? Either one crossing takes you
there, or one crossing takes you to a place from which you can get there. The
second rule uses the predicate that it defines. That is recursion.
*/

reaches(From, To) :-
    ferry(From, To).
reaches(From, To) :-
    ferry(From, Stop),
    reaches(Stop, To).

?- reaches(reef, Where).
%@ Where = cove ;
%@ Where = stack ;
%@ Where = light.

/*
A recursion needs a base case, a clause that ends it. And each recursive call
must be closer to that end: here, one crossing further on.

So the order of goals matters. This rule says something just as true:

    reaches(From, To) :- reaches(From, Stop), ferry(Stop, To).

But it calls itself before it has done anything, and so does that call, until
memory runs out. This is called left recursion. Make progress first.

# Lists

A list is written `[quay, reef, cove]`. It is either empty, `[]`, or it has a
first item and a rest, `[First|Rest]`, where the rest is a list again.
Unification takes it apart.
*/

?- [First|Rest] = [quay, reef, cove].
%@ First = quay,
%@ Rest = [reef, cove].

?- [First|Rest] = [quay].
%@ First = quay,
%@ Rest = [].

?- [First|Rest] = [].
%@ false.

/*
# Walking down a list

An item is on a list if it is the first, or if it is on the rest. The rest is
shorter, so the recursion ends.
*/

on(Item, [Item|_]).
on(Item, [_|Rest]) :-
    on(Item, Rest).

?- on(reef, [quay, reef, cove]).
%@ true.

% What can test can also generate.
?- on(Place, [quay, reef, cove]).
%@ Place = quay ;
%@ Place = reef ;
%@ Place = cove.

/*
# Building a list

A predicate returns nothing. For a result, add an argument, and build it in the
head. This route starts with From, and goes on as the route from the next stop.
*/

route(Place, Place, [Place]).
route(From, To, [From|Onward]) :-
    ferry(From, Stop),
    route(Stop, To, Onward).

?- route(quay, light, Route).
%@ Route = [quay, reef, cove, light].

/*
Most predicates on lists have one clause for `[]` and one for `[First|Rest]`.
This one joins two lists. To write such a clause, trust the recursive call to
be right about the rest, and ask only what to do with the first item.
*/

joined([], Back, Back).
joined([First|Rest], Back, [First|Whole]) :-
    joined(Rest, Back, Whole).

?- joined([quay, reef], [cove], Whole).
%@ Whole = [quay, reef, cove].

% Asked the other way round, it splits.
?- joined(Front, Back, [quay, reef]).
%@ Front = [],
%@ Back = [quay, reef] ;
%@ Front = [quay],
%@ Back = [reef] ;
%@ Front = [quay, reef],
%@ Back = [].

/*
The library has both: `on/2` is `member/2`, and `joined/3` is `append/3`. The
query `help(append).` describes a predicate, and `listing(member).` shows its
clauses.

Try it: `route(From, To, [_, _, _]).` finds every trip of two crossings. And
`tree(reaches(reef, Where)).` draws the whole search, dead ends included.
*/
