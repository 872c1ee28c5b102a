% The expansion hooks of `system`, and those that are told where the parts of a term were written.

:- multifile system:term_expansion/2.

system:term_expansion(trail(Seen), trail([system2|Seen])).
system:term_expansion(both(Seen), both([system2|Seen])).
system:term_expansion(both(Seen), Layout, both([system4|Seen]), Layout).
system:goal_expansion(doubled(X, Y), Y is 2 * X).

term_expansion(trail(Seen), trail([user2|Seen])).
term_expansion(width(_), term_position(_, _, _, _, [Layout]), width(Width), _) :- span(Layout, Width).
goal_expansion(own_width(Width), Layout, Width = Own, _) :- span(Layout, Own).

span(Layout, Width) :- arg(1, Layout, From), arg(2, Layout, To), Width is To - From.

trail([]).
both([]).
width(héllo(wörld)).
measured(X, Y) :- true, ( fail ; own_width( X ) ), doubled(X, Y).

?- trail(Seen).
%@ Seen = [system2, user2].
?- both(Seen).
%@ Seen = [system4].
?- width(Width).
%@ Width = 12.
?- clause(measured(X, Y), Body).
%@ Body = (true, (fail;X=14), Y is 2*X).
?- expand_term(both([]), here, Term, Layout).
%@ Term = both([system4]),
%@ Layout = here.
?- expand_goal(doubled(1, X), _, Goal, _).
%@ Goal = (X is 2*1).
?- expand_goal(true, 0-4, Goal, Layout).
%@ Goal = true,
%@ Layout = 0-4.
?- assertz(system:term_expansion(old, new)), expand_term(old, Term).
%@ Term = new.
?- retract(system:term_expansion(old, _)), expand_term(old, Term).
%@ Term = old.
?- assertz(system:other(1)).
%@ error: assertz/1: no permission to modify static procedure other/1
?- compile_aux_clauses([helper(1), helper(2)]), findall(X, helper(X), Xs).
%@ Xs = [1, 2].

% Whole clauses.

sign(X, Sign), X > 0 => Sign = plus.
sign(0, Sign) => Sign = none.
plain(1).
plain(X) :- X > 5.

?- rule(plain(X), Rule).
%@ Rule = plain(1) ;
%@ Rule = (plain(_A):-_A>5).
?- rule(plain(7), Rule).
%@ Rule = (plain(_A):-_A>5).
?- rule(sign(_, _), Rule).
%@ Rule = (sign(_A, _B), _A>0=>_B=plus) ;
%@ Rule = (sign(0, _A)=>_A=none).
?- rule(plain(1), plain(1), _Reference), rule(_, Rule, _Reference).
%@ Rule = plain(1).
?- rule(missing, _).
%@ false.
?- rule(_, _).
%@ error: rule/2: arguments are not sufficiently instantiated
?- rule(atom_length(_, _), _).
%@ error: rule/2: no permission to access private procedure atom_length/2
?- @(context_module(Module), elsewhere).
%@ Module = elsewhere.
