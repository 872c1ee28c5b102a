% Lists.

%!  member(?Element, ?List) is nondet.
%   Element is an item of List.
member(Element, [Element|_]).
member(Element, [_|Rest]) :-
    member(Element, Rest).

%!  append(?Front, ?Back, ?List) is nondet.
%   List is Front followed by Back.
append([], List, List).
append([Item|Front], Back, [Item|List]) :-
    append(Front, Back, List).
