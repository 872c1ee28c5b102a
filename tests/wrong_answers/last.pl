% wrong answer: Item = quay
last([Item|_], Item).
last([_|Rest], Item) :- last(Rest, Item).
