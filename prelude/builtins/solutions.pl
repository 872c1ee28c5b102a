% Collecting the answers of a goal in groups.

%!  bagof(?Template, :Goal, -Bag) is nondet.
%   Bag has a Template for each answer of Goal, and there is one Bag for each value of Goal's other
%   variables. `Term^Goal` leaves the variables of Term out of that. Fails if there is no answer.
%   @iso
:- meta_predicate bagof(?, ^, -).

bagof(Template, Quantified, Bag) :-
    free_variables(Template, Quantified, Bag, Goal, Witness),
    bag(Witness, Template, Goal, Bag).

%!  setof(?Template, :Goal, -Set) is nondet.
%   As bagof/3, but each Set is sorted and has no duplicates.
%   @iso
:- meta_predicate setof(?, ^, -).

setof(Template, Quantified, Set) :-
    free_variables(Template, Quantified, Set, Goal, Witness),
    bag(Witness, Template, Goal, Bag),
    sort(Bag, Set).

%!  bag(?Witness, ?Template, +Goal, -Bag) is nondet.
%   @private
bag([], Template, Goal, Bag) :-
    !,
    findall(Template, Goal, Found),
    Found \== [],
    Bag = Found.
bag(Witness, Template, Goal, Bag) :-
    findall(Witness-Template, Goal, Pairs),
    group_by_witness(Pairs, [Group|Groups]),
    group(Groups, Group, Witness-Bag).

%!  group(+Later, +Next, ?Group) is nondet.
%   @private
group(_, Group, Group).
group([Next|Later], _, Group) :-
    group(Later, Next, Group).
