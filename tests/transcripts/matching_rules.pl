% `=>` rules: what their guards may bind, and how they are asserted, inspected and removed.

shape(Term, Shape), Term = [] => Shape = empty.
shape(Term, Shape), true, f(Part) = Term, nonvar(Part) => Shape = holds(Part).
shape(_, Shape) => Shape = other.

% A unification of an argument that opens the guard is part of the head, so it matches without binding.
?- shape(Free, First), shape([], Second), shape(f(1), Third), shape(f(Inner), Fourth).
%@ First = Fourth, Fourth = other,
%@ Second = empty,
%@ Third = holds(1).

pair(X, Y, Kind), X = f(Y) => Kind = wrapped.
pair(_, _, Kind) => Kind = apart.

?- pair(f(A), A, Same), pair(f(A), B, Different).
%@ Same = wrapped,
%@ Different = apart.

% Any other unification is an ordinary goal.
late(X, Y), var(X), X = 1 => Y = bound.
both(X, Y), X = Y => true.

?- late(X, Y), both(A, 2).
%@ X = 1,
%@ Y = bound,
%@ A = 2.

?- call_time(shape([], _), time(Matched, _, _)), call_time(shape(f(1), _), time(AfterTrue, _, _)).
%@ Matched = 2,
%@ AfterTrue = 4.

?- listing(shape/2).
%@ shape(Term, Shape), Term=[] =>
%@     Shape=empty.
%@ shape(Term, Shape), true, f(Part)=Term, nonvar(Part) =>
%@     Shape=holds(Part).
%@ shape(_, Shape) =>
%@     Shape=other.
%@
%@ true.

?- clause(shape(Term, Shape), Body).
%@ Term = [],
%@ Body = (!, Shape=empty) ;
%@ Term = f(_A),
%@ Body = (true, nonvar(_A), !, Shape=holds(_A)) ;
%@ Body = (Shape=other).

?- predicate_property(shape(_, _), ssu), predicate_property(shape(_, _), number_of_clauses(Count)).
%@ Count = 3.

?- assertz((ready(1) => true)), assertz((ready(N), N > 5 => fail)), asserta((ready(0) => true)), listing(ready/1).
%@ :- dynamic ready/1.
%@
%@ ready(0) =>
%@     true.
%@ ready(1) =>
%@     true.
%@ ready(A), A>5 =>
%@     fail.
%@
%@ true.

?- ready(0), ready(1), \+ ready(6).
%@ true.

?- ready(2).
%@ error: ready/1: no rule matches ready(2)

?- assertz(ready(3)).
%@ error: assertz/1: no permission to assert procedure ready/1 (a predicate cannot have both `=>` rules and other clauses)

?- assertz(plain(1)), assertz((plain(2) => true)).
%@ error: assertz/1: no permission to assert procedure plain/1 (a predicate cannot have both `=>` rules and other clauses)

?- retract(ready(1)) ; retract((ready(_) :- _)).
%@ false.

?- retract((ready(N), Guard => Body)).
%@ Guard = (N>5),
%@ Body = fail.

?- retract((ready(0) => Body)), findall(N, clause(ready(N), _), Left).
%@ Body = true,
%@ Left = [1].

?- retractall(ready(2)), ready(1), retractall(ready(1)), ready(1).
%@ error: ready/1: no rule matches ready(1)

% With no rule left, it may become a predicate of plain clauses.
?- assertz(ready(plain)), ready(Which).
%@ Which = plain.

?- assertz((elsewhere:only(1) => true)), elsewhere:only(2).
%@ error: elsewhere:only/1: no rule matches elsewhere:only(2)

?- assertz((counted(0) => true), _Reference), erase(_Reference), \+ clause(counted(_), _).
%@ true.

?- assertz((_ => true)).
%@ error: assertz/1: arguments are not sufficiently instantiated

?- Head = f(Head), assertz((Head => true)).
%@ error: assertz/1: cannot represent this: acyclic term
