% Dates and time stamps.

?- date_time_stamp(date(1970, 1, 2), Next), date_time_stamp(date(2000, 14, 31, 1, 2, 3.5, 3600, -, -), Overflowed).
%@ Next = 86400.0,
%@ Overflowed = 983584923.5.

?- stamp_date_time(951782400, Leap, 'UTC'), stamp_date_time(-1, East, -7200).
%@ Leap = date(2000, 2, 29, 0, 0, 0.0, 0, 'UTC', -),
%@ East = date(1970, 1, 1, 1, 59, 59.0, -7200, -, -).

?- stamp_date_time(0, _Date, 0), date_time_value(date, _Date, Day), \+ date_time_value(time_zone, _Date, _).
%@ Day = date(1970, 1, 1).

?- format_time(atom(Text), '%a %e %B %Y, %I:%M:%S.%3f %p, day %j of week %V%%', 1709647509.25).
%@ Text = 'Tue  5 March 2024, 02:05:09.250 PM, day 065 of week 10%'.

?- format_time(atom(Text), '%F %T%:z', date(2020, 1, 32, 3, 4, 5.5, -19800, -, -)).
%@ Text = '2020-02-01 03:04:05+05:30'.

?- format_time(atom(Week), '%G-%V-%u', date(2021, 1, 3)).
%@ Week = '2020-53-7'.

?- format_time(current_output, '%q', 0).
%@ error: there is no format '%q'

?- parse_time('2020-03-04T10:20:30.5+01:00', Stamp), parse_time("1970-01-02", Day), \+ parse_time('2020-13-01', _).
%@ Stamp = 1583313630.5,
%@ Day = 86400.0.

?- day_of_the_week(date(2024, 3, 3), Sunday), day_of_the_year(date(2024, 3, 3), Day).
%@ Sunday = 7,
%@ Day = 63.

?- time(format_time(atom(_), '%c', 0)).
%@ % 1 inferences
%@ true.
