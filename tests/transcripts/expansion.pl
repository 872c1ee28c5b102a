% What the loader does to a text: conditions, `=>` rules, expansion and messages.

:- if(fail).
branch(first).
this is not read as Prolog.
:- if(true).
branch(nested).
:- else.
branch(nested_else).
:- endif.
:- elif(exists_source(library(lists))).
branch(second).
:- elif(true).
branch(third).
:- else.
branch(last).
:- endif.

?- branch(Which).
%@ Which = second.

size([], Size) => Size = 0.
size([_|Rest], Size) => size(Rest, Less), Size is Less + 1.

kind(f(X, X), Kind) => Kind = same.
kind(f(X, _), Kind), integer(X) => Kind = counted.
kind(_, Kind) => Kind = other.

?- size([a, b], Size).
%@ Size = 2.

?- size(Unknown, Size).
%@ error: size/2: no rule matches size(_,_)

?- kind(f(A, A), First), kind(f(1, B), Second), kind(f(A, B), Third).
%@ First = same,
%@ Second = counted,
%@ Third = other.

term_expansion(both(X), [left(X), right(X)]).
term_expansion(dropped, []).

goal_expansion(double(X, Y), Y is 2 * X).
goal_expansion(logged(Goal), (writeln(calling), logged(Goal))).

both(1).
dropped.

:- dynamic quadruple/2.
quadruple(X, Zs) :- double(X, Y), findall(Z, double(Y, Z), Zs).

?- left(X), right(Y), \+ current_predicate(dropped/0).
%@ X = Y, Y = 1.

?- clause(quadruple(X, Zs), Body).
%@ Body = (_A is 2*X, findall(_B, _B is 2*_A, Zs)).

?- expand_goal(\+ logged(a), Goal).
%@ Goal = (\+ (writeln(calling), logged(a))).

?- expand_term((greeting --> [hello], name), Clause).
%@ Clause = (greeting(_A, _B):-_A=[hello|_C], name(_C, _B)).

% CLP(FD)'s operators come with the first clause that needs them.

?- current_op(_, _, #=).
%@ false.

needs(X #= 1, X).

?- current_op(Priority, _, #=).
%@ Priority = 700.

?- use_module(library(dcg/basics)), use_module(library(lists), [append/3 as join]), join([a], [b], List).
%@ List = [a, b].

?- use_module(library(chr)).
%@ error: cannot load library(chr) (out of scope: Grevy does without CHR)

?- use_module(library(no_such_thing)).
%@ error: cannot load library(no_such_thing) (Grevy has no such library)

?- thread_create(true, _).
%@ error: unknown procedure thread_create/2 (out of scope: Grevy does without threads)

?- quadruple(1).
%@ error: unknown procedure quadruple/1 (did you mean quadruple/2?)

?- quadrupel(1, X).
%@ error: unknown procedure quadrupel/2 (did you mean quadruple/2?)

:- dynamic heard/2.
message_hook(_, Kind, Lines) :- assertz(heard(Kind, Lines)).
prolog:message(greeting(Name)) --> ['Hello, ~w'-[Name], nl].

?- print_message(informational, greeting(ann)), heard(Kind, Lines).
%@ Kind = informational,
%@ Lines = ['Hello, ~w'-[ann], nl].

?- message_to_string(error(type_error(integer, a), _), Text).
%@ Text = "type error: expected an integer, found `a`".

% Functions of the program's own.

:- arithmetic_function(twice/1).
twice(X, Y) :- Y is 2 * X.
odd_above(X, Y) :- twice(X) > 0, Y is twice(twice(X + 1)) + 1.

?- odd_above(1, Y), \+ odd_above(0, _).
%@ Y = 9.
