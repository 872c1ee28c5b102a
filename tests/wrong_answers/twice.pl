% wrong answer
twice([], []).
twice([Item|Items], [Item, Item, Echo]) :- twice(Items, Echo).
