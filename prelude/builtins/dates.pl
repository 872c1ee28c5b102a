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
    maplist(or_zero, Given, [Hour, Minute, Second, Offset]),
    day_number(Year, Month, Day, Days),
    Stamp is float(((Days * 24 + Hour) * 60 + Minute) * 60 + Second + Offset).

%!  or_zero(?Given, -Value) is det.
%   @private
or_zero(Given, Value) :-
    ( var(Given) -> Value = 0 ; Value = Given ).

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
    Near is 1970 + Days * 400 div 146097,
    once(( between(-1, 1, Back),
           Year is Near - Back,
           between(0, 11, Earlier),
           Month is 12 - Earlier,
           day_number(Year, Month, 1, First),
           First =< Days
         )),
    Day is Days - First + 1,
    Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, -).

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%   Value is the `year`, `month`, `day`, `hour`, `minute`, `second`, `utc_offset`, `time_zone`, `daylight_saving`,
%   `date` or `time` of a `date/9`. One that is `-` is missing.
date_time_value(Key, date(Y, M, D, H, N, S, Offset, Zone, Summer), Value) :-
    Fields = [ year-Y, month-M, day-D, hour-H, minute-N, second-S, utc_offset-Offset, time_zone-Zone,
               daylight_saving-Summer, date-date(Y, M, D), time-time(H, N, S)
             ],
    ( var(Key) -> member(Key-Found, Fields) ; memberchk(Key-Found, Fields) ),
    Found \== (-),
    Value = Found.
