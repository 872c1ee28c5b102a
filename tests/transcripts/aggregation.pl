% Summing up the answers of a goal, and taking some of them.

sale(ann, 3). sale(bo, 5). sale(ann, 5). sale(ann, 3).

?- aggregate_all(count, sale(_, _), Count), aggregate_all(sum(N), sale(_, N), Sum).
%@ Count = 4,
%@ Sum = 16.
?- aggregate_all(max(N), sale(_, N), Max), aggregate_all(min(N * 2), sale(_, N), Min).
%@ Max = 5,
%@ Min = 6.
?- aggregate_all(max(N, Who), sale(Who, N), Max), aggregate_all(set(Who), sale(Who, _), Set).
%@ Max = max(5, bo),
%@ Set = [ann, bo].
?- aggregate_all(max(N), sale(cy, N), _).
%@ false.
?- aggregate_all(r(count, sum(N), min(N, Who), bag(Who)), sale(Who, N), Result).
%@ Result = r(4, 16, min(3, ann), [ann, bo, ann, ann]).
?- aggregate_all(count, Who, sale(Who, _), Count).
%@ Count = 2.
?- aggregate(sum(N), sale(Who, N), Sum).
%@ Who = ann,
%@ Sum = 11 ;
%@ Who = bo,
%@ Sum = 5.
?- aggregate(count, N, sale(Who, N), Count).
%@ Who = ann,
%@ Count = 2 ;
%@ Who = bo,
%@ Count = 1.
?- foreach(member(X, [1, 2]), dif(X, Y)), member(Y, [1, 2, 3]).
%@ Y = 3.
?- time(aggregate_all(sum(N), between(1, 10, N), _)).
%@ % 11 inferences
%@ true.
?- time(aggregate_all(r(count, max(N)), between(1, 10, N), _)).
%@ % 11 inferences
%@ true.

?- limit(2, offset(1, between(1, inf, X))).
%@ X = 2 ;
%@ X = 3.
?- call_nth(sale(Who, _), 2), call_nth(sale(_, 5), N).
%@ Who = bo,
%@ N = 1 ;
%@ Who = bo,
%@ N = 2.
?- distinct(Who, sale(Who, N)).
%@ Who = ann,
%@ N = 3 ;
%@ Who = bo,
%@ N = 5.
?- order_by([desc(N), asc(Who)], sale(Who, N)).
%@ N = 5,
%@ Who = ann ;
%@ N = 5,
%@ Who = bo ;
%@ N = 3,
%@ Who = ann ;
%@ N = 3,
%@ Who = ann.
?- group_by(Who, N, sale(Who, N), Ns).
%@ Who = ann,
%@ Ns = [3, 5, 3] ;
%@ Who = bo,
%@ Ns = [5].
?- findnsols(2, X, between(1, 5, X), Batch).
%@ Batch = [1, 2] ;
%@ Batch = [3, 4] ;
%@ Batch = [5].

?- aggregate_all(bag(Who), N^sale(Who, N), Bag).
%@ Bag = [ann, bo, ann, ann].
?- catch(bagof(_, 1, _), error(E, _), true).
%@ E = type_error(callable, 1).
