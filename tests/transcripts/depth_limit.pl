% Proof to a limited depth.

down(0).
down(N) :- N > 0, M is N - 1, down(M).

loop :- loop.
loop.

first(X) :- member(X, [a, b]), !.
first(c).

?- call_with_depth_limit(down(3), 10, Depth).
%@ Depth = 4.
?- call_with_depth_limit(down(3), 3, Depth).
%@ Depth = depth_limit_exceeded.
?- call_with_depth_limit(down(-1), 3, Depth).
%@ false.
?- once(call_with_depth_limit(loop, 3, Depth)).
%@ Depth = 4.
?- call_with_depth_limit(first(X), 5, Depth).
%@ X = a,
%@ Depth = 2.
?- call_with_depth_limit(maplist(first, [X]), 5, Depth).
%@ X = a,
%@ Depth = 3.

% It costs one more than its goal.

?- time(down(3)).
%@ % 7 inferences
%@ true.
?- time(call_with_depth_limit(down(3), 10, _)).
%@ % 8 inferences
%@ true.
