% `Height` has no value yet
seen(Towers, Count) :- seen(Towers, 0, Count).
seen([], _, 0).
seen([Height|Towers], Highest, Count) :-
    ( Height > Highest -> seen(Towers, Height, Behind), Count is Behind + 1 ; seen(Towers, Highest, Count) ).
