% Kinds of fault that other Prologs have had. Each goal is run compiled, asserted and through call/1.

term_expansion(case(Name, Result, Goal), [(compiled(Name, Result) :- Goal), source(Name, Result, Goal)]).

:- discontiguous compiled/2, source/3.
:- dynamic asserted/2, item/1.

% Answers are those of the compiled clause. The two other ways must give the same.
answers(Name, Answers) :-
    source(Name, Result, Goal),
    assertz((asserted(Name, Result) :- Goal)),
    findall(Result, compiled(Name, Result), Answers),
    findall(Result, asserted(Name, Result), Asserted),
    findall(Result, call(Goal), Called),
    Answers =@= Asserted,
    Answers =@= Called.

case(cut_in_condition, X-Y,
    ( member(X, [1, 2]), ( member(Y, [a, b]), ! -> true ; Y = none ) )).

?- answers(cut_in_condition, Answers).
%@ Answers = [1-a, 2-a].

case(cut_and_fail_in_condition, X,
    ( !, fail -> X = then ; X = else )).

?- answers(cut_and_fail_in_condition, Answers).
%@ Answers = [else].

case(cut_in_branch, X-Y,
    ( member(X, [1, 2]), ( X > 0 -> member(Y, [a, b]), ! ; true ) )).

?- answers(cut_in_branch, Answers).
%@ Answers = [1-a].

case(cut_in_negation, X,
    ( member(X, [1, 2]), \+ ( !, fail ) )).

?- answers(cut_in_negation, Answers).
%@ Answers = [1, 2].

case(variant_witnesses, W-Bag,
    bagof(X, A^B^member(X-W, [1-f(A, A), 2-f(B, B), 3-g]), Bag)).

?- answers(variant_witnesses, Answers).
%@ Answers = [g-[3], f(_A, _A)-[1, 2]].

case(nested_carets, Set,
    setof(X, Y^Z^member(X-Y-Z, [b-1-1, a-2-2, b-3-3]), Set)).

?- answers(nested_carets, Answers).
%@ Answers = [[a, b]].

case(unbound_in_set, Count,
    ( setof(X, member(X, [A, B, A, B]), Set), length(Set, Count) )).

?- answers(unbound_in_set, Answers).
%@ Answers = [2].

case(retracted_under_call, X,
    ( assertz(item(1)), assertz(item(2)), item(X), retractall(item(_)) )).

?- answers(retracted_under_call, Answers).
%@ Answers = [1, 2].

case(goal_bound_in_catch, X,
    catch(( Goal = member(X, [1, 2]), Goal ), _, X = raised)).

?- answers(goal_bound_in_catch, Answers).
%@ Answers = [1, 2].

case(negative_division, [A, B, C, D],
    ( member(X / Y, [-7 / 2, 7 / -2, -7 / -2]), A is X mod Y, B is X rem Y, C is X div Y, D is X // Y )).

?- answers(negative_division, Answers).
%@ Answers = [[1, -1, -4, -3], [-1, 1, -4, -3], [-1, -1, 3, 3]].

case(division_at_the_boundary, [A, B, C, D],
    ( member(E / Y, [-(2 ** 60) / -1, (-(2 ** 60) - 1) / 7, 2 ** 60 / -7, -(2 ** 63) / -1]), X is E,
      A is X mod Y, B is X rem Y, C is X div Y, D is X // Y )).

?- answers(division_at_the_boundary, Answers).
%@ Answers = [[0, 0, 1152921504606846976, 1152921504606846976], [5, -2, -164703072086692426, -164703072086692425], [-6, 1, -164703072086692426, -164703072086692425], [0, 0, 9223372036854775808, 9223372036854775808]].

case(reads_back, Text,
    ( member(T, [-(1), -1, -(-(1)), -(-1), 1 - -1, +((p, q)), -(-), (:-) - (:-), \+ (a, b), -(1) ^ 2, -(a)]),
      format(atom(Text), "~q", [T]), term_to_atom(Back, Text), Back == T )).

?- answers(reads_back, Answers).
%@ Answers = ['- 1', '-1', '- - 1', '- -1', '1- -1', '+ (p,q)', '- (-)', '(:-)-(:-)', '\\+ (a,b)', '(- 1)^2', '-a'].

case(integer_as_float, Text,
    format(atom(Text), "~3f", [7])).

?- answers(integer_as_float, Answers).
%@ Answers = ['7.000'].
