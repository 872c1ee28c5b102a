% Grammar rules with open lists, pushback, modules, and heads that cannot be.

block(Items) --> { length(Items, 2) }, [open|Items].

?- phrase(block(Items), [open, x, y]).
%@ Items = [x, y].

?- phrase(block(Items), [open, x, y, z], Rest).
%@ Items = [x, y],
%@ Rest = [z].

?- phrase([a|Tail], [a, b, c]).
%@ Tail = [b, c].

?- phrase([a|b], [a]).
%@ error: phrase/2: type error: expected a list or partial list, found `[a|b]`

noun, singular --> [cat].
singular --> [one].
twice(X), [X], [X] --> [X].
putting(What), What --> [].
spelt, "ab" --> [].

?- phrase(noun, [cat], A), phrase(twice(_), [1], B), phrase(putting([p]), [q], C), phrase(spelt, [], D).
%@ A = [one],
%@ B = [1, 1],
%@ C = [p, q],
%@ D = [97, 98].

inner:(greeting --> [hello], name).
inner:(name --> [world]).

?- phrase(inner:greeting, Words).
%@ Words = [hello, world].

?- member(Head, [[x], {a}, (a ; b), !, \+ a, (a -> b)]), catch(dcg_translate_rule((Head --> b), _), error(Error, _), true).
%@ Head = [x],
%@ Error = permission_error(define, dcg_nonterminal, [x]) ;
%@ Head = {a},
%@ Error = permission_error(define, dcg_nonterminal, {a}) ;
%@ Head = (a;b),
%@ Error = permission_error(define, dcg_nonterminal, (a;b)) ;
%@ Head = !,
%@ Error = permission_error(define, dcg_nonterminal, !) ;
%@ Head = (\+a),
%@ Error = permission_error(define, dcg_nonterminal, \+a) ;
%@ Head = (a->b),
%@ Error = permission_error(define, dcg_nonterminal, (a->b)).

?- dcg_translate_rule((a --> b, 1), _).
%@ error: dcg_translate_rule/2: type error: expected a goal, found `1`
