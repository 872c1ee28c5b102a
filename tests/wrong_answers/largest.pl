% repeated answer: Largest = 6
largest([N], N).
largest([N|Ns], N) :- largest(Ns, M), N >= M.
largest([N|Ns], M) :- largest(Ns, M), N =< M.
