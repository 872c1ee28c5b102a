% order: 57
% exercises: mixture
/*
# Equations that run in all directions

`X is 2 * Y` works one way only. CLP(FD) works both ways, but only on
integers. Money, time and voltage need fractions, and for those there is
`library(clpr)`. Its constraints are written in braces.
*/

:- use_module(library(clpr)).

temperature(Celsius, Fahrenheit) :- {Fahrenheit = 32 + 1.8 * Celsius}.

?- temperature(100, Fahrenheit).
%@ Fahrenheit = 212.0.

?- temperature(Celsius, 98.6).
%@ Celsius = 37.0.

% With nothing known, the answer is the relation itself.
?- temperature(Celsius, Fahrenheit).
%@ {Fahrenheit=32.0+1.8*Celsius}.

% Where do the two scales agree? That is two equations in two unknowns.
?- temperature(Degrees, Degrees).
%@ Degrees = -40.0.

/*
# A loan

Each month the debt grows by its interest, and shrinks by the payment. After
so many months, some of it is left. The program says just that, and nothing
about which numbers are known.
*/

loan(Debt, Months, _, _, Left) :-
    {Months = 0, Left = Debt}.
loan(Debt, Months, Rate, Payment, Left) :-
    {Months >= 1, Later = Months - 1},
    {Next = Debt * (1 + Rate) - Payment},
    loan(Next, Later, Rate, Payment, Left).

% Forwards: borrow 1,000 at 1% a month, and pay 300 three times.
?- loan(1000, 3, 0.01, 300, Left).
%@ Left = 121.271.

% What payment clears 120,000 in thirty years?
?- once(loan(120000, 360, 0.005, _Payment, 0)), format("~2f~n", [_Payment]).
%@ 719.46
%@ true.

% How much can be borrowed for 900 a month?
?- once(loan(_Debt, 360, 0.005, 900, 0)), format("~2f~n", [_Debt]).
%@ 150112.45
%@ true.

% How long does it take at 1,000 a month? Stop when nothing is left to pay.
?- {Left =< 0}, once(loan(120000, Months, 0.005, 1000, Left)).
%@ Left = -283.58208856908254,
%@ Months = 184.0.

% With two unknowns, the answer is a formula. The debts of the months between
% are not in it: an answer is projected onto the variables of the query.
?- once(loan(Debt, 2, 0.1, Payment, Left)).
%@ {Left=1.21*Debt-2.1*Payment}.

/*
The rate is harder, because an unknown debt times an unknown rate is not
linear. Such a constraint waits until one of its factors is known. Until then
the answer only says "if these can hold".
*/

?- once(loan(1000, 2, Rate, 600, 0)).
%@ {_A=400.0+1000.0*Rate},
%@ {600.0-_A*Rate-_A=0.0}.

% So try some rates, and let the constraints test them.
?- member(Rate, [0.05, 0.1, 0.15]), once(loan(2100, 2, Rate, 1210, 0)).
%@ Rate = 0.1.

/*
# A schedule

Dinner has four tasks, and each variable is the minute at which one starts.
The sauce needs chopped onions, and the pasta needs boiling water.
*/

dinner([Chop, Sauce, Boil, Pasta], Served) :-
    {Chop >= 0, Boil >= 0},
    {Sauce >= Chop + 5, Pasta >= Boil + 7.5},
    {Served >= Sauce + 20, Served >= Pasta + 10}.

% Inequalities leave many solutions. This is all that they say about Served.
?- dinner(_, Served).
%@ {Served>=25.0}.

% minimize/1 takes the least. That fixes the tasks on the critical path, and
% the others keep some slack.
?- dinner([Chop, Sauce, Boil, Pasta], Served), minimize(Served).
%@ Chop = 0.0,
%@ Sauce = 5.0,
%@ Served = 25.0,
%@ {Boil>=0.0, Pasta=<15.0, Boil-Pasta=< -7.5}.

% entailed/1 asks whether something holds in every solution. To eat within
% half an hour, must the chopping start in the first five minutes?
?- \+ \+ ( dinner([_Chop|_], 30), entailed(_Chop =< 5) ).
%@ true.

/*
# One ring

Now the stove has only one ring. Two tasks that need it must come one after
the other, in either order. That is a disjunction, and Prolog tries each side
in turn. For each order, `inf/2` gives the best time without fixing anything.
*/

apart(A-LengthA, B-LengthB) :-
    {A + LengthA =< B ; B + LengthB =< A}.

one_ring([Chop, Sauce, Boil, Pasta], Served) :-
    dinner([Chop, Sauce, Boil, Pasta], Served),
    apart(Sauce-20, Boil-7.5),
    apart(Sauce-20, Pasta-10).

earliest(Minutes) :- one_ring(_, Served), inf(Served, Minutes).

?- findall(Minutes, earliest(Minutes), Each).
%@ Each = [42.5, 37.5, 37.5].

quickest(Starts, Served) :-
    aggregate_all(min(Minutes), earliest(Minutes), Served),
    one_ring(Starts, Served).

% Two orders are best. In both, the water boils while the onions are chopped.
?- quickest([Chop, Sauce, Boil, Pasta], Served).
%@ Sauce = 7.5,
%@ Boil = 0.0,
%@ Pasta = 27.5,
%@ Served = 37.5,
%@ {Chop>=0.0, Chop=<2.5} ;
%@ Sauce = 17.5,
%@ Boil = 0.0,
%@ Pasta = 7.5,
%@ Served = 37.5,
%@ {Chop>=0.0, Chop=<12.5}.

/*
# Exact answers

`library(clpq)` is the same solver with fractions in place of floats, so
nothing is ever rounded. `1r3` is one third.
*/

?- clpq:{X + Y = 1, X - Y = 1/3}.
%@ X = 2r3,
%@ Y = 1r3.

/*
The solver is the simplex method, written in Rust. A constraint is one
inference, and `time/1` reports its pivots as propagations.

Try it: give the sauce 12.5 minutes, and see which tasks are critical then.
*/
