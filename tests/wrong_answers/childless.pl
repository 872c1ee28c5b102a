% missing answer: Who = sami
childless(Person) :- \+ parent(Person, _), parent(_, Person).
