% library(record).

:- use_module(library(record)).
:- record point(x:integer=0, y=1, tags:list(atom)=[]).
:- record segment(from:point, width:nonneg=1), label(text).
:- record nothing.

?- default_point(P), point_x(P, X), point_tags(P, Tags).
%@ P = point(0, 1, []),
%@ X = 0,
%@ Tags = [].
?- make_point([y(2), y(4), x(3)], P).
%@ P = point(3, 4, []).
?- make_point([w(a), x(2)], P, Others).
%@ P = point(2, 1, []),
%@ Others = [w(a)].
?- make_point([w(a)], P).
%@ false.
?- make_point([x(a)], P).
%@ error: type error: expected an integer, found `a`
?- make_point(_, P).
%@ error: arguments are not sufficiently instantiated
?- set_y_of_point(5, point(1, 2, []), P).
%@ P = point(1, 5, []).
?- set_tags_of_point([1], point(1, 2, []), P).
%@ error: type error: expected an atom, found `1`
?- set_point_field(x(7), point(1, 2, []), P).
%@ P = point(7, 2, []).
?- set_point_fields([y(3), other, x(4)], point(1, 2, []), P, Others).
%@ P = point(4, 3, []),
%@ Others = [other].
?- P = point(1, 2, []), ( set_x_of_point(5, P), fail ; true ).
%@ P = point(1, 2, []).
?- P = point(1, 2, []), ( nb_set_x_of_point(5, P), fail ; true ).
%@ P = point(5, 2, []).
?- P = point(1, 2, []), set_x_of_point(5, P).
%@ P = point(5, 2, []).
?- point_data(Field, point(1, 2, []), Value).
%@ Field = x,
%@ Value = 1 ;
%@ Field = y,
%@ Value = 2 ;
%@ Field = tags,
%@ Value = [].
?- is_point(point(1, _, [a])), \+ is_point(_), \+ is_point(point(a, 1, [])), \+ is_point(point(_, _, _)).
%@ true.
?- make_segment([from(point(1, 2, []))], S), is_segment(S).
%@ S = segment(point(1, 2, []), 1).
?- make_segment([from(here)], S).
%@ error: type error: expected a record user:point, found `here`
?- default_label(L).
%@ L = label(_).
?- make_nothing([], N), is_nothing(N), \+ nothing_data(_, N, _).
%@ N = nothing.
?- current_record(Name, Record).
%@ Name = point,
%@ Record = point(x:integer=0, y=1, tags:list(atom)=[]) ;
%@ Name = segment,
%@ Record = segment(from:point, width:nonneg=1) ;
%@ Name = label,
%@ Record = label(text) ;
%@ Name = Record, Record = nothing.
?- forall(current_record_predicate(label, _Indicator), current_predicate(_Indicator)),
   aggregate_all(count, current_record_predicate(label, _), Count).
%@ Count = 12.
?- record(late(1)).
%@ error: type error: expected an atom, found `1`
