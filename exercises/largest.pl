/*
# The highest tide

Write `largest(Numbers, Largest)` for a list that is not empty. The numbers may
be negative, and the largest may come more than once; give one answer even so.

In arithmetic, `max(A, B)` is the larger of two numbers.
*/

% define: largest/2
% without: max_list/2, max_member/2

% begin secret
largest([First|Rest], Largest) :-
    largest(Rest, First, Largest).

largest([], Largest, Largest).
largest([Number|Numbers], SoFar, Largest) :-
    Larger is max(SoFar, Number),
    largest(Numbers, Larger, Largest).
% end secret

?- largest([3, 9, 4], Largest).
%@ Largest = 9.

?- largest([-7, -2, -5], Largest).
%@ Largest = -2.

?- largest([6, 1, 6], Largest).
%@ Largest = 6.

?- largest([], Largest).
%@ false.

% begin secret

?- largest([8], Largest).
%@ Largest = 8.

?- largest([1, 2, 3, 40], Largest).
%@ Largest = 40.

?- largest([5, 2], 2).
%@ false.

% end secret
