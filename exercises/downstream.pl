/*
# Down the river

Each stream flows into another. Write `downstream(From, To)`: water from From
gets to To, in one step or more.

Each answer should come once, and the search must end.
*/

% define: downstream/2

flows(spring, brook).
flows(ditch, brook).
flows(brook, river).
flows(tarn, river).
flows(river, sea).

% begin secret
downstream(From, To) :-
    flows(From, To).
downstream(From, To) :-
    flows(From, Next),
    downstream(Next, To).
% end secret

?- downstream(spring, To).
%@ To = brook ;
%@ To = river ;
%@ To = sea.

?- downstream(From, river).
%@ From = brook ;
%@ From = tarn ;
%@ From = spring ;
%@ From = ditch.

?- downstream(sea, To).
%@ false.

% begin secret

?- downstream(From, sea).
%@ From = river ;
%@ From = spring ;
%@ From = ditch ;
%@ From = brook ;
%@ From = tarn.

% end secret
