% The parts of a date, and times as text. The calendar and the zones are in Rust.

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
%   Today is `date(Year, Month, Day)`, in local time.
date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%!  format_time(+Destination, +Template, +Time) is det.
%!  format_time(+Destination, +Template, +Time, +Locale) is det.
%   Writes Template to a stream or a sink, with a part of Time, a stamp or a date, for each directive of C's
%   `strftime`: `%Y-%m-%d %H:%M:%S`, `%a`, `%B`, `%j` and the rest. `%3f` is the fraction of a second in 3 digits, and
%   `%:z` the offset with a colon. A stamp, or a date with no offset, is in local time. The names are English, and
%   Locale is `posix` or `current`.
format_time(Destination, Template, Time) :-
    time_text(Template, Time, Text),
    format(Destination, "~w", [Text]).
format_time(Destination, Template, Time, Locale) :-
    must_be(atom, Locale),
    ( memberchk(Locale, [posix, current, default]) -> true ; domain_error(locale, Locale) ),
    format_time(Destination, Template, Time).

%!  parse_time(+Text, -Stamp) is semidet.
%!  parse_time(+Text, ?Format, -Stamp) is semidet.
%   Stamp is the time in Text. The Format `iso_8601` has `2024-03-05`, `2024-W10-2`, `2024-065` and
%   `2024-03-05T14:05:09.5+01:00`, in UTC unless it gives an offset. `rfc_1123` has `Tue, 05 Mar 2024 14:05:09 GMT`.
parse_time(Text, Stamp) :-
    parse_time(Text, _, Stamp).
parse_time(Text, Format, Stamp) :-
    string_codes(Text, Codes),
    (   Format = iso_8601,
        written_date(Date, Codes, [])
    ->  date_time_stamp(Date, Stamp)
    ;   Format = rfc_1123
    ->  mail_time_stamp(Text, Stamp)
    ;   Format \== iso_8601,
        domain_error(time_format, Format)
    ).

%!  written_date(-Date)// is nondet.
%   @private
written_date(date(Year, Month, Day, Hour, Minute, Second, West, -, -)) -->
    two_digits(Century), two_digits(Years),
    { Year is 100 * Century + Years },
    written_day(Year, Month, Day),
    (   ( "T" ; " " ), two_digits(Hour)
    ->  ( field(0':, Minute) -> written_seconds(Second) ; { Minute = 0, Second = 0 } ),
        { Hour =< 24, Minute =< 59, Second < 61 },
        written_offset(West)
    ;   { West = 0 }
    ).

%!  written_day(+Year, -Month, -Day)// is nondet.
%   A week or a day of the year is given as a day of January, which overflows. The fourth is in the first week.
%   @private
written_day(_, Month, Day) -->
    field(0'-, Month), field(0'-, Day),
    { between(1, 12, Month), between(1, 31, Day) }.
written_day(Year, 1, Day) -->
    separator(0'-), "W", two_digits(Week), separator(0'-), one_digit(Weekday),
    { between(1, 53, Week), between(1, 7, Weekday),
      day_of_the_week(date(Year, 1, 4), Fourth),
      Day is 4 - Fourth + 7 * (Week - 1) + Weekday
    }.
written_day(_, 1, Day) -->
    field(0'-, Tens), one_digit(Ones),
    { Day is 10 * Tens + Ones, between(1, 366, Day) }.

%!  written_seconds(-Second)// is det.
%   @private
written_seconds(Second) -->
    field(0':, Whole),
    !,
    ( "." -> decimals(Fraction) ; { Fraction = 0 } ),
    { Second is Whole + Fraction }.
written_seconds(0) --> [].

%!  written_offset(-West)// is nondet.
%   @private
written_offset(0) --> "Z" ; [].
written_offset(West) -->
    ( "+" -> { Sign = -1 } ; "-", { Sign = 1 } ),
    two_digits(Hours),
    ( field(0':, Minutes) -> [] ; { Minutes = 0 } ),
    { West is Sign * (Hours * 60 + Minutes) * 60 }.

%!  field(+Separator, -Number)// is semidet.
%!  separator(+Separator)// is det.
%!  two_digits(-Number)// is semidet.
%!  one_digit(-Number)// is semidet.
%!  decimals(-Fraction)// is det.
%   @private
field(Separator, Number) --> separator(Separator), two_digits(Number).
separator(Separator) --> ( [Separator] -> [] ; [] ).
two_digits(Number) --> one_digit(Tens), one_digit(Ones), { Number is 10 * Tens + Ones }.
one_digit(Number) --> [Code], { code_type(Code, digit(Number)) }.
decimals(Fraction) --> one_digit(Digit), !, decimals(Rest), { Fraction is (Digit + Rest) / 10 }.
decimals(0) --> [].
