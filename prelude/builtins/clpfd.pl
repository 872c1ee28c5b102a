% The parts of CLP(FD) that are made of its other constraints.

%!  fd_optimise(+Objectives, +Options, +Variables, +Tally) is nondet.
%   Labels, with the best values of the first objective first, and among equals those of the next.
%   @private
fd_optimise(Objectives, Options, Variables, Tally) :-
    costs(Objectives, Costs),
    cheapest_first(Costs, Options, Variables, Tally).

%!  costs(+Objectives, -Costs) is semidet.
%   @private
costs([], []).
costs([Objective|Objectives], [Cost|Costs]) :-
    (   Objective = min(Expression)
    ->  Cost #= Expression
    ;   Objective = max(Expression),
        Cost #= -Expression
    ),
    costs(Objectives, Costs).

%!  cheapest_first(+Costs, +Options, +Variables, +Tally) is nondet.
%   @private
cheapest_first([], Options, Variables, Tally) :-
    fd_search(Options, Variables, Tally, []).
cheapest_first([Cost|Costs], Options, Variables, Tally) :-
    least_cost(Cost, Options, Variables, Least),
    (   Cost == Least
    ->  cheapest_first(Costs, Options, Variables, Tally)
    ;   Cost = Least,
        cheapest_first(Costs, Options, Variables, Tally)
    ;   Cost #> Least,
        cheapest_first([Cost|Costs], Options, Variables, Tally)
    ).

%!  least_cost(?Cost, +Options, +Variables, -Least) is semidet.
%   Branch and bound: each solution must cost less than the one before.
%   @private
least_cost(Cost, Options, Variables, Least) :-
    Best = Cost-none,
    (   fd_search(Options, Variables, [], Best),
        (   integer(Cost)
        ->  nb_setarg(2, Best, Cost)
        ;   Why = 'the variables to label do not decide the expression to optimise',
            throw(error(instantiation_error, context(labeling/2, Why)))
        ),
        fail
    ;   arg(2, Best, Least),
        integer(Least)
    ).

%!  zcompare(?Order, ?Left, ?Right) is semidet.
%   Like `compare/3` for integers that need not be known: Order is bound as soon as the constraints decide it, and
%   binding it constrains them.
zcompare(Order, Left, Right) :-
    (   integer(Left),
        integer(Right)
    ->  compare(Found, Left, Right),
        Order = Found
    ;   nonvar(Order)
    ->  ordered(Order, Left, Right)
    ;   [Left, Right] ins inf..sup,
        Left #< Right #<==> Less,
        Left #> Right #<==> Greater,
        Sign #= Greater - Less,
        freeze(Sign, compare(Order, Sign, 0)),
        freeze(Order, ordered(Order, Left, Right))
    ).

%!  ordered(+Order, ?Left, ?Right) is semidet.
%   @private
ordered(<, Left, Right) :- Left #< Right.
ordered(=, Left, Right) :- Left #= Right.
ordered(>, Left, Right) :- Left #> Right.

%!  disjoint2(+Rectangles) is semidet.
%   No two of the rectangles overlap. Each is a term `F(X, Width, Y, Height)`, with any name F.
disjoint2(Rectangles) :-
    must_be(list, Rectangles),
    each_apart(Rectangles).

%!  each_apart(+Rectangles) is semidet.
%   @private
each_apart([]).
each_apart([Rectangle|Others]) :-
    apart_from(Others, Rectangle),
    each_apart(Others).

%!  apart_from(+Rectangles, +Rectangle) is semidet.
%   @private
apart_from([], _).
apart_from([Other|Others], Rectangle) :-
    Rectangle =.. [_, X1, Width1, Y1, Height1],
    Other =.. [_, X2, Width2, Y2, Height2],
    X1 + Width1 #=< X2 #\/ X2 + Width2 #=< X1 #\/ Y1 + Height1 #=< Y2 #\/ Y2 + Height2 #=< Y1,
    apart_from(Others, Rectangle).

%!  automaton(+Variables, +Nodes, +Arcs) is semidet.
%   Variables are the labels along a path from a `source(Node)` to a `sink(Node)` of Nodes. An arc is
%   `arc(From, Label, To)`, with an integer as its label.
automaton(Variables, Nodes, Arcs) :-
    automaton(_, _, Variables, Nodes, Arcs, [], [], []).

%!  automaton(?Sequence, ?Template, +Variables, +Nodes, +Arcs, +Counters, +Initials, ?Finals) is semidet.
%   Like `automaton/3`, with counters that go from Initials to Finals. An arc `arc(From, Label, To, Expressions)`
%   gives their next values, in terms of the variables Counters and of Template, which stands for the item of
%   Sequence at that step.
automaton(Sequence, Template, Variables, Nodes, Arcs, Counters, Initials, Finals) :-
    must_be(list, Variables),
    must_be(list, Nodes),
    must_be(list, Arcs),
    (   var(Sequence)
    ->  Sequence = Variables
    ;   true
    ),
    findall(Node, call_free(named_node(Nodes, Arcs, Node)), Named),
    sort(Named, Names),
    rows(Arcs, 1, Names, Counters, Rows, Updates),
    node_of_kind(source, Nodes, Names, First),
    walk(Variables, Sequence, Rows, Template-Counters-Updates, First-Initials, Last-Finals),
    node_of_kind(sink, Nodes, Names, Last).

%!  named_node(+Nodes, +Arcs, -Node) is nondet.
%   @private
named_node(Nodes, _, Node) :-
    item(Marked, Nodes),
    arg(1, Marked, Node).
named_node(_, Arcs, Node) :-
    item(Arc, Arcs),
    ( arg(1, Arc, Node) ; arg(3, Arc, Node) ).

%!  node_number(+Names, +Node, +First, -Number) is semidet.
%   @private
node_number([Name|Names], Node, First, Number) :-
    (   Name == Node
    ->  Number = First
    ;   Next is First + 1,
        node_number(Names, Node, Next, Number)
    ).

%!  node_of_kind(+Kind, +Nodes, +Names, ?Number) is semidet.
%   @private
node_of_kind(Kind, Nodes, Names, Number) :-
    Marked =.. [Kind, Node],
    findall([Own], call_free(( item(Marked, Nodes), node_number(Names, Node, 1, Own) )), Numbers),
    tuples_in([[Number]], Numbers).

%!  rows(+Arcs, +Number, +Names, +Counters, -Rows, -Updates) is det.
%   A row has the numbers of an arc and of its nodes, and its label. An update has its expressions.
%   @private
rows([], _, _, _, [], []).
rows([Arc|Arcs], Number, Names, Counters, [[Number, From, Label, To]|Rows], [Expressions|Updates]) :-
    (   Arc = arc(Start, Label, End)
    ->  Expressions = Counters
    ;   Arc = arc(Start, Label, End, Expressions)
    ->  true
    ;   domain_error(automaton_arc, Arc)
    ),
    node_number(Names, Start, 1, From),
    node_number(Names, End, 1, To),
    Next is Number + 1,
    rows(Arcs, Next, Names, Counters, Rows, Updates).

%!  walk(+Labels, +Sequence, +Rows, +Counting, ?State, ?Final) is semidet.
%   A state is a node with the values of the counters.
%   @private
walk([], [], _, _, State, State).
walk([Label|Labels], [Item|Items], Rows, Counting, From-Values, Final) :-
    tuples_in([[Arc, From, Label, To]], Rows),
    (   Values == []
    ->  Next = []
    ;   copy_term_nat(Counting, Item-Values-Updates),
        transpose(Updates, Choices),
        chosen(Choices, Arc, Next)
    ),
    walk(Labels, Items, Rows, Counting, To-Next, Final).

%!  chosen(+Choices, ?Arc, -Values) is semidet.
%   @private
chosen([], _, []).
chosen([Expressions|Choices], Arc, [Value|Values]) :-
    values(Expressions, Candidates),
    element(Arc, Candidates, Value),
    chosen(Choices, Arc, Values).

%!  values(+Expressions, -Values) is semidet.
%   @private
values([], []).
values([Expression|Expressions], [Value|Values]) :-
    Value #= Expression,
    values(Expressions, Values).

%!  transpose(+Rows, ?Columns) is semidet.
%   Columns are the columns of a list of lists that have one length.
transpose(Rows, Columns) :-
    must_be(list(list), Rows),
    (   Rows = [First|_]
    ->  columns(First, Rows, Columns)
    ;   Columns = []
    ).

%!  columns(+First, +Rows, ?Columns) is semidet.
%   @private
columns([], Rows, []) :-
    \+ item([_|_], Rows).
columns([_|More], Rows, [Column|Columns]) :-
    first_column(Rows, Column, Rests),
    columns(More, Rests, Columns).

%!  first_column(+Rows, ?Column, -Rests) is semidet.
%   @private
first_column([], [], []).
first_column([[Item|Rest]|Rows], [Item|Column], [Rest|Rests]) :-
    first_column(Rows, Column, Rests).
