/*
# Ways to queue

N people can queue for the ferry in N * (N - 1) * ... * 1 orders. That number is
the factorial of N, and the factorial of 0 is 1. Write `factorial(N, Orders)`.

Your predicate is asked for all its answers, so it must also know when to stop.
*/

% define: factorial/2

% begin secret
factorial(0, 1).
factorial(N, Orders) :-
    N > 0,
    Less is N - 1,
    factorial(Less, Fewer),
    Orders is N * Fewer.
% end secret

?- factorial(0, Orders).
%@ Orders = 1.

?- factorial(5, Orders).
%@ Orders = 120.

?- factorial(3, 7).
%@ false.

% begin secret

?- factorial(1, Orders).
%@ Orders = 1.

?- factorial(25, Orders).
%@ Orders = 15511210043330985984000000.

% end secret
