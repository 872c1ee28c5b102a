% Loading files.

%!  consult(:Files) is det.
%   Loads a file, or each of a list of files. The ending `.pl` may be left out.
:- meta_predicate consult(:).

consult(Qualified) :-
    strip_module(Qualified, Module, Files),
    (   is_list(Files)
    ->  consult_each(Files, Module)
    ;   load_source(Module:Files)
    ).

%!  consult_each(+Files, +Module) is det.
%   @private
consult_each([], _).
consult_each([File|Files], Module) :-
    consult(Module:File),
    consult_each(Files, Module).
