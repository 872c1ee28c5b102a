% zebra_solve/3: answers, laziness, work and bad input.

pets([position-[1, 2, 3], name-[ann, bo, cy], pet-[cat, dog, fish]]).

solve(Clues, Rows) :- pets(Categories), zebra_solve(Categories, Clues, Rows).

refusal(Goal, Formal, Message) :- catch(Goal, error(Formal, context(_, Message)), true).

?- time(solve([same(bo, fish), at(cat, 1), directly_right_of(ann, cy)], Rows)).
%@ % 3 inferences
%@ Rows = [[1, cy, cat], [2, ann, dog], [3, bo, fish]].

?- solve([same(bo, fish), at(cat, 1), at(bo, 3)], Rows).
%@ Rows = [[1, ann, cat], [2, cy, dog], [3, bo, fish]] ;
%@ Rows = [[1, cy, cat], [2, ann, dog], [3, bo, fish]].

?- solve([left_of(ann, bo), left_of(bo, ann)], Rows).
%@ false.

?- findall(x, solve([], _), _All), length(_All, Count).
%@ Count = 36.

% Rows that are partly given choose among the solutions.
?- solve([at(ann, 1), at(cat, 1)], [_, [2, bo, dog], Last]).
%@ Last = [3, cy, fish].

% Any kind of value comes back as it went in.
?- zebra_solve([a-["x", 1.5], b-[123456789012345678901234567890, 'Y z']], [same("x", 'Y z')], Rows).
%@ Rows = [["x", 'Y z'], [1.5, 123456789012345678901234567890]].

% The first of 20! solutions.
?- findall(N, between(1, 20, N), _Ns), once(zebra_solve([a-_Ns, b-_Ns], [], _Rows)), length(_Rows, Size).
%@ Size = 20.

% The last answer leaves no choicepoint.
?- call_with_inference_limit(solve([at(ann, 1), at(bo, 2), at(cat, 1), at(dog, 2)], _), 100, Result).
%@ Result = !.

?- statistics(guesses, _Before), once(solve([], _)), statistics(guesses, _After), _After > _Before.
%@ true.

?- refusal(solve([same(bo, fsh)], _), Formal, Message).
%@ Formal = domain_error(zebra_puzzle, fsh),
%@ Message = 'unknown item fsh; did you mean fish?'.

?- refusal(zebra_solve([name-[ann, bo], pet-[cat]], [], _), Formal, Message).
%@ Formal = domain_error(zebra_puzzle, pet-[cat]),
%@ Message = 'category pet has 1 value, but name has 2'.

?- refusal(zebra_solve([name-[ann, red], hat-[red, blue]], [same(ann, red)], _), Formal, Message).
%@ Formal = domain_error(zebra_puzzle, red),
%@ Message = 'red is ambiguous: write name:red or hat:red'.

?- refusal(solve([beside(ann, bo)], _), Formal, Message).
%@ Formal = domain_error(zebra_puzzle, beside(ann, bo)),
%@ Message = 'unknown clue beside/2; did you mean same?'.

?- refusal(solve(_, _), Formal, _).
%@ Formal = instantiation_error.
