% wrong answer: Kilos = 12
total(Who, Kilos) :- setof(W, F^landed(Who, F, W), Ws), sum_list(Ws, Kilos).
busiest(Who) :- total(Who, K), \+ (total(_, More), More > K).
