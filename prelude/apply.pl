% Applying a goal to the items of lists.

%!  maplist(:Goal, ?Xs) is nondet.
%   Goal is true of each item of the list.
:- meta_predicate maplist(1, ?).
maplist(_, []).
maplist(Goal, [X|Xs]) :-
    call(Goal, X),
    maplist(Goal, Xs).

%!  maplist(:Goal, ?Xs, ?Ys) is nondet.
%   Goal is true of the items at each position of the two lists.
:- meta_predicate maplist(2, ?, ?).
maplist(_, [], []).
maplist(Goal, [X|Xs], [Y|Ys]) :-
    call(Goal, X, Y),
    maplist(Goal, Xs, Ys).

%!  maplist(:Goal, ?Xs, ?Ys, ?Zs) is nondet.
%   Goal is true of the items at each position of the three lists.
:- meta_predicate maplist(3, ?, ?, ?).
maplist(_, [], [], []).
maplist(Goal, [X|Xs], [Y|Ys], [Z|Zs]) :-
    call(Goal, X, Y, Z),
    maplist(Goal, Xs, Ys, Zs).

%!  maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us) is nondet.
%   Goal is true of the items at each position of the four lists.
:- meta_predicate maplist(4, ?, ?, ?, ?).
maplist(_, [], [], [], []).
maplist(Goal, [X|Xs], [Y|Ys], [Z|Zs], [U|Us]) :-
    call(Goal, X, Y, Z, U),
    maplist(Goal, Xs, Ys, Zs, Us).

%!  maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs) is nondet.
%   Goal is true of the items at each position of the five lists.
:- meta_predicate maplist(5, ?, ?, ?, ?, ?).
maplist(_, [], [], [], [], []).
maplist(Goal, [X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs]) :-
    call(Goal, X, Y, Z, U, V),
    maplist(Goal, Xs, Ys, Zs, Us, Vs).

%!  maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs, ?Ws) is nondet.
%   Goal is true of the items at each position of the six lists.
:- meta_predicate maplist(6, ?, ?, ?, ?, ?, ?).
maplist(_, [], [], [], [], [], []).
maplist(Goal, [X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], [W|Ws]) :-
    call(Goal, X, Y, Z, U, V, W),
    maplist(Goal, Xs, Ys, Zs, Us, Vs, Ws).

%!  foldl(:Goal, ?Xs, +Start, -End) is nondet.
%   Carries a value along the list from the left: `call(Goal, X, Before, After)` takes each step.
:- meta_predicate foldl(3, ?, +, -).
foldl(_, [], End, End).
foldl(Goal, [X|Xs], Start, End) :-
    call(Goal, X, Start, Next),
    foldl(Goal, Xs, Next, End).

%!  foldl(:Goal, ?Xs, ?Ys, +Start, -End) is nondet.
%   As `foldl/4`, over two lists side by side.
:- meta_predicate foldl(4, ?, ?, +, -).
foldl(_, [], [], End, End).
foldl(Goal, [X|Xs], [Y|Ys], Start, End) :-
    call(Goal, X, Y, Start, Next),
    foldl(Goal, Xs, Ys, Next, End).

%!  foldl(:Goal, ?Xs, ?Ys, ?Zs, +Start, -End) is nondet.
%   As `foldl/4`, over three lists side by side.
:- meta_predicate foldl(5, ?, ?, ?, +, -).
foldl(_, [], [], [], End, End).
foldl(Goal, [X|Xs], [Y|Ys], [Z|Zs], Start, End) :-
    call(Goal, X, Y, Z, Start, Next),
    foldl(Goal, Xs, Ys, Zs, Next, End).

%!  foldl(:Goal, ?Xs, ?Ys, ?Zs, ?Us, +Start, -End) is nondet.
%   As `foldl/4`, over four lists side by side.
:- meta_predicate foldl(6, ?, ?, ?, ?, +, -).
foldl(_, [], [], [], [], End, End).
foldl(Goal, [X|Xs], [Y|Ys], [Z|Zs], [U|Us], Start, End) :-
    call(Goal, X, Y, Z, U, Start, Next),
    foldl(Goal, Xs, Ys, Zs, Us, Next, End).

%!  scanl(:Goal, ?Xs, +Start, -Values) is nondet.
%   As `foldl/4`, but Values lists Start and the value after each step.
:- meta_predicate scanl(3, ?, +, -).
scanl(_, [], Start, [Start]).
scanl(Goal, [X|Xs], Start, [Start|Values]) :-
    call(Goal, X, Start, Next),
    scanl(Goal, Xs, Next, Values).

%!  scanl(:Goal, ?Xs, ?Ys, +Start, -Values) is nondet.
%   As `scanl/4`, over two lists side by side.
:- meta_predicate scanl(4, ?, ?, +, -).
scanl(_, [], [], Start, [Start]).
scanl(Goal, [X|Xs], [Y|Ys], Start, [Start|Values]) :-
    call(Goal, X, Y, Start, Next),
    scanl(Goal, Xs, Ys, Next, Values).

%!  scanl(:Goal, ?Xs, ?Ys, ?Zs, +Start, -Values) is nondet.
%   As `scanl/4`, over three lists side by side.
:- meta_predicate scanl(5, ?, ?, ?, +, -).
scanl(_, [], [], [], Start, [Start]).
scanl(Goal, [X|Xs], [Y|Ys], [Z|Zs], Start, [Start|Values]) :-
    call(Goal, X, Y, Z, Start, Next),
    scanl(Goal, Xs, Ys, Zs, Next, Values).

%!  scanl(:Goal, ?Xs, ?Ys, ?Zs, ?Us, +Start, -Values) is nondet.
%   As `scanl/4`, over four lists side by side.
:- meta_predicate scanl(6, ?, ?, ?, ?, +, -).
scanl(_, [], [], [], [], Start, [Start]).
scanl(Goal, [X|Xs], [Y|Ys], [Z|Zs], [U|Us], Start, [Start|Values]) :-
    call(Goal, X, Y, Z, U, Start, Next),
    scanl(Goal, Xs, Ys, Zs, Us, Next, Values).

%!  include(:Test, +List, -Included) is det.
%   Included has the items of List that pass Test.
:- meta_predicate include(1, +, -).
include(_, [], []).
include(Test, [X|Xs], Included) :-
    (   call(Test, X)
    ->  Included = [X|More]
    ;   Included = More
    ),
    include(Test, Xs, More).

%!  exclude(:Test, +List, -Others) is det.
%   Others has the items of List that do not pass Test.
:- meta_predicate exclude(1, +, -).
exclude(_, [], []).
exclude(Test, [X|Xs], Others) :-
    (   call(Test, X)
    ->  Others = More
    ;   Others = [X|More]
    ),
    exclude(Test, Xs, More).

%!  partition(:Test, +List, -Included, -Others) is det.
%   Included has the items of List that pass Test, and Others the rest.
:- meta_predicate partition(1, +, -, -).
partition(_, [], [], []).
partition(Test, [X|Xs], Included, Others) :-
    (   call(Test, X)
    ->  Included = [X|More],
        partition(Test, Xs, More, Others)
    ;   Others = [X|More],
        partition(Test, Xs, Included, More)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%   Deals each item X of List to one of three lists, as `call(Compare, X, Order)` gives `<`, `=` or `>`.
:- meta_predicate partition(2, +, -, -, -).
partition(_, [], [], [], []).
partition(Compare, [X|Xs], Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<)
    ->  Less = [X|More],
        partition(Compare, Xs, More, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [X|More],
        partition(Compare, Xs, Less, More, Greater)
    ;   Order == (>)
    ->  Greater = [X|More],
        partition(Compare, Xs, Less, Equal, More)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%!  convlist(:Goal, +List, -Results) is det.
%   As `maplist/3`, but leaves out the items for which Goal fails.
:- meta_predicate convlist(2, +, -).
convlist(_, [], []).
convlist(Goal, [X|Xs], Results) :-
    (   call(Goal, X, Y)
    ->  Results = [Y|More]
    ;   Results = More
    ),
    convlist(Goal, Xs, More).

%!  checklist(:Goal, ?List) is nondet.
%   An older name for `maplist/2`.
:- meta_predicate checklist(1, ?).
checklist(Goal, List) :-
    maplist(Goal, List).

%!  sublist(:Test, +List, -Included) is det.
%   An older name for `include/3`.
:- meta_predicate sublist(1, +, -).
sublist(Test, List, Included) :-
    include(Test, List, Included).
