% it succeeds, but should fail
fare(Age, 0) :- Age < 5, !.
fare(Age, 3) :- Age < 18, !.
fare(Age, 4) :- Age >= 67, !.
fare(_, 8).
