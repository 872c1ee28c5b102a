% Grammars over files and streams of any size.

%!  phrase_from_file(:Grammar, +File) is nondet.
%!  phrase_from_file(:Grammar, +File, +Options) is nondet.
%!  phrase_from_stream(:Grammar, +Stream) is nondet.
%   True when Grammar describes the codes of all of File, or of the rest of Stream. Options are those of
%   read_file_to_codes/3. Beyond a million characters the list is lazy: it is read as Grammar gets to it, and what no
%   choicepoint can come back to takes no memory.
:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

phrase_from_file(Grammar, File) :-
    phrase_from_file(Grammar, File, []).

phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(call_free('$input':opened_to_read(File, Options, Stream)),
                       call_free(text_for_phrase(Stream, Text)),
                       call_free(( integer(Text) -> true ; close(Stream) ))),
    (   integer(Text)
    ->  call_cleanup(call_free(lazy_phrase(Grammar, Text)), call_free(( forget_text(Text), close(Stream) )))
    ;   phrase(Grammar, Text)
    ).

phrase_from_stream(Grammar, Stream) :-
    text_for_phrase(Stream, Text),
    ( integer(Text) -> lazy_phrase(Grammar, Text) ; phrase(Grammar, Text) ).

%!  lazy_phrase(:Grammar, +Text) is nondet.
%   The list is made here, so that no caller holds on to its start.
%   @private
lazy_phrase(Grammar, Text) :-
    lazy_codes(Text, Codes),
    phrase(Grammar, Codes).

%!  attr_unify_hook(+Block, ?Codes) is semidet.
%   @private
attr_unify_hook(Block, Codes) :-
    lazy_block(Block, Codes).

%!  attribute_goals(+Variable)// is det.
%   @private
attribute_goals(_) --> [].
