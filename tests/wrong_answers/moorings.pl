% missing answer
moorings(Boats) :-
    Boats = [boat(_, maren, _), _, _, boat(_, _, rope)],
    nextto(boat(red, _, _), boat(_, _, wool), Boats),
    member(boat(green, ivo, _), Boats),
    member(boat(white, _, salt), Boats),
    nextto(boat(_, tove, _), boat(white, _, _), Boats),
    member(boat(blue, pia, _), Boats),
    nextto(boat(_, pia, _), boat(_, _, lobsters), Boats).
