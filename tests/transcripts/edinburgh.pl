% What older textbooks take from Edinburgh Prolog.

?- assertz(seen(a, b)), abolish(seen, 2), catch(seen(_, _), error(Error, _), true).
%@ Error = existence_error(procedure, seen/2).

?- unknown(Old, fail), \+ nothing(here), unknown(Set, Old), catch(nothing(here), error(Error, _), true).
%@ Old = trace,
%@ Set = fail,
%@ Error = existence_error(procedure, nothing/1).

?- write(before), abort, write(after).
%@ before
%@ error: the program called abort

?- catch(reconsult(no_such_file), error(Error, _), true).
%@ Error = existence_error(source_sink, no_such_file).
