% Backtracking undoes b_setval/2, and never nb_setval/2.

?- nb_setval(k, 0), ( b_setval(k, 1), nb_setval(k, 2), fail ; nb_getval(k, Value) ).
%@ Value = 2.
?- nb_setval(k, 0), ( nb_setval(k, 2), b_setval(k, 1), fail ; nb_getval(k, Value) ).
%@ Value = 2.
?- nb_setval(k, 0), ( b_setval(k, 1), nb_linkval(k, f(2)), b_setval(k, 3), fail ; nb_getval(k, Value) ).
%@ Value = f(2).
?- nb_setval(k, 0), ( b_setval(k, 1), nb_delete(k), fail ; nb_current(k, Value) ).
%@ false.
?- ( b_setval(new, 1), nb_setval(new, 2), fail ; nb_getval(new, Value) ).
%@ Value = 2.
