% order: 10
% exercises: race
/*
# Who owns which pet? Describing an answer

Ann, Bo and Cy each own one of a cat, a dog and a fish.
Ann's is not the cat. Bo's is neither the dog nor the cat.

In Prolog you do not say how to find the answer. You say what an answer
looks like, and Prolog searches for one.

Let the variables Ann, Bo and Cy stand for their pets. `permutation/2` puts a
list in every order, so it can hand them out.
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

Six candidates, and the clues must throw out five. So the rule has one goal that
generates a candidate, and then a test for each clue.
*/

pets(Ann, Bo, Cy) :-
    permutation([cat, dog, fish], [Ann, Bo, Cy]),
    Ann \= cat,
    Bo \= dog,
    Bo \= cat.

/*
When a test fails, Prolog backtracks into `permutation/2` for the next
candidate. You write no loop.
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
