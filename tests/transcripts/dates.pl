% Dates and time stamps.

:- setenv('TZ', 'UTC0').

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

% The calendar has no last year.
?- stamp_date_time(1e13, Late, 'UTC'), date_time_stamp(Late, Back), stamp_date_time(-1e12, Early, 0).
%@ Late = date(318857, 5, 20, 17, 46, 40.0, 0, 'UTC', -),
%@ Back = 10000000000000.0,
%@ Early = date(-29719, 4, 5, 22, 13, 20.0, 0, -, -).

?- format_time(atom(Text), '%c|%x|%C|%g|%U|%W|%w|%k|%l|%P|%r|%s|%0f|%12f', 4102444799.25).
%@ Text = 'Thu Dec 31 23:59:59 2099|12/31/99|20|99|52|52|4|23|11|pm|11:59:59 PM|4102444799||250000000000'.

?- format_time(atom(Text), '%T.%3f', 59.9996).
%@ Text = '00:00:59.999'.

?- catch(stamp_date_time(1e30, _, 0), error(Huge, _), true), catch(format_time(atom(_), '%', 0), error(Cut, _), true),
   catch(format_time(atom(_), '%a', 0, french), error(Locale, _), true).
%@ Huge = representation_error(time),
%@ Cut = existence_error(format, '%'),
%@ Locale = domain_error(locale, french).

?- parse_time('2024-W10-2', Week), parse_time('2024-065', Day), parse_time('2024-03-05T00', Hour),
   parse_time('Fri, 08 Dec 2006 15:29:44 GMT', Format, Mail), \+ parse_time('2024-07-01T25:00:00Z', _).
%@ Week = Day, Day = Hour, Hour = 1709596800.0,
%@ Format = rfc_1123,
%@ Mail = 1165591784.0.

% Local time, by the rule of New York.
:- setenv('TZ', 'EST5EDT,M3.2.0,M11.1.0').

?- stamp_date_time(1700000000.5, Winter, local), stamp_date_time(1720000000, Summer, local).
%@ Winter = date(2023, 11, 14, 17, 13, 20.5, 18000, 'EST', false),
%@ Summer = date(2024, 7, 3, 5, 46, 40.0, 14400, 'EDT', true).

?- date_time_stamp(date(2024, 7, 1), Midnight), date_time_stamp(date(2024, 7, 1, 12, 0, 0, West, Zone, Summer), Noon).
%@ Midnight = 1719806400.0,
%@ West = 14400,
%@ Zone = 'EDT',
%@ Summer = true,
%@ Noon = 1719849600.0.

?- date_time_stamp(date(2024, 7, 1, 12, 0, 0, _, 'UTC', _), Noon), parse_time('2024-07-01T12:00', Noon).
%@ Noon = 1719835200.0.

% An hour that is skipped, and one that comes twice.
?- date_time_stamp(date(2024, 3, 10, 2, 30, 0, _, _, _), Skipped),
   date_time_stamp(date(2024, 11, 3, 1, 30, 0, _, _, true), First),
   date_time_stamp(date(2024, 11, 3, 1, 30, 0, _, _, false), Second).
%@ Skipped = 1710055800.0,
%@ First = 1730611800.0,
%@ Second = 1730615400.0.

?- forall(member(Time, [1720000000, date(2024, 1, 1), date(2024, 7, 1, 9, 0, 0, 0, -, -),
                        date(2024, 7, 1, 9, 0, 0, -3600, 'CET', false), date(2024, 7, 1, 9, 0, 0, -3600, -, -)]),
          format_time(current_output, '%F %R %z %Z%n', Time)).
%@ 2024-07-03 05:46 -0400 EDT
%@ 2024-01-01 00:00 -0500 EST
%@ 2024-07-01 09:00 +0000 UTC
%@ 2024-07-01 09:00 +0100 CET
%@ 2024-07-01 09:00 +0100 +0100
%@ true.

% Every stamp comes back from its local date, in the hour that comes twice too.
?- forall(( between(-6, 6, _Step), member(_Change, [1710054000, 1730613600]), _Stamp is _Change + 1200 * _Step ),
          ( stamp_date_time(_Stamp, date(_Y, _M, _D, _H, _N, _S, _West, _, _Summer), local),
            date_time_stamp(date(_Y, _M, _D, _H, _N, _S, _Found, _, _Summer), _Back),
            _Back =:= _Stamp, _Found == _West )).
%@ true.
