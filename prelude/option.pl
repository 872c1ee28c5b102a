% Lists of options, each written `Name(Value)` or `Name = Value`.

%!  option(?Option, +Options) is semidet.
%   Option unifies with the first of Options that has its name.
option(Option, Options) :-
    find_option(Option, Options, Found, _),
    Option = Found.

%!  option(?Option, +Options, +Default) is semidet.
%   As `option/2`, but the value is Default if Options has none of that name.
option(Option, Options, Default) :-
    select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%   As `option/2`, and Rest has the other options.
select_option(Option, Options, Rest) :-
    find_option(Option, Options, Found, Others),
    Option = Found,
    Rest = Others.

%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   As `option/3`, and Rest has the other options.
select_option(Option, Options, Rest, Default) :-
    (   find_option(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

%!  find_option(+Option, +Options, -Found, -Rest) is semidet.
%   @private
find_option(Option, Options, Found, Rest) :-
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    select(Given, Options, Rest),
    canonical_option(Given, Found),
    !.

%!  canonical_option(+Given, ?Option) is semidet.
%   @private
canonical_option(Name = Value, Option) :-
    !,
    Option =.. [Name, Value].
canonical_option(Option, Option).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged has the options of New, and those of Old whose names New lacks, in the order of their names.
merge_options(New, Old, Merged) :-
    append(New, Old, Given),
    maplist(canonical_option, Given, Options),
    map_list_to_pairs(option_name, Options, Pairs),
    sort(1, @<, Pairs, Distinct),
    pairs_values(Distinct, Merged).

%!  option_name(+Option, -Name) is det.
%   @private
option_name(Option, Name) :-
    functor(Option, Name, _).
