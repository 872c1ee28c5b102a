% Sets of integers as values. An FD set is a domain in the one form that fd_dom/2 writes, and the empty one is `1..0`,
% so every operation is a domain that range_to_fdset/2 puts into that form.

%!  in_set(?Variable, +Set) is semidet.
%   Variable is an integer in the FD set. Like `in/2`, it can be reified.
Variable in_set Set :-
    Variable in Set.

%!  fd_set(?Variable, -Set) is det.
%   Set is the FD set of the values that are left to Variable.
fd_set(Variable, Set) :-
    fd_dom(Variable, Set).

%!  is_fdset(@Term) is semidet.
%   True when Term is an FD set. Programs should make and inspect these only with the predicates of this topic.
is_fdset(Term) :-
    ground(Term),
    acyclic_term(Term),
    catch(call_free(range_to_fdset(Term, Set)), error(domain_error(_, _), _), fail),
    Term == Set.

%!  empty_fdset(?Set) is semidet.
%   Set has no members.
empty_fdset(1..0).

%!  empty_interval(+Min, +Max) is semidet.
%   No integer lies from Min to Max, each of which is an integer, `inf` or `sup`.
empty_interval(Min, Max) :-
    (   ( Min == sup ; Max == inf )
    ->  true
    ;   range_to_fdset(Min..Max, 1..0)
    ).

%!  fdset_interval(?Set, ?Min, ?Max) is semidet.
%   Set is the integers from Min to Max, and is not empty.
fdset_interval(Min..Max, Min, Max) :-
    \+ empty_interval(Min, Max).

%!  fdset_singleton(?Set, ?Member) is semidet.
%   Set has just this one integer.
fdset_singleton(Member..Member, Member) :-
    integer(Member).

%!  fdset_parts(?Set, ?Min, ?Max, ?Rest) is semidet.
%   The lowest interval of Set is from Min to Max, and Rest is its other members. Give Set, or the other three.
fdset_parts(Set, Min, Max, Rest) :-
    (   var(Set)
    ->  \+ empty_interval(Min, Max),
        range_to_fdset(Min..Max \/ Rest, Set)
    ;   true
    ),
    intervals(Set, [Min..Max|_]),
    fdset_subtract(Set, Min..Max, Rest).

%!  intervals(+Set, -Intervals) is det.
%   @private
intervals(Set, Intervals) :-
    range_to_fdset(Set, Checked),
    intervals(Checked, [], Intervals).

%!  intervals(+Set, +Higher, -Intervals) is det.
%   @private
intervals(Set, Higher, Intervals) :-
    (   Set = Lower \/ Highest
    ->  intervals(Highest, Higher, Next),
        intervals(Lower, Next, Intervals)
    ;   integer(Set)
    ->  Intervals = [Set..Set|Higher]
    ;   empty_fdset(Set)
    ->  Intervals = Higher
    ;   Intervals = [Set|Higher]
    ).

%!  fdset_min(+Set, ?Min) is semidet.
%   Min is the least member of Set, or `inf`. Fails if Set is empty.
fdset_min(Set, Min) :-
    measure(fd_inf, Set, Min).

%!  fdset_max(+Set, ?Max) is semidet.
%   Max is the greatest member of Set, or `sup`. Fails if Set is empty.
fdset_max(Set, Max) :-
    measure(fd_sup, Set, Max).

%!  fdset_size(+Set, ?Size) is det.
%   Size is the number of members of Set, or `sup`.
fdset_size(Set, Size) :-
    (   measure(fd_size, Set, Found)
    ->  Size = Found
    ;   Size = 0
    ).

%!  measure(+Reflection, +Set, ?Value) is semidet.
%   @private
measure(Reflection, Set, Value) :-
    Reflect =.. [Reflection, Member, Found],
    findall(Found, call_free(( Member in Set, Reflect )), [Value]).

%!  list_to_fdset(+Integers, ?Set) is det.
%   Set has the integers of a list.
list_to_fdset(Integers, Set) :-
    must_be(list(integer), Integers),
    fdset_union(Integers, Set).

%!  fdset_to_list(+Set, ?Integers) is semidet.
%   Integers are the members of Set in ascending order. Fails if Set is infinite.
fdset_to_list(Set, Integers) :-
    \+ fdset_size(Set, sup),
    findall(Member, call_free(fdset_member(Member, Set)), Integers).

%!  fdset_to_range(+Set, ?Domain) is det.
%   Domain has the members of Set, in the form that `in/2` takes.
fdset_to_range(Set, Domain) :-
    range_to_fdset(Set, Checked),
    (   fdset_singleton(Checked, Member)
    ->  Domain = Member
    ;   Domain = Checked
    ).

%!  fdset_member(?Member, +Set) is nondet.
%   Member is an integer in Set. Members are given in ascending order, so Set must then have a least one.
fdset_member(Member, Set) :-
    (   var(Member)
    ->  intervals(Set, Intervals),
        item(Min..Max, Intervals),
        must_be(integer, Min),
        upwards(Min, Max, Member)
    ;   integer(Member),
        Member in Set
    ).

%!  upwards(+Min, +Max, -Member) is multi.
%   Unlike between/3, it counts nothing for its answers.
%   @private
upwards(Min, Max, Member) :-
    (   Min == Max
    ->  Member = Min
    ;   (   Member = Min
        ;   Next is Min + 1,
            upwards(Next, Max, Member)
        )
    ).

%!  fdset_add_element(+Set, +Integer, ?Larger) is det.
%   Larger is Set with Integer.
fdset_add_element(Set, Integer, Larger) :-
    must_be(integer, Integer),
    fdset_union(Set, Integer, Larger).

%!  fdset_del_element(+Set, +Integer, ?Smaller) is det.
%   Smaller is Set without Integer.
fdset_del_element(Set, Integer, Smaller) :-
    must_be(integer, Integer),
    fdset_subtract(Set, Integer, Smaller).

%!  fdset_complement(+Set, ?Complement) is det.
%   Complement has the integers that Set has not.
fdset_complement(Set, Complement) :-
    range_to_fdset(\ Set, Complement).

%!  fdset_union(+Set1, +Set2, ?Union) is det.
%   Union has the members of both sets.
fdset_union(Set1, Set2, Union) :-
    range_to_fdset(Set1 \/ Set2, Union).

%!  fdset_union(+Sets, ?Union) is det.
%   Union has the members of all of a list of sets.
fdset_union(Sets, Union) :-
    must_be(list, Sets),
    joined(Sets, 1..0, Domain),
    range_to_fdset(Domain, Union).

%!  joined(+Sets, +Earlier, -Domain) is det.
%   @private
joined([], Domain, Domain).
joined([Set|Sets], Earlier, Domain) :-
    joined(Sets, Earlier \/ Set, Domain).

%!  fdset_intersection(+Set1, +Set2, ?Common) is det.
%   Common has the members that the two sets share.
fdset_intersection(Set1, Set2, Common) :-
    fdset_subtract(Set1, \ Set2, Common).

%!  fdset_subtract(+Set1, +Set2, ?Difference) is det.
%   Difference has the members of Set1 that are not in Set2.
fdset_subtract(Set1, Set2, Difference) :-
    range_to_fdset(\ ((\ Set1) \/ Set2), Difference).

%!  fdset_disjoint(+Set1, +Set2) is semidet.
%   The two sets share no member.
fdset_disjoint(Set1, Set2) :-
    fdset_intersection(Set1, Set2, 1..0).

%!  fdset_intersect(+Set1, +Set2) is semidet.
%   The two sets share a member.
fdset_intersect(Set1, Set2) :-
    \+ fdset_disjoint(Set1, Set2).

%!  fdset_subset(+Set1, +Set2) is semidet.
%   Every member of Set1 is in Set2.
fdset_subset(Set1, Set2) :-
    fdset_subtract(Set1, Set2, 1..0).

%!  fdset_eq(+Set1, +Set2) is semidet.
%   The two sets have the same members.
fdset_eq(Set1, Set2) :-
    range_to_fdset(Set1, Set),
    range_to_fdset(Set2, Set).
