% Grammar rules that take other rules as arguments.

%!  sequence(:Item, ?List)// is nondet.
%   `call(Item, X)` for each X of List, the longest List first.
:- meta_predicate sequence(3, ?, ?, ?).
sequence(Item, [X|Xs]) --> call(Item, X), sequence(Item, Xs).
sequence(_, []) --> [].

%!  sequence(:Item, :Separator, ?List)// is nondet.
%   As `sequence//2`, with Separator between the items. An item must follow each separator.
:- meta_predicate sequence(3, //, ?, ?, ?).
sequence(Item, Separator, [X|Xs]) --> call(Item, X), !, further_items(Item, Separator, Xs).
sequence(_, _, []) --> [].

%!  further_items(:Item, :Separator, ?List)// is nondet.
%   @private
further_items(Item, Separator, [X|Xs]) --> Separator, !, call(Item, X), further_items(Item, Separator, Xs).
further_items(_, _, []) --> [].

%!  sequence(:Start, :Item, :Separator, :End, ?List)// is semidet.
%   As `sequence//3`, between Start and End.
:- meta_predicate sequence(//, 3, //, //, ?, ?, ?).
sequence(Start, Item, Separator, End, List) --> Start, sequence(Item, Separator, List), End, !.

%!  optional(:Match, :Default)// is nondet.
%   The first answer of Match, or else Default.
:- meta_predicate optional(//, //, ?, ?).
optional(Match, _) --> Match, !.
optional(_, Default) --> Default.

%!  foreach(:Generator, :Item)// is nondet.
%!  foreach(:Generator, :Item, :Separator)// is nondet.
%   Item for each answer of the goal Generator, with Separator between them.
:- meta_predicate foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).
foreach(Generator, Item) --> foreach(Generator, Item, []).
foreach(Generator, Item, Separator) -->
    { instances(Generator, Item, Items) },
    separated(Items, Separator).

%!  instances(:Generator, +Term, -Instances) is det.
%   Term for each answer of Generator. Its variables that Generator lacks are shared by all.
%   @private
instances(Generator, Term, Instances) :-
    free_variables(Generator, -Term, _, _, Shared),
    findall(Shared-Term, Generator, Pairs),
    pairs_keys_values(Pairs, Copies, Instances),
    maplist(=(Shared), Copies).

%!  separated(+Items, :Separator)// is nondet.
%   @private
separated([], _) --> [].
separated([Item], _) --> Item.
separated([Item, Next|Items], Separator) --> Item, Separator, separated([Next|Items], Separator).
