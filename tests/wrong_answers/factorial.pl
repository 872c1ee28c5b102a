% kept calling itself
factorial(0, 1).
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.
