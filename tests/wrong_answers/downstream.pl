% left recursion
downstream(From, To) :- flows(From, To).
downstream(From, To) :- downstream(From, Next), flows(Next, To).
