% Counters and sets that backtracking does not undo.

%!  flag(+Key, -Old, +New) is semidet.
%   Old is the value that Key had, at first 0. It gets New: an atom, or the value of an expression.
flag(Key, Old, New) :-
    get_flag(Key, Old),
    (   atom(New)
    ->  set_flag(Key, New)
    ;   Value is New,
        set_flag(Key, Value)
    ).

%!  gensym(+Base, -Atom) is det.
%   Atom is Base followed by a number that is one more each time, from 1.
gensym(Base, Atom) :-
    atomic_concat('$gensym ', Base, Key),
    get_flag(Key, Last),
    Number is Last + 1,
    set_flag(Key, Number),
    atomic_concat(Base, Number, Atom).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%   Makes `gensym/2` start at 1 again, for every base or for one.
reset_gensym :-
    \+ ( current_flag(Key), atom(Key), atom_concat('$gensym ', Base, Key), \+ reset_gensym(Base) ).
reset_gensym(Base) :-
    atomic_concat('$gensym ', Base, Key),
    set_flag(Key, 0).

%!  empty_nb_set(?Set) is semidet.
%   Set is a new, empty set, to which `add_nb_set/2` adds for good.
empty_nb_set(Set) :-
    (   var(Set)
    ->  empty_buckets(8, Buckets),
        Set = nb_set(Buckets, 0)
    ;   size_nb_set(Set, 0)
    ).

%!  empty_buckets(+Count, -Buckets) is det.
%   @private
empty_buckets(Count, Buckets) :-
    findall([], call_free(( between(1, Count, _) )), Lists),
    Buckets =.. [buckets|Lists].

%!  bucket(+Buckets, @Element, -Position, -Bucket) is det.
%   @private
bucket(Buckets, Element, Position, Bucket) :-
    variant_hash(Element, Hash),
    functor(Buckets, _, Count),
    Position is Hash mod Count + 1,
    arg(Position, Buckets, Bucket).

%!  add_nb_set(@Element, +Set) is det.
%!  add_nb_set(@Element, +Set, ?New) is semidet.
%   Adds a copy of Element unless Set has a variant of it. New is `true` if it was added, and otherwise `false`.
add_nb_set(Element, Set) :-
    add_nb_set(Element, Set, _).
add_nb_set(Element, Set, New) :-
    Set = nb_set(Buckets, Size),
    bucket(Buckets, Element, Position, Bucket),
    (   item(Known, Bucket),
        Known =@= Element
    ->  New = false
    ;   New = true,
        nb_setarg(Position, Buckets, [Element|Bucket]),
        Larger is Size + 1,
        nb_setarg(2, Set, Larger),
        make_room(Set)
    ).

%!  make_room(+Set) is det.
%   @private
make_room(Set) :-
    Set = nb_set(Buckets, Size),
    functor(Buckets, _, Count),
    (   Size > Count
    ->  More is 4 * Count,
        empty_buckets(More, Wider),
        nb_set_to_list(Set, Elements),
        spread(Elements, Wider),
        nb_setarg(1, Set, Wider)
    ;   true
    ).

%!  spread(+Elements, +Buckets) is det.
%   @private
spread([], _).
spread([Element|Elements], Buckets) :-
    bucket(Buckets, Element, Position, Bucket),
    setarg(Position, Buckets, [Element|Bucket]),
    spread(Elements, Buckets).

%!  size_nb_set(+Set, -Size) is det.
%   Size is the number of elements in Set.
size_nb_set(nb_set(_, Size), Size).

%!  nb_set_to_list(+Set, -List) is det.
%   List has the elements of Set, in the standard order of terms.
nb_set_to_list(nb_set(Buckets, _), List) :-
    Buckets =.. [_|Lists],
    findall(Element, call_free(( item(Bucket, Lists), item(Element, Bucket) )), Elements),
    msort(Elements, List).

%!  gen_nb_set(+Set, ?Element) is nondet.
%   Element is in Set. The elements come in the standard order of terms.
gen_nb_set(Set, Element) :-
    nb_set_to_list(Set, List),
    item(Element, List).
