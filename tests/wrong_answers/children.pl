% missing answer: Names = []
children(Person, Names) :- setof(Child, parent(Person, Child), Names).
