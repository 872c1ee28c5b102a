/*
# A test that waits

A row of towers is a list of their heights. From the left you see a tower if it
is higher than all those before it, so in `[2, 1, 4, 3]` you see two.

Write `seen(Towers, Count)`. If some heights are not known yet, it must wait
for them, with `when/2`, so that it can stand before the generator.
*/

% define: seen/2

% begin secret
seen(Towers, Count) :-
    when(ground(Towers), seen(Towers, 0, Count)).

seen([], _, 0).
seen([Height|Towers], Highest, Count) :-
    (   Height > Highest
    ->  seen(Towers, Height, Behind),
        Count is Behind + 1
    ;   seen(Towers, Highest, Count)
    ).
% end secret

?- seen([2, 1, 4, 3], Count).
%@ Count = 2.

?- seen([1, 2, 3], 2).
%@ false.

?- length(Towers, 4), seen(Towers, 3), permutation([1, 2, 3, 4], Towers).
%@ Towers = [1, 2, 4, 3] ;
%@ Towers = [1, 3, 2, 4] ;
%@ Towers = [1, 3, 4, 2] ;
%@ Towers = [2, 1, 3, 4] ;
%@ Towers = [2, 3, 1, 4] ;
%@ Towers = [2, 3, 4, 1].

% begin secret

?- seen([], Count).
%@ Count = 0.

?- seen([3, 3, 5], Count).
%@ Count = 2.

?- seen([A, 2, B], Count), A = 1, B = 7.
%@ A = 1,
%@ B = 7,
%@ Count = 3.

% end secret
