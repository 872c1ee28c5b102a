% wrong answer: Child = ivo
grandparent(Elder, Child) :- parent(Elder, _), parent(_, Child).
