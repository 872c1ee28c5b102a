% over budget
stride(N, Order) :- numlist(1, N, Numbers), permutation(Numbers, Order), apart(Order).
apart([_]).
apart([A, B|Rest]) :- abs(A - B) >= 3, apart([B|Rest]).
