% Messages from one part of a program to whichever others are listening.

%!  listener(?Message, ?Listener, ?Goal) is nondet.
%   The newest comes first.
%   @private
:- dynamic listener/3.

%!  listen(?Message, :Goal) is det.
%!  listen(+Listener, ?Message, :Goal) is det.
%   Has Goal called for each broadcast that unifies with Message, unless it would be already. Listener is any term
%   that `unlisten/1` can be given later, and by default the module.
:- meta_predicate listen(?, 0), listen(+, ?, 0).
listen(Message, Goal) :-
    strip_module(Goal, Module, _),
    listen(Module, Message, Goal).

listen(Listener, Message, Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   \+ \+ listener(Message, Listener, Module:Goal)
    ->  true
    ;   asserta(listener(Message, Listener, Module:Goal))
    ).

%!  unlisten(?Listener) is det.
%!  unlisten(?Listener, ?Message) is det.
%!  unlisten(?Listener, ?Message, :Goal) is det.
%   Undoes each `listen/3` that unifies with the arguments.
:- meta_predicate unlisten(?, ?, :).
unlisten(Listener) :-
    retractall(listener(_, Listener, _)).

unlisten(Listener, Message) :-
    retractall(listener(Message, Listener, _)).

unlisten(Listener, Message, Qualified) :-
    strip_module(Qualified, Module, Goal),
    retractall(listener(Message, Listener, Module:Goal)).

%!  listening(?Listener, ?Message, ?Goal) is nondet.
%   True of each `listen/3` that is in force. Goal has its module in front.
listening(Listener, Message, Goal) :-
    listener(Message, Listener, Goal).

%!  broadcast(?Message) is det.
%   Calls the goal of each listener for Message once, the newest first, and keeps none of their bindings.
broadcast(Message) :-
    \+ ( listener(Message, _, Goal), ( call(Goal) -> fail ) ).

%!  broadcast_request(?Message) is nondet.
%   True for each answer of each listener for Message.
broadcast_request(Message) :-
    listener(Message, _, Goal),
    call(Goal).
