/*
# A sum that runs both ways

A ferry ticket costs 8 for an adult and 3 for a child. Write `tickets(Adults,
Children, Takings)`, which holds when so many tickets, none of the numbers
negative, come to Takings.

Use constraints and do not label, so that it works whichever numbers are known.
*/

% define: tickets/3

:- use_module(library(clpfd)).

% begin secret
tickets(Adults, Children, Takings) :-
    Adults #>= 0,
    Children #>= 0,
    Takings #= 8 * Adults + 3 * Children.
% end secret

?- tickets(2, 3, Takings).
%@ Takings = 25.

?- tickets(2, Children, 25).
%@ Children = 3.

?- tickets(Adults, Children, 50), label([Adults, Children]).
%@ Adults = 1,
%@ Children = 14 ;
%@ Adults = 4,
%@ Children = 6.

% begin secret

?- tickets(Adults, 1, 43).
%@ Adults = 5.

?- tickets(4, Children, 26).
%@ false.

% end secret
