% wrong answer
swap(crew(Bow, _, Stern), crew(Stern, _, Bow)).
