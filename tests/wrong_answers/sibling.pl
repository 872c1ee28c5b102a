% wrong answer: Who = pia
sibling(A, B) :- parent(P, A), parent(P, B).
cousin(A, B) :- parent(P, A), parent(Q, B), sibling(P, Q).
