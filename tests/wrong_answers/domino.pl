% missing answer
double(tile(S, S)).
fits(tile(_, S), tile(S, _)).
laid(tile(L, R), tile(R, L)).
