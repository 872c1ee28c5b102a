% Clause references, records, counters, and asking about predicates.

:- dynamic fact/1.
rule(X) :- fact(X).
rule(_, _).

?- assertz(fact(1), _R), assertz(fact(2)), clause(Head, Body, _R), erase(_R), findall(X, fact(X), Xs).
%@ Head = fact(1),
%@ Body = true,
%@ Xs = [2].
?- clause(fact(2), true, _R), erase(_R), assertz(fact(3)), \+ erase(_R), fact(X).
%@ X = 3.
?- clause(rule(_), _, _R), catch(erase(_R), error(E, _), true).
%@ E = permission_error(modify, static_procedure, rule/1).
?- catch(erase(nothing), error(E, _), true).
%@ E = type_error(db_reference, nothing).

?- recordz(key, 1), recorda(key, f(_)), recordz(other, 2), recorded(key, X).
%@ X = f(_) ;
%@ X = 1.
?- recorded(Key, 2, _R), erase(_R), \+ recorded(Key, _).
%@ Key = other.
?- flag(total, Old, Old + 5), flag(total, Now, Now).
%@ Old = 0,
%@ Now = 5.
?- gensym(a, A), gensym(a, B), reset_gensym, gensym(a, C).
%@ A = C, C = a1,
%@ B = a2.

?- current_predicate(rule/Arity).
%@ Arity = 1 ;
%@ Arity = 2.
?- current_predicate(append/3).
%@ false.
?- catch(current_predicate(rule), error(E, _), true).
%@ E = type_error(predicate_indicator, rule).
?- predicate_property(fact(_), dynamic), predicate_property(rule(_), number_of_clauses(N)).
%@ N = 1.
?- predicate_property(maplist(_, _), meta_predicate(Modes)), predicate_property(atom(_), built_in).
%@ Modes = maplist(1, ?).
?- catch(assertion(1 > 2), error(E, _), true).
%@ E = assertion_error(fail, user:(1>2)).
