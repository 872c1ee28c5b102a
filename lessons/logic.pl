% order: 90
% exercises: alibi
/*
# Knowledge: what follows from what you know?

A symbol, such as `rain`, is true or false. A formula joins symbols with
`not`, `and`, `or`, `implies` and `exactly`. A model gives every symbol a
value. Knowledge entails a formula if that is true in every model in which
the knowledge is true.

If it is not raining, Noor visits the lake. She visits the lake or the museum,
never both. She visits the museum. Is it raining?
*/

:- discontiguous fact/2.

fact(rain, implies(not(rain), lake)).
fact(rain, or(lake, museum)).
fact(rain, not(and(lake, museum))).
fact(rain, museum).

knowledge(Puzzle, Facts) :- findall(Fact, fact(Puzzle, Fact), Facts).

% What we know, as a textbook would write it.
?- knowledge(rain, _Facts), formula_text(_Facts, Text).
%@ Text = "(¬rain => lake) ∧ (lake ∨ museum) ∧ ¬(lake ∧ museum) ∧ museum".

/*
`model_check/2` tries every model: three symbols make eight. It is a few lines
of Prolog. `entails/2` asks a SAT solver whether the knowledge can be true
while the formula is false.
*/

% It must be raining: by trying every model, and by the SAT solver.
?- knowledge(rain, _Facts),
   time(model_check(_Facts, rain)), time(entails(_Facts, rain)).
%@ % 350 inferences
%@ % 1 inferences
%@ true.

/*
# Houses

Ada, Ben, Cleo and Dev each live in one of four houses, one to a house. Ada is
in house 1 or 3, Ben is not in 4, and Cleo is in 1.

Logic knows nothing of "one each", so that must be said too. A Prolog rule can
write those eight formulas for us.
*/

% Each of Things is at exactly one of four places, and each place has one.
one_each(Things, exactly(1, Symbols)) :-
    member(Thing, Things),
    findall(at(Thing, Place), between(1, 4, Place), Symbols).
one_each(Things, exactly(1, Symbols)) :-
    between(1, 4, Place),
    findall(at(Thing, Place), member(Thing, Things), Symbols).

fact(houses, Rule) :- one_each([ada, ben, cleo, dev], Rule).
fact(houses, or(at(ada, 1), at(ada, 3))).
fact(houses, not(at(ben, 4))).
fact(houses, at(cleo, 1)).

% The symbols that get a verdict: yes, no or maybe.
judged(Puzzle, Verdict, Symbols) :-
    knowledge(Puzzle, Facts),
    verdicts(Facts, Pairs),
    findall(Symbol, member(Symbol-Verdict, Pairs), Symbols).

% Who lives where?
?- judged(houses, yes, Certain).
%@ Certain = [at(ada, 3), at(ben, 2), at(cleo, 1), at(dev, 4)].

/*
# Whodunit

One suspect did it, in one room, with one weapon. A card in a player's hand is
not part of the answer. You hold the baker, the attic and the rope. One player
shows another a card, unseen by you: the judge, the cellar or the poker. Then
you are shown the pilot.
*/

fact(whodunit, exactly(1, [baker, judge, pilot])).
fact(whodunit, exactly(1, [attic, cellar, garden])).
fact(whodunit, exactly(1, [poker, rope, spade])).
fact(whodunit, and(not(baker), not(attic), not(rope))).
fact(whodunit, or(not(judge), not(cellar), not(poker))).
fact(whodunit, not(pilot)).

% Not entailed is not the same as false: some symbols stay open.
?- judged(whodunit, yes, Certain), judged(whodunit, maybe, Open).
%@ Certain = [judge],
%@ Open = [cellar, garden, poker, spade].

/*
# Mastermind

Four colours are hidden in four places. The guess red, blue, green, yellow has
two in the right place. The guess blue, red, green, yellow has none.
*/

fact(mastermind, Rule) :- one_each([red, blue, green, yellow], Rule).
fact(mastermind,
     exactly(2, [at(red, 1), at(blue, 2), at(green, 3), at(yellow, 4)])).
fact(mastermind,
     exactly(0, [at(blue, 1), at(red, 2), at(green, 3), at(yellow, 4)])).

% The hidden code.
?- judged(mastermind, yes, Certain).
%@ Certain = [at(blue, 2), at(green, 4), at(red, 1), at(yellow, 3)].

/*
# Side by side

Each new symbol doubles the models to try. The SAT solver follows consequences
instead. Calling it is one inference, and `time/1` shows its own work.
*/

conclusion(rain, rain).
conclusion(whodunit, judge).
conclusion(houses, at(dev, 4)).
conclusion(mastermind, at(green, 4)).

side_by_side :-
    forall(conclusion(Puzzle, Formula),
           ( knowledge(Puzzle, Facts),
             symbols(Facts, Symbols),
             length(Symbols, Count),
             Models is 2 ** Count,
             format("~w: ~d symbols, ~D models~n", [Puzzle, Count, Models]),
             time(model_check(Facts, Formula)),
             time(entails(Facts, Formula)) )).

% For each puzzle, the cost of model_check/2 and then of entails/2.
?- side_by_side.
%@ rain: 3 symbols, 8 models
%@ % 350 inferences
%@ % 1 inferences
%@ whodunit: 9 symbols, 512 models
%@ % 21,283 inferences
%@ % 1 inferences
%@ houses: 16 symbols, 65,536 models
%@ % 2,931,014 inferences
%@ % 1 inferences
%@ mastermind: 16 symbols, 65,536 models
%@ % 2,931,290 inferences
%@ % 1 inferences
%@ true.

/*
Try it: `knowledge(whodunit, Facts), model(Facts, Model).` gives the cases that
are still possible. Which one card would you most like to be shown?
*/
