% order: 10
/*
# Who owns which pet? Describing an answer

Ann, Bo and Cy each own one of a cat, a dog and a fish.
Ann's is not the cat. Bo's is neither the dog nor the cat.

In Prolog you do not say how to find the answer. You say what an answer
looks like, and Prolog searches for one.

A line that starts with `?-` is a query. A name with a capital is a variable:
something for Prolog to fill in. `permutation/2` puts a list in every order,
and `;` parts one answer from the next.
*/

% Every way to hand out the pets.
?- permutation([cat, dog, fish], [Ann, Bo, Cy]).
%@ Ann = cat,
%@ Bo = dog,
%@ Cy = fish ;
%@ Ann = cat,
%@ Bo = fish,
%@ Cy = dog ;
%@ Ann = dog,
%@ Bo = cat,
%@ Cy = fish ;
%@ Ann = dog,
%@ Bo = fish,
%@ Cy = cat ;
%@ Ann = fish,
%@ Bo = cat,
%@ Cy = dog ;
%@ Ann = fish,
%@ Bo = dog,
%@ Cy = cat.

/*
# Generate and test

Six candidates, and the clues must throw out five. In a rule, read `:-` as
"if", the comma as "and", and `\=` as "is not".
*/

pets(Ann, Bo, Cy) :-
    permutation([cat, dog, fish], [Ann, Bo, Cy]),
    Ann \= cat,
    Bo \= dog,
    Bo \= cat.

/*
When a test fails, Prolog goes back to its latest choice and tries the next
one. That is called backtracking.
*/

% The one way that fits the clues.
?- pets(Ann, Bo, Cy).
%@ Ann = dog,
%@ Bo = fish,
%@ Cy = cat.

% The same rule checks a guess: could Ann have the fish?
?- pets(fish, _, _).
%@ false.

/*
# What did it cost?

`time/1` counts inferences: the goals that Prolog called on the way. Seconds
differ between computers, but this count is the same on all of them.
*/

% The cost of the search.
?- time(pets(Ann, Bo, Cy)).
%@ % 36 inferences
%@ Ann = dog,
%@ Bo = fish,
%@ Cy = cat.

/*
Try it: if you knew only Bo's clue, how many answers would there be? Ask
`permutation([cat, dog, fish], [Ann, Bo, Cy]), Bo \= dog, Bo \= cat.`
*/
