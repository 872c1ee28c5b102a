/*
# The ferry fare

Children under 5 cross for nothing. From 5 to 17 the fare is 3, and from 67 on
it is 4. Everyone else pays 8.

Write `fare(Age, Coins)`. It must give one answer, and refuse a wrong fare.
*/

% define: fare/2

% begin secret
fare(Age, Coins) :-
    (   Age < 5
    ->  Coins = 0
    ;   Age < 18
    ->  Coins = 3
    ;   Age >= 67
    ->  Coins = 4
    ;   Coins = 8
    ).
% end secret

?- fare(2, Coins).
%@ Coins = 0.

?- fare(40, Coins).
%@ Coins = 8.

?- fare(70, Coins).
%@ Coins = 4.

?- fare(10, 8).
%@ false.

% begin secret

?- member(Age, [4, 5, 17, 18, 66, 67]), fare(Age, Coins).
%@ Age = 4,
%@ Coins = 0 ;
%@ Age = 5,
%@ Coins = 3 ;
%@ Age = 17,
%@ Coins = 3 ;
%@ Age = 18,
%@ Coins = 8 ;
%@ Age = 66,
%@ Coins = 8 ;
%@ Age = 67,
%@ Coins = 4.

?- fare(2, 3).
%@ false.

?- fare(80, 8).
%@ false.

% end secret
