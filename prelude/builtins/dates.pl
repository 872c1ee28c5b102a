% Dates of the Gregorian calendar, and time stamps: the seconds since 1970 began in UTC.

%!  date_time_stamp(+Date, -Stamp) is det.
%   Date is `date(Year, Month, Day)` or `date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer)`.
%   Offset is in seconds west of UTC. An unbound time of day or Offset is 0, and a field may overflow.
date_time_stamp(Date, Stamp) :-
    must_be(compound, Date),
    (   Date = date(Year, Month, Day)
    ->  Given = [0, 0, 0, 0]
    ;   Date = date(Year, Month, Day, H, M, S, O, _, _)
    ->  Given = [H, M, S, O]
    ;   type_error(date, Date)
    ),
    or_zeros(Given, [Hour, Minute, Second, Offset]),
    day_number(Year, Month, Day, Days),
    Stamp is float(((Days * 24 + Hour) * 60 + Minute) * 60 + Second + Offset).

%!  or_zeros(+Given, -Values) is det.
%   @private
or_zeros([], []).
or_zeros([Given|Later], [Value|Values]) :-
    ( var(Given) -> Value = 0 ; Value = Given ),
    or_zeros(Later, Values).

%!  day_number(+Year, +Month, +Day, -Days) is det.
%   Years are counted from March here, which puts the leap day last.
%   @private
day_number(Year, Month, Day, Days) :-
    Years is Year + (Month - 3) div 12,
    Months is (Month - 3) mod 12,
    Days is 365 * Years + Years div 4 - Years div 100 + Years div 400 + (153 * Months + 2) // 5 + Day - 719469.

%!  stamp_date_time(+Stamp, -Date, ?Zone) is det.
%   Date is the `date/9` of Stamp in Zone, which is an offset or `'UTC'`. The zone `local` is UTC too.
stamp_date_time(Stamp, Date, Zone) :-
    (   integer(Zone)
    ->  Offset = Zone,
        Name = (-)
    ;   memberchk(Zone, [local, 'UTC'])
    ->  Offset = 0,
        Name = 'UTC'
    ;   domain_error(timezone, Zone)
    ),
    Whole is floor(Stamp) - Offset,
    Days is Whole div 86400,
    Hour is Whole mod 86400 // 3600,
    Minute is Whole mod 3600 // 60,
    Second is float(Whole mod 60 + (Stamp - floor(Stamp))),
    civil_day(Days, Year, Month, Day),
    Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, -).

%!  civil_day(+Days, -Year, -Month, -Day) is det.
%   @private
civil_day(Days, Year, Month, Day) :-
    Near is 1970 + Days * 400 div 146097,
    day_number(Near, 1, 1, NewYear),
    Later is 12 * Near + (Days - NewYear) div 28 + 1,
    month_of(Days, Later, Year, Month, Day).

%!  month_of(+Days, +Months, -Year, -Month, -Day) is det.
%   Goes back from a count of Months that is not too small.
%   @private
month_of(Days, Months, Year, Month, Day) :-
    day_number(0, Months + 1, 1, First),
    (   First =< Days
    ->  Year is Months div 12,
        Month is Months mod 12 + 1,
        Day is Days - First + 1
    ;   Earlier is Months - 1,
        month_of(Days, Earlier, Year, Month, Day)
    ).

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%   Value is the `year`, `month`, `day`, `hour`, `minute`, `second`, `utc_offset`, `time_zone`, `daylight_saving`,
%   `date` or `time` of a `date/9`. One that is `-` is missing.
date_time_value(Key, date(Y, M, D, H, N, S, Offset, Zone, Summer), Value) :-
    Fields = [ year-Y, month-M, day-D, hour-H, minute-N, second-S, utc_offset-Offset, time_zone-Zone,
               daylight_saving-Summer, date-date(Y, M, D), time-time(H, N, S)
             ],
    ( var(Key) -> item(Key-Found, Fields) ; memberchk(Key-Found, Fields) ),
    Found \== (-),
    Value = Found.

%!  date(-Today) is det.
%   Today is `date(Year, Month, Day)`.
date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%!  day_of_the_week(+Date, -Number) is det.
%!  day_of_the_year(+Date, -Number) is det.
%   Number counts from 1, for Monday or for the first of January, to `date(Year, Month, Day)`.
day_of_the_week(date(Year, Month, Day), Number) :-
    day_number(Year, Month, Day, Days),
    Number is (Days + 3) mod 7 + 1.
day_of_the_year(date(Year, Month, Day), Number) :-
    day_number(Year, Month, Day, Days),
    day_number(Year, 1, 0, Before),
    Number is Days - Before.

%!  format_time(+Destination, +Template, +Time) is det.
%!  format_time(+Destination, +Template, +Time, +Locale) is det.
%   Writes Template to a stream or a sink, with a part of Time, a stamp or a date, for each directive of C's
%   `strftime`: `%Y-%m-%d %H:%M:%S`, `%a`, `%B`, `%j` and the rest. `%3f` is the fraction of a second in 3 digits, and
%   `%:z` the offset with a colon. The names are English in every Locale.
format_time(Destination, Template, Time) :-
    (   number(Time)
    ->  stamp_date_time(Time, Date, local)
    ;   date_time_stamp(Time, Stamp),
        ( Time = date(_, _, _, _, _, _, Offset, _, _), integer(Offset) -> true ; Offset = 0 ),
        stamp_date_time(Stamp, Date, Offset)
    ),
    time_text(Template, Date, Text),
    format(Destination, "~w", [Text]).
format_time(Destination, Template, Time, _) :-
    format_time(Destination, Template, Time).

%!  time_text(+Template, +Date, -Text) is det.
%   @private
time_text(Template, Date, Text) :-
    string_chars(Template, Characters),
    time_parts(Parts, Date, Characters, []),
    atomics_to_string(Parts, Text).

%!  time_parts(-Parts, +Date)// is det.
%   @private
time_parts([Part|Parts], Date) -->
    ['%'], time_directive(Directive), !, { time_part(Directive, Date, Part) }, time_parts(Parts, Date).
time_parts([Character|Parts], Date) --> [Character], !, time_parts(Parts, Date).
time_parts([], _) --> [].

%!  time_directive(-Directive)// is semidet.
%   @private
time_directive(fraction(6)) --> [f], !.
time_directive(fraction(Digits)) --> [Digit, f], { char_type(Digit, digit(Digits)) }, !.
time_directive(offset(:)) --> [:, z], !.
time_directive(offset('')) --> [z], !.
time_directive(Letter) --> [Letter].

%!  time_part(+Directive, +Date, -Part) is det.
%   @private
time_part(Directive, Date, Part) :-
    (   stands_for(Directive, Template)
    ->  time_text(Template, Date, Part)
    ;   time_number(Directive, Date, Expression, Width, Fill)
    ->  format(atom(Part), "~*t~d~*|", [Fill, Expression, Width])
    ;   time_word(Directive, Date, Word)
    ->  Part = Word
    ;   atom_concat('%', Directive, Unknown),
        existence_error(format, Unknown)
    ).

%!  stands_for(+Letter, -Template) is semidet.
%   @private
stands_for(c, "%a %b %e %T %Y").
stands_for(+, "%c").
stands_for('D', "%m/%d/%y").
stands_for('F', "%Y-%m-%d").
stands_for(h, "%b").
stands_for(n, "\n").
stands_for(r, "%I:%M:%S %p").
stands_for('R', "%H:%M").
stands_for(t, "\t").
stands_for('T', "%H:%M:%S").
stands_for(x, "%D").
stands_for('X', "%T").

%!  time_number(+Directive, +Date, -Expression, -Width, -Fill) is semidet.
%   A week of the standard belongs to the year that has its Thursday.
%   @private
time_number(Directive, Date, Expression, Width, Fill) :-
    Date = date(Year, Month, Day, Hour, Minute, Second, _, _, _),
    day_of_the_week(date(Year, Month, Day), Weekday),
    day_of_the_year(date(Year, Month, Day), Ordinal),
    day_number(Year, Month, Day + 4 - Weekday, Thursday),
    civil_day(Thursday, WeekYear, _, _),
    day_number(WeekYear, 1, 1, NewYear),
    date_time_stamp(Date, Stamp),
    Scale = 10 ^ Width,
    memberchk(Directive-Width-Expression,
              [ 'Y'-1-Year, y-2-(Year mod 100), 'C'-2-(Year div 100), m-2-Month, d-2-Day, e-2-Day, j-3-Ordinal,
                'H'-2-Hour, k-2-Hour, 'I'-2-((Hour + 11) mod 12 + 1), l-2-((Hour + 11) mod 12 + 1), 'M'-2-Minute,
                'S'-2-floor(Second), s-1-floor(Stamp), u-1-Weekday, w-1-(Weekday mod 7),
                'U'-2-((Ordinal + 6 - Weekday mod 7) // 7), 'W'-2-((Ordinal + 7 - Weekday) // 7),
                'G'-1-WeekYear, g-2-(WeekYear mod 100), 'V'-2-((Thursday - NewYear) // 7 + 1),
                fraction(Width)-Width-min(round(float_fractional_part(Second) * Scale), Scale - 1)
              ]),
    ( memberchk(Directive, [e, k, l]) -> Fill = 0'\s ; Fill = 0'0 ).

%!  time_word(+Directive, +Date, -Word) is semidet.
%   @private
time_word('%', _, '%').
time_word('Z', _, 'UTC').
time_word('A', date(Year, Month, Day, _, _, _, _, _, _), Name) :-
    day_of_the_week(date(Year, Month, Day), Number),
    arg(Number, days('Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'), Name).
time_word('B', date(_, Month, _, _, _, _, _, _, _), Name) :-
    arg(Month,
        months('January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
               'November', 'December'),
        Name).
time_word(a, Date, Short) :- time_word('A', Date, Name), sub_atom(Name, 0, 3, _, Short).
time_word(b, Date, Short) :- time_word('B', Date, Name), sub_atom(Name, 0, 3, _, Short).
time_word(p, Date, Half) :- arg(4, Date, Hour), ( Hour < 12 -> Half = 'AM' ; Half = 'PM' ).
time_word('P', Date, Half) :- time_word(p, Date, Upper), downcase_atom(Upper, Half).
time_word(offset(Colon), date(_, _, _, _, _, _, West, _, _), Word) :-
    ( West > 0 -> Sign = (-) ; Sign = (+) ),
    format(atom(Word), "~w~`0t~d~3|~w~|~`0t~d~2+", [Sign, abs(West) // 3600, Colon, abs(West) // 60 mod 60]).

%!  parse_time(+Text, -Stamp) is semidet.
%!  parse_time(+Text, ?Format, -Stamp) is semidet.
%   Stamp is the time in a Text such as `2024-03-05` or `2024-03-05T14:05:09.5+01:00`. Format is `iso_8601`.
parse_time(Text, Stamp) :-
    parse_time(Text, _, Stamp).
parse_time(Text, iso_8601, Stamp) :-
    string_codes(Text, Codes),
    written_date(Date, Codes, []),
    !,
    date_time_stamp(Date, Stamp).

%!  written_date(-Date)// is nondet.
%   @private
written_date(date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    two_digits(Century), two_digits(Years), field(0'-, Month), field(0'-, Day),
    { Year is 100 * Century + Years, between(1, 12, Month), between(1, 31, Day) },
    (   ( "T" ; " " ), two_digits(Hour), field(0':, Minute)
    ->  ( field(0':, Whole) -> ( "." -> decimals(Fraction) ; { Fraction = 0 } ), { Second is Whole + Fraction } ; [] ),
        written_offset(West)
    ;   []
    ).

%!  written_offset(-West)// is nondet.
%   @private
written_offset(0) --> "Z" ; [].
written_offset(West) -->
    ( "+" -> { Sign = -1 } ; "-", { Sign = 1 } ),
    two_digits(Hours),
    ( field(0':, Minutes) -> [] ; { Minutes = 0 } ),
    { West is Sign * (Hours * 60 + Minutes) * 60 }.

%!  field(+Separator, -Number)// is semidet.
%!  two_digits(-Number)// is semidet.
%!  decimals(-Fraction)// is det.
%   @private
field(Separator, Number) --> ( [Separator] -> [] ; [] ), two_digits(Number).
two_digits(Number) --> [A, B], { code_type(A, digit(Tens)), code_type(B, digit(Ones)), Number is 10 * Tens + Ones }.
decimals(Fraction) --> [Code], { code_type(Code, digit(Digit)) }, !, decimals(Rest), { Fraction is (Digit + Rest) / 10 }.
decimals(0) --> [].
