% Directed graphs as lists of `Vertex-Neighbours`, in which the vertices and each Neighbours are ordered sets.

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%   Graph has the `From-To` Edges, their ends, and any further Vertices.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Starts, Ends),
    append([Vertices, Starts, Ends], All),
    sort(All, Distinct),
    attach(Distinct, Sorted, Graph).

%!  attach(+Vertices, +Edges, -Graph) is det.
%   @private
attach([], _, []).
attach([Vertex|Vertices], Edges, [Vertex-Neighbours|Graph]) :-
    leading_ends(Edges, Vertex, Neighbours, Rest),
    attach(Vertices, Rest, Graph).

%!  leading_ends(+Edges, +Vertex, -Ends, -Rest) is det.
%   @private
leading_ends([From-To|Edges], Vertex, Ends, Rest) :-
    From == Vertex,
    !,
    Ends = [To|More],
    leading_ends(Edges, Vertex, More, Rest).
leading_ends(Rest, _, [], Rest).

%!  vertices(+Graph, -Vertices) is det.
%   Vertices are those of Graph.
vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

%!  edges(+Graph, -Edges) is det.
%   Edges has `From-To` for each edge of Graph.
edges([], []).
edges([Vertex-Neighbours|Graph], Edges) :-
    edges_from(Neighbours, Vertex, Edges, More),
    edges(Graph, More).

%!  edges_from(+Neighbours, +Vertex, -Edges, ?Tail) is det.
%   @private
edges_from([], _, Tail, Tail).
edges_from([To|Neighbours], From, [From-To|Edges], Tail) :-
    edges_from(Neighbours, From, Edges, Tail).

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%   Neighbours are the ends of the edges that start at Vertex.
neighbours(Vertex, [Own-Found|_], Neighbours) :-
    Own == Vertex,
    !,
    Neighbours = Found.
neighbours(Vertex, [_|Graph], Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).
neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  ugraph_union(+Graph, +Other, -Union) is det.
%   Union has the vertices and the edges of both graphs.
ugraph_union([], Graph, Graph).
ugraph_union([Entry|Graph], [], [Entry|Graph]).
ugraph_union([X-Xs|Graph], [Y-Ys|Other], [Entry|Union]) :-
    (   X @< Y
    ->  Entry = X-Xs,
        ugraph_union(Graph, [Y-Ys|Other], Union)
    ;   X @> Y
    ->  Entry = Y-Ys,
        ugraph_union([X-Xs|Graph], Other, Union)
    ;   Entry = X-Both,
        ord_union(Xs, Ys, Both),
        ugraph_union(Graph, Other, Union)
    ).

%!  add_vertices(+Graph, +Vertices, -NewGraph) is det.
%   NewGraph is Graph with these Vertices too.
add_vertices(Graph, Vertices, NewGraph) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph, Added, NewGraph).

%!  add_edges(+Graph, +Edges, -NewGraph) is det.
%   NewGraph is Graph with these Edges too, and their ends.
add_edges(Graph, Edges, NewGraph) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph, Added, NewGraph).

%!  del_edges(+Graph, +Edges, -NewGraph) is det.
%   NewGraph is Graph without these Edges. Its vertices stay.
del_edges(Graph, Edges, NewGraph) :-
    sort(Edges, Unwanted),
    edges(Graph, All),
    ord_subtract(All, Unwanted, Kept),
    vertices(Graph, Vertices),
    attach(Vertices, Kept, NewGraph).

%!  del_vertices(+Graph, +Vertices, -NewGraph) is det.
%   NewGraph is Graph without these Vertices and the edges at them.
del_vertices(Graph, Vertices, NewGraph) :-
    sort(Vertices, Unwanted),
    convlist(entry_without(Unwanted), Graph, NewGraph).

%!  entry_without(+Unwanted, +Entry, -NewEntry) is semidet.
%   @private
entry_without(Unwanted, Vertex-Neighbours, Vertex-Kept) :-
    \+ ord_memberchk(Vertex, Unwanted),
    ord_subtract(Neighbours, Unwanted, Kept).

%!  transpose_ugraph(+Graph, -Transposed) is det.
%   Transposed is Graph with every edge turned round.
transpose_ugraph(Graph, Transposed) :-
    edges(Graph, Edges),
    transpose_pairs(Edges, Turned),
    vertices(Graph, Vertices),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%!  complement(+Graph, -Complement) is det.
%   Complement has an edge between two different vertices wherever Graph has none.
complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(complement_entry(Vertices), Graph, Complement).

%!  complement_entry(+Vertices, +Entry, -NewEntry) is det.
%   @private
complement_entry(Vertices, Vertex-Neighbours, Vertex-Others) :-
    ord_add_element(Neighbours, Vertex, Excluded),
    ord_subtract(Vertices, Excluded, Others).

%!  compose(+First, +Second, -Composed) is det.
%   Composed has an edge for each edge of First that is followed by one of Second.
compose(First, Second, Composed) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Wider),
    maplist(step_through(Second), Wider, Composed).

%!  step_through(+Graph, +Entry, -NewEntry) is det.
%   @private
step_through(Graph, Vertex-Middles, Vertex-Ends) :-
    convlist(neighbours_in(Graph), Middles, Sets),
    ord_union(Sets, Ends).

%!  neighbours_in(+Graph, +Vertex, -Neighbours) is semidet.
%   @private
neighbours_in(Graph, Vertex, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%   Vertices are those that a path from Vertex leads to, itself included.
reachable(Vertex, Graph, Vertices) :-
    explore([Vertex], Graph, [Vertex], Vertices).

%!  explore(+Open, +Graph, +Seen, -Reached) is semidet.
%   @private
explore([], _, Reached, Reached).
explore([Vertex|Open], Graph, Seen, Reached) :-
    neighbours(Vertex, Graph, Neighbours),
    ord_union(Seen, Neighbours, NowSeen, New),
    append(New, Open, NowOpen),
    explore(NowOpen, Graph, NowSeen, Reached).

%!  transitive_closure(+Graph, -Closure) is det.
%   Closure has an edge wherever Graph has a path.
transitive_closure(Graph, Closure) :-
    vertices(Graph, Vertices),
    foldl(allow_paths_through, Vertices, Graph, Closure).

%!  allow_paths_through(+Middle, +Graph, -NewGraph) is det.
%   @private
allow_paths_through(Middle, Graph, NewGraph) :-
    neighbours(Middle, Graph, Beyond),
    maplist(extend_through(Middle, Beyond), Graph, NewGraph).

%!  extend_through(+Middle, +Beyond, +Entry, -NewEntry) is det.
%   @private
extend_through(Middle, Beyond, Vertex-Neighbours, Vertex-Extended) :-
    (   ord_memberchk(Middle, Neighbours)
    ->  ord_union(Neighbours, Beyond, Extended)
    ;   Extended = Neighbours
    ).

%!  top_sort(+Graph, -Sorted) is semidet.
%!  top_sort(+Graph, -Sorted, ?Tail) is semidet.
%   Sorted lists the vertices so that every edge leads forwards. It fails if Graph has a cycle.
top_sort(Graph, Sorted) :-
    transpose_ugraph(Graph, Transposed),
    convlist(source, Transposed, Sources),
    ord_list_to_assoc(Transposed, Incoming),
    ord_list_to_assoc(Graph, Outgoing),
    peel(Sources, Outgoing, Incoming, Found),
    same_length(Graph, Found),
    Sorted = Found.
top_sort(Graph, Sorted, Tail) :-
    top_sort(Graph, Found),
    append(Found, Tail, Sorted).

%!  source(+Entry, -Vertex) is semidet.
%   @private
source(Vertex-[], Vertex).

%!  peel(+Ready, +Outgoing, +Incoming, -Sorted) is det.
%   Incoming maps each vertex to a list with an item for each edge to it that has not been passed.
%   @private
peel([], _, _, []).
peel([Vertex|Ready], Outgoing, Incoming, [Vertex|Sorted]) :-
    get_assoc(Vertex, Outgoing, Neighbours),
    foldl(pass_edge, Neighbours, Ready-Incoming, NowReady-Fewer),
    peel(NowReady, Outgoing, Fewer, Sorted).

%!  pass_edge(+To, +Before, -After) is det.
%   @private
pass_edge(To, Ready-Incoming, NowReady-Fewer) :-
    get_assoc(To, Incoming, [_|Others], Fewer, Others),
    (   Others == []
    ->  NowReady = [To|Ready]
    ;   NowReady = Ready
    ).
