% Random constraints over a few variables, and what each means for known values, in plain Prolog.
:- use_module(library(clpfd)).

pick(Items, Item) :- random_member(Item, Items).
picks(Items, Count, Picked) :- length(Picked, Count), maplist(pick(Items), Picked).
small(N) :- random_between(-4, 5, N).
smalls(Count, Ns) :- length(Ns, Count), maplist(small, Ns).
operand(Vars, X) :- ( maybe(0.8) -> pick(Vars, X) ; small(X) ).
operands(Vars, Count, Xs) :- length(Xs, Count), maplist(operand(Vars), Xs).
relation(R) :- pick([#=, #=, #\=, #<, #=<, #>, #>=], R).

% A few values, and the domain that they make.
random_domain(Low, High, Values, Domain) :-
    numlist(Low, High, All),
    (   maybe(0.4)
    ->  random_between(Low, High, From), Last is min(High, From + 4), random_between(From, Last, To),
        numlist(From, To, Values)
    ;   random_between(2, 5, Count), picks(All, Count, Picked), sort(Picked, Values)
    ),
    values_domain(Values, Domain).

values_domain([First|Others], Domain) :- foldl([V, D, D\/V]>>true, Others, First, Domain).

expression(_, 0, Vars, X) :- !, operand(Vars, X).
expression(Operators, Depth, Vars, Expression) :-
    pick(Operators, Name/Arity),
    length(Arguments, Arity),
    maplist(shallower(Operators, Depth, Vars), Arguments),
    % A tower of powers would be too large.
    ( memberchk(Name, [^, <<, >>]) -> Arguments = [X, _], operand(Vars, Y), Expression =.. [Name, X, Y]
    ; Expression =.. [Name|Arguments]
    ).

shallower(Operators, Depth, Vars, Expression) :-
    Top is Depth - 1, random_between(0, Top, Less), expression(Operators, Less, Vars, Expression).

operators([(+)/2, (-)/2, (-)/1, (*)/2, (//)/2, (div)/2, (mod)/2, (rem)/2, (^)/2, abs/1, min/2, max/2,
           (/\)/2, (\/)/2, (xor)/2, (<<)/2, (>>)/2, (\)/1, msb/1, lsb/1, popcount/1]).

kind(function(Operator)) :- operators(Operators), member(Operator, Operators).
kind(reified(function(Operator))) :- operators(Operators), member(Operator, Operators).
kind(Kind) :-
    member(Kind, [linear, nested, reified(linear), reified(nested), reified(in), reified(tuples_in), formula, choice,
                  distance, in, all_different, all_distinct, sum, scalar_product, element, tuples_in, global_cardinality,
                  cost, circuit, serialized, cumulative, lex_chain, chain, zcompare, disjoint2, automaton, unify]).

% The least and the greatest value that make a kind of constraint interesting.
range(Kind, 0, 4) :- memberchk(Kind, [circuit, element, all_distinct, cumulative, automaton]), !.
range(Kind, 0, 3) :- memberchk(Kind, [global_cardinality, cost]), !.
range(reified(_), -2, 3) :- !.
range(_, -4, 5).

constraint(function(Operator), Vars, Goal) :-
    expression([Operator], 1, Vars, Left), operand(Vars, Right), relation(R), Goal =.. [R, Left, Right].
constraint(linear, Vars, Goal) :-
    length(Sides, 2), maplist(linear(Vars), Sides), relation(R), Goal =.. [R|Sides].
constraint(nested, Vars, Goal) :-
    operators(Operators), expression(Operators, 3, Vars, Left), expression(Operators, 1, Vars, Right),
    relation(R), Goal =.. [R, Left, Right].
constraint(reified(Kind), Vars, ?(Truth) #<==> Goal) :- pick([0|Vars], Truth), constraint(Kind, Vars, Goal).
constraint(formula, Vars, Goal) :- formula(2, Vars, Goal).
constraint(choice, Vars, X #= A #\/ B #= X #\/ X #= C) :- pick(Vars, X), smalls(3, [A, B, C]).
constraint(distance, Vars, Goal) :- operands(Vars, 2, [X, Y]), small(D), relation(R), Goal =.. [R, abs(X - Y), D].
constraint(in, Vars, X in Domain) :-
    operand(Vars, X), random_domain(-4, 5, _, Few), small(N), pick([Few, \ Few, Few \/ N..sup, inf..N], Domain).
constraint(all_different, Vars, all_different(Xs)) :- some(Vars, Xs).
constraint(all_distinct, Vars, all_distinct(Xs)) :- some(Vars, Xs).
constraint(sum, Vars, sum(Xs, R, Total)) :- some(Vars, Xs), relation(R), operand(Vars, Total).
constraint(scalar_product, Vars, scalar_product(Cs, Xs, R, Total)) :-
    operands(Vars, 3, Xs), smalls(3, Cs), relation(R), operand(Vars, Total).
constraint(element, Vars, element(I, Xs, X)) :- operands(Vars, 5, [I, X|Xs]).
constraint(tuples_in, Vars, tuples_in([Tuple], Rows)) :- operands(Vars, 2, Tuple), length(Rows, 25), maplist(smalls(2), Rows).
constraint(global_cardinality, Vars, global_cardinality(Xs, [1-A, 0-B, 3-_, 2-_], Options)) :-
    some(Vars, Xs), picks([0, 1, 1, 2|Vars], 2, [A, B]), pick([[], [consistency(value)]], Options).
constraint(cost, [X, Y, A, Cost], global_cardinality([X, Y], [1-A, 2-_, 3-_], [cost(Cost, [R1, R2])])) :-
    picks([0, 1, 2], 3, R1), picks([-1, 0, 1], 3, R2).
constraint(circuit, Vars, circuit(Xs)) :- random_permutation(Vars, All), pick([1, 3, 4, 4], N), length(Xs, N), append(Xs, _, All).
constraint(serialized, Vars, serialized(Xs, Ds)) :- operands(Vars, 3, Xs), picks([0, 1, 2, 3], 3, Ds).
constraint(cumulative, Vars, cumulative(Tasks, [limit(Limit)])) :-
    length(Tasks, 3), random_between(1, 3, Limit),
    maplist({Vars}/[task(S, D, _, C, t)]>>(pick(Vars, S), pick([1, 2, 2, 3|Vars], D), pick([0, 1, 1, 1, 2|Vars], C)), Tasks).
constraint(lex_chain, Vars, lex_chain(Lists)) :- length(Lists, 3), maplist(operands(Vars, 2), Lists).
constraint(chain, Vars, chain(Xs, R)) :- operands(Vars, 3, Xs), pick([#=, #<, #=<, #>, #>=], R).
constraint(zcompare, Vars, (zcompare(O, X, Y), dif(O, Not))) :- operands(Vars, 2, [X, Y]), pick([<, =, >], Not).
constraint(disjoint2, Vars, disjoint2([r(X1, W1, Y1, 2), r(X2, 3, Y2, H2)])) :-
    operands(Vars, 4, [X1, Y1, X2, Y2]), picks([1, 2, 3], 2, [W1, H2]).
constraint(automaton, Vars, automaton(Vars, [source(a), sink(b), sink(c)], Arcs)) :-
    length(Arcs, 14), maplist([arc(P, L, Q)]>>(picks([a, b, c], 2, [P, Q]), random_between(0, 4, L)), Arcs).
constraint(unify, Vars, X = Y) :- picks(Vars, 2, [X, Y]).

some(Vars, Xs) :- random_permutation(Vars, [X|Others]), ( maybe(0.7) -> Xs = [X|Others] ; small(N), Xs = [N|Others] ).

linear(Vars, Sum) :-
    operands(Vars, 2, [X, Y]), smalls(2, [A, B]), pick([X, X + A, X + Y, X - Y, A * X, A * X + B * Y, X - Y * A + B], Sum).

formula(Depth, Vars, Goal) :-
    pick([(#\)/1, (#/\)/2, (#\/)/2, (#\)/2, (#==>)/2, (#<==)/2, (#<==>)/2], Name/Arity),
    length(Parts, Arity), maplist(part(Depth, Vars), Parts), Goal =.. [Name|Parts].

part(Depth, Vars, Part) :-
    (   Depth > 0, maybe(0.3) -> Less is Depth - 1, formula(Less, Vars, Part)
    ;   maybe(0.15) -> pick([0, 1|Vars], Truth), Part = ?(Truth)
    ;   pick([linear, linear, in, function((mod)/2)], Kind), constraint(Kind, Vars, Part)
    ).

% The value of an expression. It fails where there is none.
value(N, N) :- integer(N), !.
value(Expression, Value) :-
    Expression =.. [Name|Arguments], maplist(value, Arguments, Values), Known =.. [Name|Values],
    \+ ( Known = popcount(N), N < 0 ), \+ ( memberchk(Known, [msb(N), lsb(N)]), N =< 0 ),
    catch(Value is Known, error(_, _), fail), integer(Value).

compared(#=, =:=). compared(#\=, =\=). compared(#<, <). compared(#=<, =<). compared(#>, >). compared(#>=, >=).

in_domain(X, N) :- integer(N), X =:= N.
in_domain(X, Low..High) :- ( Low == inf -> true ; X >= Low ), ( High == sup -> true ; X =< High ).
in_domain(X, A \/ B) :- ( in_domain(X, A) ; in_domain(X, B) ).
in_domain(X, \ A) :- \+ in_domain(X, A).

% The truth of a formula. It fails if something other than 0 or 1 stands for one.
truth(?(N), N) :- !, between(0, 1, N).
truth(#\ A, T) :- !, truth(A, X), T is 1 - X.
truth(Formula, T) :-
    Formula =.. [Name, A, B], memberchk(Name-Value, [(#/\)-(X /\ Y), (#\/)-(X \/ Y), (#\)-(X xor Y),
        (#==>)-((1 - X) \/ Y), (#<==)-(X \/ (1 - Y)), (#<==>)-(1 - (X xor Y))]), !,
    truth(A, X), truth(B, Y), T is Value.
truth(Goal, T) :- ( holds(Goal) -> T = 1 ; T = 0 ).

holds(Goal) :- Goal =.. [R, A, B], compared(R, Test), !, value(A, X), value(B, Y), call(Test, X, Y).
holds(Goal) :- functor(Goal, Name, _), sub_atom(Name, 0, 1, _, #), !, truth(Goal, 1).
holds(X in Domain) :- in_domain(X, Domain).
holds(X = X).
holds(all_different(Xs)) :- sort(Xs, Set), same_length(Xs, Set).
holds(all_distinct(Xs)) :- holds(all_different(Xs)).
holds(sum(Xs, R, Total)) :- sum_list(Xs, Sum), Goal =.. [R, Sum, Total], holds(Goal).
holds(scalar_product(Cs, Xs, R, Total)) :- maplist([C, X, P]>>(P is C * X), Cs, Xs, Ps), holds(sum(Ps, R, Total)).
holds(element(I, Xs, X)) :- I > 0, nth1(I, Xs, X).
holds(tuples_in(Tuples, Rows)) :- subtract(Tuples, Rows, []).
holds(global_cardinality(Xs, Pairs, Options)) :-
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)),
    forall(member(cost(Cost, Rows), Options),
           aggregate_all(sum(C), (nth1(I, Xs, X), nth1(J, Pairs, X-_), nth1(I, Rows, Row), nth1(J, Row, C)), Cost)).
holds(circuit(Xs)) :-
    foldl({Xs}/[_, To, From, To]>>holds(element(From, Xs, To)), Xs, Visited, 1, 1), holds(all_different(Visited)).
holds(serialized(Xs, Ds)) :-
    pairs_keys_values(Tasks, Xs, Ds),
    forall((append(_, [S-D|Later], Tasks), member(T-E, Later)), (S + D =< T ; T + E =< S)).
holds(cumulative(Tasks, [limit(Limit)])) :-
    forall(member(task(Now, Duration, _, Demand, _), Tasks),
           (   Duration > 0, Demand >= 0,
               aggregate_all(sum(C), (member(task(S, D, _, C, _), Tasks), S =< Now, Now < S + D), Load), Load =< Limit )).
holds(lex_chain(Lists)) :- msort(Lists, Lists).
holds(chain(Xs, R)) :- forall(nextto(X, Y, Xs), (Goal =.. [R, X, Y], holds(Goal))).
holds((zcompare(_, X, Y), dif(_, Not))) :- \+ compare(Not, X, Y).
holds(disjoint2([r(X1, W1, Y1, H1), r(X2, W2, Y2, H2)])) :-
    \+ ( X1 < X2 + W2, X2 < X1 + W1, Y1 < Y2 + H2, Y2 < Y1 + H1 ).
holds(automaton(Labels, Nodes, Arcs)) :-
    member(source(First), Nodes), foldl({Arcs}/[L, P, Q]>>member(arc(P, L, Q), Arcs), Labels, First, Last), memberchk(sink(Last), Nodes).

% A model has its variables, the values and the domain of each, and its constraints.
model(Kind, model(Vars, Values, Domains, [Goal|More])) :-
    length(Vars, 4), range(Kind, Low, High),
    length(Values, 4), maplist(random_domain(Low, High), Values, Domains),
    once(constraint(Kind, Vars, Goal)),
    ( maybe(0.4) -> pick([linear, unify, unify, all_different, distance], Other), once(constraint(Other, Vars, Next)), More = [Next] ; More = [] ).

strategy([Selection, Order, Branching]) :-
    pick([leftmost, ff, ffc, min, max], Selection), pick([up, down], Order), pick([step, enum, bisect], Branching).
