% What textbooks take from Quintus Prolog and SICStus Prolog.

%!  otherwise is det.
%   The same as `true`, for the last condition of an if-then-else.
otherwise.

%!  simple(@Term) is semidet.
%   True when Term is not compound.
simple(Term) :-
    \+ compound(Term).

%!  genarg(?Number, +Term, ?Argument) is nondet.
%   The same as `arg/3`.
genarg(Number, Term, Argument) :-
    arg(Number, Term, Argument).

%!  on_exception(?Catcher, :Goal, :Recovery) is nondet.
%!  raise_exception(+Ball) is erroneous.
%   Older names for `catch/3` and `throw/1`.
:- meta_predicate on_exception(?, 0, 0).
on_exception(Catcher, Goal, Recovery) :- catch(Goal, Catcher, Recovery).
raise_exception(Ball) :- throw(Ball).

%!  prolog_flag(?Flag, ?Value) is nondet.
%   The same as `current_prolog_flag/2`.
prolog_flag(Flag, Value) :-
    current_prolog_flag(Flag, Value).

%!  compile(:Files) is det.
%   The same as `consult/1`.
:- meta_predicate compile(:).
compile(Files) :-
    consult(Files).

%!  skip_line is det.
%!  skip_line(+Stream) is det.
%   Reads past the end of the line.
skip_line :- skip('\n').
skip_line(Stream) :- skip(Stream, '\n').

%!  'C'(?List, ?Head, ?Tail) is semidet.
%   List is `[Head|Tail]`. Textbooks translate the words of a grammar rule to it.
'C'([Head|Tail], Head, Tail).

%!  sqrt(+Expression, -Value) is det.
%!  log(+Expression, -Value) is det.
%!  log10(+Expression, -Value) is det.
%!  sin(+Expression, -Value) is det.
%!  cos(+Expression, -Value) is det.
%!  tan(+Expression, -Value) is det.
%!  floor(+Expression, -Value) is det.
%!  ceiling(+Expression, -Value) is det.
%!  round(+Expression, -Value) is det.
%!  sign(+Expression, -Value) is det.
%   Value is what the arithmetic function of this name gives.
sqrt(Expression, Value) :- Value is sqrt(Expression).
log(Expression, Value) :- Value is log(Expression).
log10(Expression, Value) :- Value is log10(Expression).
sin(Expression, Value) :- Value is sin(Expression).
cos(Expression, Value) :- Value is cos(Expression).
tan(Expression, Value) :- Value is tan(Expression).
floor(Expression, Value) :- Value is floor(Expression).
ceiling(Expression, Value) :- Value is ceiling(Expression).
round(Expression, Value) :- Value is round(Expression).
sign(Expression, Value) :- Value is sign(Expression).
