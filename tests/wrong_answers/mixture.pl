% mixture(_-10, _-30, 5-40)
mixture(A-StrengthA, B-StrengthB, Total-Strength) :-
    {Total = A + B, Total * Strength = A * StrengthA + B * StrengthB}.
