% Rational numbers.

% They are read in lowest terms, and one that is whole is an integer.

?- X = [1r3, 2r4, -6r4, 4r2, 0r5, 1_000r3_001, 123456789012345678901234567890r11].
%@ X = [1r3, 1r2, -3r2, 2, 0, 1000r3001, 123456789012345678901234567890r11].
?- writeq([-(1r3), - -1r3, 1 - -1r3, 1r3^2, (-1r3)^2, a = -1r3, 1r3 rdiv 2]), nl.
%@ [- 1r3,- -1r3,1- -1r3,1r3^2,-1r3^2,a= -1r3,1r3 rdiv 2]
%@ true.
?- atom_number('-2r6', X), number_codes(Y, " 3r9"), atom_length(1r30, N), term_to_atom(f(1r3), A).
%@ X = -1r3,
%@ Y = 1r3,
%@ N = 4,
%@ A = 'f(1r3)'.
?- \+ atom_number('1r0', _), \+ atom_number('1r', _), \+ atom_number('1r-3', _), \+ atom_number('0x1r3', _).
%@ true.
?- term_to_atom(_, '1r0').
%@ error: term_to_atom/2: syntax error: illegal number (this is not a number)
?- phrase(csv(Rows), `2r4,4r2,12`).
%@ Rows = [row('2r4', '4r2', 12)].

% Types.

?- number(1r3), atomic(1r3), rational(1r3), rational(3), \+ integer(1r3), \+ float(1r3), \+ rational(0.5).
%@ true.
?- rational(-2r6, N, D), rational(7, 7, 1), \+ rational(0.5, _, _), \+ rational(_, 1, 2).
%@ N = -1,
%@ D = 3.
?- must_be(rational, 1r3), must_be(between(0.0, 1.0), 1r3), must_be(integer, 1r3).
%@ error: type error: expected an integer, found `1r3`
?- succ(1r2, _).
%@ error: succ/2: type error: expected an integer, found `1r2`
?- length(_, 1r2).
%@ error: length/2: type error: expected an integer, found `1r2`
?- op(1r2, xfx, foo).
%@ error: op/3: type error: expected an integer, found `1r2`
?- X #= 1r2.
%@ error: (#=)/2: domain error: expected a clpfd expression, found `1r2` (constraints are over integers)

kind(X, integer) :- integer(X).
kind(X, float) :- float(X).
kind(X, rational) :- rational(X).
kind(X, number) :- number(X).
kind(X, atomic) :- atomic(X).
kind(X, string) :- string(X).

?- member(X, [1r3, 100000000000000000000, 0.5, "text"]), findall(_K, kind(X, _K), Kinds).
%@ X = 1r3,
%@ Kinds = [rational, number, atomic] ;
%@ X = 100000000000000000000,
%@ Kinds = [integer, rational, number, atomic] ;
%@ X = 0.5,
%@ Kinds = [float, number, atomic] ;
%@ X = "text",
%@ Kinds = [atomic, string].

% Arithmetic is exact until a float takes part.

?- A is 1 rdiv 3 + 1r6, B is 1r3 - 1, C is 2r3 * 3r2, D is 2 / 1r3, E is 1r2 / 2, F is 1r2 + 0.25.
%@ A = 1r2,
%@ B = -2r3,
%@ C = 1,
%@ D = 6,
%@ E = 1r4,
%@ F = 0.75.
?- A is 2r3 ** 2, B is 2r3 ^ -3, C is 8r27 ** 2r3, D is -8 ** 1r3, E is 4 ** -1r2, F is 2 ** 1r2, G is -8.0 ** 1r3.
%@ A = C, C = 4r9,
%@ B = 27r8,
%@ D = -2,
%@ E = 1r2,
%@ F = 1.4142135623730951,
%@ G = -2.0.
?- findall(_Y, (member(_F, [truncate, floor, ceiling, round, float_integer_part, float_fractional_part, sign, abs, -,
                             numerator, denominator, float]), _E =.. [_F, -7r2], _Y is _E), Values).
%@ Values = [-3, -4, -3, -4, -3, -1r2, -1, 7r2, 7r2, -7, 2, -3.5].
?- A is rational(0.1), B is rationalize(0.1), C is rationalize(-0.333), D is rationalize(pi), E is rational(2.0).
%@ A = 3602879701896397r36028797018963968,
%@ B = 1r10,
%@ C = -333r1000,
%@ D = 245850922r78256779,
%@ E = 2.
?- A is max(1r3, 1r4), B is min(1r2, 0.5), C is max(1r2, 0), D is copysign(2, -1 rdiv 10^400).
%@ A = 1r3,
%@ B = 0.5,
%@ C = 1r2,
%@ D = -2.
?- X is round(log10(3 rdiv 10^400)), Y is float(1 rdiv 10^320), Z is float((10^400 + 1) rdiv 10^399).
%@ X = -400,
%@ Y = 1.0e-320,
%@ Z = 10.0.
?- sum_list([1r2, 1r3], S), max_list([1r2, 2r3], M), aggregate_all(sum(1 rdiv _N), between(1, 10, _N), H).
%@ S = 5r6,
%@ M = 2r3,
%@ H = 7381r2520.
?- forall(member(_E, [1 rdiv 0, 1r2 / 0, 0 ** -1r2, 1.0 rdiv 2, numerator(0.5), 1r2 mod 2, 1r2 >> 1, -8 ** 1r2,
                      rational(inf), rationalize(nan), float(10^400 rdiv 3), 2r3 ^ (10^7), 1r3 ^ (2^70),
                      1r3 ^ 3000000 * 1r3 ^ 3000000]),
          catch(_ is _E, error(_Error, _), (writeq(_E: _Error), nl))).
%@ 1 rdiv 0:evaluation_error(zero_divisor)
%@ 1r2/0:evaluation_error(zero_divisor)
%@ 0** -1r2:evaluation_error(zero_divisor)
%@ 1.0 rdiv 2:type_error(rational,1.0)
%@ numerator(0.5):type_error(rational,0.5)
%@ 1r2 mod 2:type_error(integer,1r2)
%@ 1r2>>1:type_error(integer,1r2)
%@ -8**1r2:evaluation_error(undefined)
%@ rational(inf):evaluation_error(rational_overflow)
%@ rationalize(nan):evaluation_error(undefined)
%@ float(10^400 rdiv 3):evaluation_error(float_overflow)
%@ 2r3^10^7:resource_error(memory)
%@ 1r3^2^70:resource_error(memory)
%@ 1r3^3000000*1r3^3000000:resource_error(memory)
%@ true.

% Comparison is exact, except that beside a float a number counts as the float nearest to it. cmpr/2 is always exact.

?- 1r3 < 1r3 + 1 rdiv 10^40, 10^30 < 10^30 + 1r2, 1r3 =:= 1 / 3.0, 10^400 rdiv 3 < inf, 1r3 =\= nan.
%@ true.
?- A is cmpr(1r3, 1 / 3.0), B is cmpr(0.1, 1r10), C is cmpr(0.5, 1r2), D is cmpr(10^400, inf).
%@ A = B, B = 1,
%@ C = 0,
%@ D = -1.
?- msort([1, 1r2, 0.5, a, 1r3, -1r3, 0, "s", 0.4, 2r4, 100000000000000000000], Sorted), sort(Sorted, Set).
%@ Sorted = [-1r3, 0, 1r3, 0.4, 0.5, 1r2, 1r2, 1, 100000000000000000000, "s", a],
%@ Set = [-1r3, 0, 1r3, 0.4, 0.5, 1r2, 1, 100000000000000000000, "s", a].
?- 1r2 == 2r4, 1r2 \= 0.5, 1r2 \= -1r2, term_hash(f(1r2), _H), _X is 3 rdiv 6, term_hash(f(_X), _H).
%@ true.

% In clauses, tables and copies.

share(1r2, half).
share(1r3, third).
share(-1r3, debt).
share(0.5, float).
share(of(1r2), part).

?- _X is 1 - 2r3, share(_X, A), share(of(2r4), B), \+ share(1r4, _), share(C, debt).
%@ A = third,
%@ B = part,
%@ C = -1r3.
?- forall(between(1, 300, _N), (_X is 1 rdiv _N, assertz(inverse(_X, _N)))), inverse(1r77, N), retract(inverse(1r2, M)).
%@ N = 77,
%@ M = 2.

:- table harmonic/2, cheapest(_, min), nearer/1.

harmonic(1, 1).
harmonic(N, Sum) :- N > 1, M is N - 1, harmonic(M, Rest), Sum is Rest + 1 rdiv N.

cheapest(fare, Price) :- member(Price, [2r3, 3r5, 5r7]).

nearer(1r2).
nearer(Y) :- nearer(X), Y is max(X / 2, 1r16).

?- harmonic(50, Sum), cheapest(fare, Price), setof(_X, nearer(_X), All).
%@ Sum = 13943237577224054960759r3099044504245996706400,
%@ Price = 3r5,
%@ All = [1r16, 1r8, 1r4, 1r2].
?- nb_setval(ratio, f(-22r7)), garbage_collect, nb_getval(ratio, X), catch(throw(X), Y, true).
%@ X = Y, Y = f(-22r7).

% format/2 gives exact digits, and rounds a half away from zero.

?- format("~2f ~0f ~0f ~f ~25f ~3f~n", [2r3, 1r2, -5r2, 1r3, -1r7, 1999999r2000]).
%@ 0.67 1 -3 0.333333 -0.1428571428571428571428571 1000.000
%@ true.
?- format("~e ~25e ~0e ~2e ~2e ~g ~a~n", [1r3, -200r3, 19r2, 9999r10000, 1 rdiv 10^400, 1r3, 1r3]).
%@ 3.333333e-01 -6.6666666666666666666666667e+01 1e+01 1.00e+00 1.00e-400 0.333333 1r3
%@ true.
?- format("~g ~g ~3g ~20g ~20g~n", [1r100000, 1000001r2, 9999r10, 2r5, -2r3]).
%@ 1e-05 500001 1e+03 0.4 -0.66666666666666666667
%@ true.
?- format("~d", [1r3]).
%@ error: format/2: format error: ~d cannot write `1r3`
?- catch(format("~100000000f", [1r3]), error(Error, _), true).
%@ Error = resource_error(memory).

% With prefer_rationals, integers divide exactly, also in code that is already compiled.

mean(A, B, Mean) :- Mean is (A + B) / 2.
constant(X, Y) :- X is 1 / 3, Y is 2 ^ -2.

?- forall(between(1, 2000, _N), (mean(_N, 0.5, _), mean(_N, 2, _))), mean(1, 2, M), constant(X, Y).
%@ M = 1.5,
%@ X = 0.3333333333333333,
%@ Y = 0.25.
?- set_prolog_flag(prefer_rationals, true), mean(1, 2, M), mean(1, 3, N), mean(1, 2.0, F), constant(X, Y).
%@ M = 3r2,
%@ N = 2,
%@ F = 1.5,
%@ X = 1r3,
%@ Y = 1r4.
?- X is 2 ** -1, Y is 10^30 / 10^31, catch(_ is 1 / 0, error(Error, _), true).
%@ X = 1r2,
%@ Y = 1r10,
%@ Error = evaluation_error(zero_divisor).
?- set_prolog_flag(prefer_rationals, false), mean(1, 2, M).
%@ M = 1.5.

% The standard has no such numerals.

?- set_prolog_flag(iso, true), \+ atom_number('1r3', _), X is rdiv(1, 3) + 1, set_prolog_flag(iso, false).
%@ X = 4r3.
