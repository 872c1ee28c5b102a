% Conditions that give their truth as `true` or `false`, so that a choice is made only where it is still open.

%!  if_(:Condition, :Then, :Else) is nondet.
%   Calls Condition with one more argument, and then Then if that is `true`, or Else if it is `false`. Unlike `->`
%   it commits to nothing: `if_(X = a, Then, Else)` takes both branches if X is unbound, and the second with `dif(X, a)`.
:- meta_predicate if_(1, 0, 0).
if_(Condition, Then, Else) :-
    call(Condition, Truth),
    (   Truth == true
    ->  call(Then)
    ;   Truth == false
    ->  call(Else)
    ;   must_be(boolean, Truth)
    ).

%!  =(?Left, ?Right, ?Truth) is nondet.
%   Truth is `true` if the terms are equal, and `false` if they differ. While both may be, there is an answer for each.
=(Left, Right, Truth) :-
    (   Left == Right
    ->  Truth = true
    ;   Left \= Right
    ->  Truth = false
    ;   equality(Truth, Left, Right)
    ).

%!  equality(?Truth, ?Left, ?Right) is nondet.
%   @private
equality(true, Term, Term).
equality(false, Left, Right) :-
    dif(Left, Right).

%!  dif(?Left, ?Right, ?Truth) is nondet.
%   Truth is `true` if the terms differ, and `false` if they are equal.
dif(Left, Right, Truth) :-
    (   Left == Right
    ->  Truth = false
    ;   Left \= Right
    ->  Truth = true
    ;   difference(Truth, Left, Right)
    ).

%!  difference(?Truth, ?Left, ?Right) is nondet.
%   @private
difference(false, Term, Term).
difference(true, Left, Right) :-
    dif(Left, Right).

%!  ','(:First, :Second, ?Truth) is nondet.
%!  ';'(:Either, :Or, ?Truth) is nondet.
%   And and or, for the conditions of `if_/3`. The second is called only if the first does not decide.
:- meta_predicate ','(1, 1, ?), ';'(1, 1, ?).
','(First, Second, Truth) :-
    truth(First, Own),
    ( Own == true -> call(Second, Truth) ; Truth = false ).

';'(Either, Or, Truth) :-
    truth(Either, Own),
    ( Own == true -> Truth = true ; call(Or, Truth) ).

%!  truth(:Condition, -Truth) is nondet.
%   @private
truth(Condition, Truth) :-
    call(Condition, Truth),
    ( Truth == true -> true ; Truth == false -> true ; must_be(boolean, Truth) ).

%!  truth(:Condition, ?Item, -Truth) is nondet.
%   @private
truth(Condition, Item, Truth) :-
    call(Condition, Item, Truth),
    ( Truth == true -> true ; Truth == false -> true ; must_be(boolean, Truth) ).

%!  cond_t(:Condition, :Then, ?Truth) is nondet.
%   Truth is that of Condition, and Then is called if it is `true`.
:- meta_predicate cond_t(1, 0, ?).
cond_t(Condition, Then, Truth) :-
    truth(Condition, Own),
    ( Own == true -> call(Then) ; true ),
    Truth = Own.

%!  tfilter(:Condition, ?List, ?Kept) is nondet.
%   Kept has the items of List for which `call(Condition, Item, true)` holds, and the others give `false`.
:- meta_predicate tfilter(2, ?, ?).
tfilter(_, [], []).
tfilter(Condition, [Item|Items], Kept) :-
    truth(Condition, Item, Truth),
    ( Truth == true -> Kept = [Item|Others] ; Kept = Others ),
    tfilter(Condition, Items, Others).

%!  tpartition(:Condition, ?List, ?Kept, ?Dropped) is nondet.
%   As `tfilter/3`, and Dropped has the other items.
:- meta_predicate tpartition(2, ?, ?, ?).
tpartition(_, [], [], []).
tpartition(Condition, [Item|Items], Kept, Dropped) :-
    truth(Condition, Item, Truth),
    (   Truth == true
    ->  Kept = [Item|Others],
        tpartition(Condition, Items, Others, Dropped)
    ;   Dropped = [Item|Others],
        tpartition(Condition, Items, Kept, Others)
    ).

%!  memberd_t(?Item, ?List, ?Truth) is nondet.
%   Truth says whether Item is in List. No answer is given twice.
memberd_t(_, [], false).
memberd_t(Item, [First|Others], Truth) :-
    =(First, Item, Found),
    ( Found == true -> Truth = true ; memberd_t(Item, Others, Truth) ).

%!  tmember(:Condition, ?List) is nondet.
%   Condition is `true` of an item of List, and `false` of all before it.
:- meta_predicate tmember(2, ?).
tmember(Condition, [Item|Items]) :-
    truth(Condition, Item, Truth),
    ( Truth == true -> true ; tmember(Condition, Items) ).

%!  tmember_t(:Condition, ?List, ?Truth) is nondet.
%   Truth says whether Condition is `true` of an item of List.
:- meta_predicate tmember_t(2, ?, ?).
tmember_t(_, [], false).
tmember_t(Condition, [Item|Items], Truth) :-
    truth(Condition, Item, Own),
    ( Own == true -> Truth = true ; tmember_t(Condition, Items, Truth) ).

%!  #=(?Left, ?Right, ?Truth) is nondet.
%!  #\=(?Left, ?Right, ?Truth) is nondet.
%!  #<(?Left, ?Right, ?Truth) is nondet.
%!  #>(?Left, ?Right, ?Truth) is nondet.
%!  #=<(?Left, ?Right, ?Truth) is nondet.
%!  #>=(?Left, ?Right, ?Truth) is nondet.
%   The comparisons of CLP(FD) as conditions, as in `tfilter(#<(0), Numbers, Positive)`.
#=(Left, Right, Truth) :- clpfd_t(Left #= Right, Truth).
#\=(Left, Right, Truth) :- clpfd_t(Left #\= Right, Truth).
#<(Left, Right, Truth) :- clpfd_t(Left #< Right, Truth).
#>(Left, Right, Truth) :- clpfd_t(Left #> Right, Truth).
#=<(Left, Right, Truth) :- clpfd_t(Left #=< Right, Truth).
#>=(Left, Right, Truth) :- clpfd_t(Left #>= Right, Truth).

%!  clpfd_t(+Constraint, ?Truth) is nondet.
%   Truth says whether a constraint that `#<==>` takes holds. While both may be, `false` comes first.
clpfd_t(Constraint, Truth) :-
    Constraint #<==> Bit,
    bit_truth(Bit, Truth).

%!  bit_truth(?Bit, ?Truth) is nondet.
%   @private
bit_truth(0, false).
bit_truth(1, true).
