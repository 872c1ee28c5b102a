% help/1 and apropos/1.

% Doubles a number.
% It must be known.
double(N, Twice) :- Twice is 2 * N.

?- help(nextto).
%@ nextto(?Left, ?Right, ?List) is nondet.
%@     Right comes directly after Left in List.
%@ true.

?- help(atom_length/2).
%@ atom_length(+Text, ?Length) is det.
%@     True when Length is the number of characters in Text. It is in the ISO
%@     standard.
%@ true.

?- help(succ_or_zero(_, _, _)).
%@ There is no succ_or_zero/3. These have its name:
%@
%@ succ_or_zero(+Number, -Previous) is det.
%@     Previous is one less than Number, but never less than 0.
%@ true.

?- help(nexto).
%@ There is no predicate nexto. Did you mean nextto?
%@ apropos(nexto) searches the descriptions.
%@ true.

?- help(exp).
%@ exp/1 is an arithmetic function, for is/2 and the comparisons.
%@ true.

?- help('$load').
%@ There is no predicate '$load'.
%@ apropos('$load') searches the descriptions.
%@ true.

?- with_output_to(string(_Text), help(double)), split_string(_Text, "\n", "", [_|Lines]).
%@ Lines = ["    Doubles a number.", "    It must be known.", ""].

?- with_output_to(string(_Text), help), sub_string(_Text, _, _, _, "apropos(sort)").
%@ true.

?- help(_).
%@ error: help/1: arguments are not sufficiently instantiated

?- apropos(pairs_keys).
%@ pairs_keys/2         Keys are the keys of Pairs, in order.
%@ pairs_keys_values/3  Pairs has a pair `Key-Value` for each position of Keys a...
%@ true.

?- apropos('DIRECTLY after').
%@ nextto/3  Right comes directly after Left in List.
%@ true.

?- apropos(zzzz).
%@ Nothing mentions "zzzz".
%@ true.
