% Dates and time stamps.

?- date_time_stamp(date(1970, 1, 2), Next), date_time_stamp(date(2000, 14, 31, 1, 2, 3.5, 3600, -, -), Overflowed).
%@ Next = 86400.0,
%@ Overflowed = 983584923.5.

?- stamp_date_time(951782400, Leap, 'UTC'), stamp_date_time(-1, East, -7200).
%@ Leap = date(2000, 2, 29, 0, 0, 0.0, 0, 'UTC', -),
%@ East = date(1970, 1, 1, 1, 59, 59.0, -7200, -, -).

?- stamp_date_time(0, _Date, 0), date_time_value(date, _Date, Day), \+ date_time_value(time_zone, _Date, _).
%@ Day = date(1970, 1, 1).
