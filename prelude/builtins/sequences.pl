% Ordering and grouping the answers of a goal.

%!  order_by(+Keys, :Goal) is nondet.
%   The answers of Goal, sorted on each `asc(Term)` or `desc(Term)` of Keys in turn.
:- meta_predicate order_by(+, 0).
order_by(Keys, Goal) :-
    must_be(list, Keys),
    (   Keys == []
    ->  domain_error(non_empty_list, Keys)
    ;   key_orders(Keys, Terms, Orders)
    ),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Terms],
    findall(Row, Goal, Rows),
    sort_rows(Orders, 2, Rows, Sorted),
    item(Row, Sorted).

%!  key_orders(+Keys, -Terms, -Orders) is det.
%   @private
key_orders([], [], []).
key_orders([Key|Keys], [Term|Terms], [Order|Orders]) :-
    must_be(nonvar, Key),
    (   memberchk(Key-Order, [asc(Term)-(@=<), desc(Term)-(@>=)])
    ->  key_orders(Keys, Terms, Orders)
    ;   domain_error(order_specifier, Key)
    ).

%!  sort_rows(+Orders, +Position, +Rows, -Sorted) is det.
%   The sorts are stable, so the first key goes last.
%   @private
sort_rows([], _, Rows, Rows).
sort_rows([Order|Orders], Position, Rows, Sorted) :-
    Next is Position + 1,
    sort_rows(Orders, Next, Rows, Partly),
    sort(Position, Order, Partly, Sorted).

%!  group_by(?By, ?Template, :Goal, -Bag) is nondet.
%   Bag has a Template for each answer of Goal that has this value of By.
:- meta_predicate group_by(?, ?, 0, -).
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Witness),
    findall(Witness-Template, Goal, Pairs),
    group_by_witness(Pairs, Groups),
    item(Witness-Bag, Groups).

%!  findnsols(+Count, ?Template, :Goal, -List) is multi.
%!  findnsols(+Count, ?Template, :Goal, -List, ?Tail) is multi.
%   As `findall/3` and `findall/4` for the first Count answers of Goal, and on backtracking for the next Count.
:- meta_predicate findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).
findnsols(Count, Template, Goal, List) :-
    findnsols(Count, Template, Goal, List, []).
findnsols(Count, Template, Goal, List, Tail) :-
    copy_term(Template-Goal, OwnTemplate-OwnGoal),
    answers_in_batches(Count, OwnTemplate, OwnGoal, List, Tail).
