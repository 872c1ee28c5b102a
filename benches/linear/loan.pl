% A loan over thirty years at 1% a month: the payment for a sum, the sum for a payment, and how long a payment takes.
:- use_module(library(clpq)).

top :-
    once(loan(120000, 360, 1/100, Payment, 0)), truncate(Payment) =:= 1234,
    once(loan(Sum, 360, 1/100, 1500, 0)), truncate(Sum) =:= 145827,
    {Left =< 0}, once(loan(120000, Months, 1/100, 1300, Left)), Months == 258.

loan(Debt, Months, _, _, Left) :- {Months = 0, Left = Debt}.
loan(Debt, Months, Rate, Payment, Left) :-
    {Months >= 1, Later = Months - 1, Next = Debt*(1 + Rate) - Payment},
    loan(Next, Later, Rate, Payment, Left).
