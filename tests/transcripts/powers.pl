% In CLP(FD) a repeated factor is a power.

?- X*X*X #= -64.
%@ X = -4.
?- X*X*X*X #= _Y, _Y in 0..100, findall(X, label([X]), Xs).
%@ Xs = [-3, -2, -1, 0, 1, 2, 3],
%@ X in -3..3,
%@ X^4#=_Y,
%@ _Y in 0..81.
?- X*(X*X) #= 27.
%@ X = 3.
?- X^2*X #= 125.
%@ X = 5.
?- 2*X*X*X #= 54.
%@ X = 3.
?- -X*X*X #= 8.
%@ X = -2.
?- X*Y*X*X #= 24, Y = 3.
%@ X = 2,
%@ Y = 3.
?- (X+1)*(X+1)*(X+1) #= 64.
%@ X = 3.
?- #(X) * #(X) * X #= 1000.
%@ X = 10.
?- X*X*X #= 7.
%@ false.
?- X*X*X #= 8 #<==> B, B = 1.
%@ X = 2,
%@ B = 1.
?- X*X*X #= Y.
%@ X^3#=Y.
?- X*Y*Z #= 1, [X, Y] ins 1..2.
%@ X = Y, Y = Z, Z = 1.
?- _P = _P*_, catch(_P #= 1, error(type_error(Type, _), _), true).
%@ Type = acyclic_term.
