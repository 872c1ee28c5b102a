% order: 2
% exercises: swap, domino
/*
# Unification: making two terms the same

All of Prolog's data is terms, and there are only a few kinds.

    atoms            gull   'Gull Island'
    numbers          7   2.5
    variables        Boat   _
    compound terms   boat(tern, 4)   at(boat(tern, 4), quay)

A compound term is a name with arguments, which are terms again. It computes
nothing. It only holds its parts together.

`A = B` does not assign. It asks: can these two be made the same, by giving
values to their variables? That is called unification.
*/

?- boat(Name, 4) = boat(tern, Seats).
%@ Name = tern,
%@ Seats = 4.

% Both sides may be filled in, at any depth.
?- at(boat(tern, Seats), Place) = at(boat(Name, 4), quay).
%@ Seats = 4,
%@ Place = quay,
%@ Name = tern.

% The names must agree, and so must the numbers of arguments.
?- boat(tern, 4) = boat(tern).
%@ false.

/*
# A variable has one value

Once a variable has a value, it keeps it. Only backtracking takes it away.
*/

?- Boat = tern, Boat = skua.
%@ false.

% So a variable that appears twice demands two equal parts.
?- trip(Place, Place) = trip(quay, reef).
%@ false.

% Two variables can be tied together before either has a value.
?- From = To, To = quay.
%@ From = To, To = quay.

% Each _ is a different variable.
?- trip(_, _) = trip(quay, reef).
%@ true.

/*
# Calling is unifying

To prove a goal, Prolog looks for a clause whose head unifies with it. So a
head can test its arguments, take them apart and build a result, with no body
at all.
*/

round_trip(trip(Place, Place)).

starts_at(trip(From, _), From).

way_back(trip(From, To), trip(To, From)).

?- starts_at(trip(quay, reef), Start).
%@ Start = quay.

?- way_back(trip(quay, reef), Back).
%@ Back = trip(reef, quay).

% Nothing says which argument is the input.
?- way_back(Out, trip(reef, cove)).
%@ Out = trip(cove, reef).

% A term can be described bit by bit.
?- round_trip(Trip), starts_at(Trip, cove).
%@ Trip = trip(cove, cove).

/*
# Three questions that look alike

    A = B     can they be made the same? If so, make them so.
    A \= B    is it impossible to make them the same?
    A == B    are they the same already?
*/

?- tern \= skua.
%@ true.

?- Boat == tern.
%@ false.

% Boat could still become tern, so this fails. Give it its value first.
?- Boat \= tern, Boat = skua.
%@ false.

% dif/2 waits until it can tell, so it may come first.
?- dif(Boat, tern), Boat = skua.
%@ Boat = skua.

/*
Try it: guess the answer to `1 + 2 = 3.` and to `1 + 2 = A + B.`, and then ask.
An operator such as `+` is only a way to write a compound term.
*/
