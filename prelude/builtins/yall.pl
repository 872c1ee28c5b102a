% Looking at lambda expressions. Calling them is native.

%!  is_lambda(@Term) is semidet.
%   True when Term is `Parameters>>Goal` or `Shared/Parameters>>Goal`.
is_lambda(Term) :-
    lambda_parts(Term, _, Goal),
    (   var(Goal)
    ->  true
    ;   callable(Goal)
    ).

%!  lambda_parts(@Lambda, -Parameters, -Goal) is semidet.
%   @private
lambda_parts(Lambda, Parameters, Goal) :-
    nonvar(Lambda),
    Lambda = (Head>>Goal),
    (   nonvar(Head),
        Head = _/Parameters
    ->  true
    ;   Parameters = Head
    ),
    is_list(Parameters).

%!  lambda_calls(+Lambda, +Arguments, -Goal) is semidet.
%   Goal is what `call/N` would run for Lambda and this list of Arguments.
lambda_calls(Lambda, Arguments, Goal) :-
    lambda_parts(Lambda, Parameters, Closure),
    bind_parameters(Parameters, Arguments, Others),
    extended_goal(Closure, Others, Goal).

%!  bind_parameters(?Parameters, +Arguments, -Others) is semidet.
%   @private
bind_parameters([], Others, Others).
bind_parameters([Argument|Parameters], [Argument|Arguments], Others) :-
    bind_parameters(Parameters, Arguments, Others).
