% Integers beside floats, and very large ones.

% An integer is compared with a float as the float nearest to it.

?- _X is 10^25, _Y is float(_X), _X =:= _Y.
%@ true.
?- 9007199254740993 > 9007199254740992.0.
%@ false.
?- X is max(9007199254740993, 9007199254740992.0).
%@ X = 9.007199254740992e+15.
?- msort([9007199254740997, 9007199254740996.0, 9007199254740995], Sorted).
%@ Sorted = [9.007199254740996e+15, 9007199254740995, 9007199254740997].
?- 10^400 > 1.0e308, 10^400 < inf, -(10^400) > -inf.
%@ true.

?- _X is 2**1500000 + 1, gcd(_X, _X) =:= _X.
%@ true.
?- _C is 3**5000, gcd(_C * 5**60000, _C * 7**50000) =:= _C.
%@ true.
?- _M is 2**9689 - 1, X is powm(3, 2**1000, _M) - powm(powm(3, 2**500, _M), 2**500, _M).
%@ X = 0.

% The flags for floats put IEEE 754's results in the place of errors.

?- catch(_ is 1 / 0.0, error(Error, _), true).
%@ Error = evaluation_error(zero_divisor).
?- set_prolog_flag(float_zero_div, infinity), X is 1 / 0.0, Y is -1 / 0, Z is 0.0 ** -1.
%@ X = Z, Z = 1.0Inf,
%@ Y = -1.0Inf.
?- set_prolog_flag(float_overflow, infinity), X is 1.0e308 * 10, Y is float(10^400).
%@ X = Y, Y = 1.0Inf.
?- set_prolog_flag(float_undefined, nan), X is 0 / 0.0, Y is sqrt(-1).
%@ X = Y, Y = 1.5NaN.
?- set_prolog_flag(float_rounding, to_zero).
%@ error: set_prolog_flag/2: no permission to modify flag float_rounding (Grevy has only the value to_nearest)

?- set_prolog_flag(float_undefined, error), catch(_ is 0 / 0, error(Error, _), true).
%@ Error = evaluation_error(zero_divisor).

% A float with a fraction is written without an exponent, however large it is.

?- X is 2.0**50 + 0.5, Y is -X, Z is 2.0**50.
%@ X = 1125899906842624.5,
%@ Y = -1125899906842624.5,
%@ Z = 1.125899906842624e+15.

% Of two shortest numerals that are equally near, the one with an even last digit is written.

?- A is 2.0**50 + 0.25, B is 2.0**50 + 0.75, C is -(2.0**47 + 0.125), D is 2.0** -25.
%@ A = 1125899906842624.2,
%@ B = 1125899906842624.8,
%@ C = -140737488355328.12,
%@ D = 2.9802322387695312e-8.
?- forall(( between(-40, 60, _E), between(1, 15, _N), _X is (2**52 + _N) * 2.0**(_E - 52) ),
          ( number_codes(_X, _Codes), number_codes(_Y, _Codes), _X == _Y )).
%@ true.
