% Propositional logic from Prolog.

refusal(Goal, Formal) :- catch(Goal, error(Formal, _), true).

?- evaluate(implies(rain, wet), [rain-true, wet-false], Truth).
%@ Truth = false.

?- symbols([or(b, in(key, attic)), not(a), b], Symbols).
%@ Symbols = [a, b, in(key, attic)].

?- formula_text(and(or(a, b), implies(not(a), c)), Text).
%@ Text = "(a ∨ b) ∧ (¬a => c)".

?- _Known = [implies(rain, wet), rain], member(_Query, [wet, sun]),
   ( entails(_Known, _Query) -> Fast = yes ; Fast = no ), ( model_check(_Known, _Query) -> Slow = yes ; Slow = no ).
%@ Fast = Slow, Slow = yes ;
%@ Fast = Slow, Slow = no.

?- findall(_Model, model(exactly(1, [a, b]), _Model), _Models), msort(_Models, Models).
%@ Models = [[a-false, b-true], [a-true, b-false]].

?- verdicts([rain, not(dry), or(rain, hose)], Pairs).
%@ Pairs = [dry-no, hose-maybe, rain-yes].

?- refusal(verdicts([rain, sun, not(rain)], _), Formal).
%@ Formal = domain_error(consistent_knowledge_base, [rain, not(rain)]).

?- refusal(evaluate(and(a, b), [a-true], _), Formal).
%@ Formal = existence_error(value_for_symbol, b).

?- refusal(entails([a, (b ; c)], a), Formal).
%@ Formal = type_error(formula, (b;c)).

?- refusal(model_check(not(a, b), a), Formal).
%@ Formal = type_error(formula, not(a, b)).

?- refusal(entails(or(a, _), a), Formal).
%@ Formal = instantiation_error.

% The text of one symbol has a limit.
?- format(string(_Long), '~*c', [2000001, 0'a]), catch(symbols(p(_Long), _), error(Error, _), true).
%@ Error = representation_error(formula_size).
