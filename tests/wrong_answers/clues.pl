% wrong answer: Audit = unique([
clues([same(ines, cat), same(kemal, dog), left_of(kemal, ines), left_of(cat, parrot)]).
