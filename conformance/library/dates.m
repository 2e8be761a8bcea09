%% tic and toc
tic;
a = toc >= 0;
t = tic;
b = class(t);
c = toc(t) < 60;
clear t;
s = evalc('toc');
d = s(1:16);
clear s;

%% the clocks
a = size(clock());
b = cputime() >= 0;
c = time() > 1e9;
d = abs(now() - datenum(clock())) < 1e-3;
e = numel(date());

%% etime
a = etime([2000 12 31 23 59 58], [2001 1 1 0 0 1.5]);
b = etime([2000 1 1 0 0 0; 2000 2 1 0 0 0], [2000 3 1 0 0 0; 2000 3 1 0 0 0]);

%% etime(1, 2) is refused
etime(1, 2);

%% datenum
a = datenum(2005, 5, 19);
[b, s] = datenum([1417 8 24 12 30 1]);
c = datenum(1966, magic(3), 1);
d = datenum(2000, [-3 14 1.5], 40);
e = datenum(2000.5, 1, 1);
f = datenum(-5, 3, 1, 6);
g = datenum([2000 1 1; 2001 1 1]);
h = datenum(NaN, 1, 1);

%% datenum of text
a = datenum('12/25/2013', 'mm/dd/yyyy');
b = datenum({'1966-06-14', '1966-06-15'});
c = datenum('07-Sep-2000 15:38:09');

%% datevec
a = datevec(730736.65149);
b = datevec([0 1 60 730000.5 NaN]);
[y, m, d] = datevec([730000 730100; 1 2]);
c = datevec([]);

%% datevec guesses the format
a = datevec({'07-Sep-2000 15:38:09', '09/07/00', '09/07/2000', 'Sep.07,2000', '2000-09-07 15:38:09', '2000/09/07', '7 Sep 2000'});
b = datevec('3:38:09 PM')(2:end);
c = datevec('09/13')(2:end);

%% datevec with a format
a = datevec('10-March-2015 3:04:05.25 AM', 'dd-mmmm-yyyy HH:MM:SS.FFF AM');
b = datevec('03/10/15', 'mm/dd/yy', 1900);
c = datevec('2013-08', 'yyyy-mm');

%% datevec('xx') is refused
datevec('xx');

%% datevec('xx', 'yyyy') is refused
datevec('xx', 'yyyy');

%% datestr by code
for k = 0:31, disp(datestr(730736.65149, k)); end

%% datestr chooses a format
a = datestr(730736);
b = datestr(0.5);
c = datestr([730736; 730737.5]);
d = datestr([]);
e = datestr([2000 9 7 15 38 9.7]);
f = datestr(730736.999999999);
g = datestr('2000-09-07');
h = datestr([1 2 3 4 5 6]);
k = datestr([730736 730737]);
m = datestr(730736.25 + (0:5));

%% datestr with a format
a = datestr(730736.65149, 'dddd, mmmm dd yyyy HH:MM:SS.FFF');
b = datestr(730736.01, 'HH:MM AM');
c = datestr([730736; 730900], 'mmmm');
d = datestr(730736.65149, 'yyyymmdd_HHMMSS');
e = datestr(730736, 'YYYY-mm-DD');

%% weekday
[a, b] = weekday(738427);
[c, d] = weekday([738427 738428], 'long');
e = weekday('25-Dec-2008');

%% eomday and is_leap_year
a = eomday([1900 2000 2004], 2);
b = eomday(2001, 1:12);
c = is_leap_year([1900 2000 2023 2024]);

%% addtodate
d = datenum(2000, 1, 31, 6, 0, 0);
a = addtodate(d, [1 13 -2], 'month');
b = addtodate(d, 2, 'year');
c = addtodate(d, 36, 'hour');

%% gmtime, localtime and mktime
a = gmtime(1e9 + 0.5);
b = mktime(localtime(1e9 + 0.5));

%% asctime and ctime
a = asctime(gmtime(1e9));
b = strcmp(ctime(0), asctime(localtime(0)));

%% strftime
a = strftime('%Y-%m-%d %H:%M:%S %a %b %j %e %T %%', gmtime(1e9));

%% a date vector may lack its minutes or seconds
a = datenum([2000 1 1 3]); b = datenum([2000 1 1 3 4; 2001 2 3 4 5]);

%% dates with only a year, a month or a day
a = datevec("2021");
b = datevec("Mar", "mmm");
c = datevec("23 10:20", "dd HH:MM");
d = datevec("Mar21");
e = datevec("2021-03-04T05:06:07Z");

%% refused: a date template with a field twice
%! any message
a = datevec("3/4/5", "dd/mm/dd");

%% strftime has GNU's fields and flags
t = gmtime(1e9);
a = strftime('%e|%k|%l|%P|%-d|%_m|%^a|%C|%D|%F|%T|%R|%r|%h|%u|%w|%j|%y|%c|%x|%X|%z|%Z|%%|%Q', t);
b = strftime('%10Y|%Ey|%Od|%#b|%05e|%N|%3N|%q|%:z|%::z|%10A|%#p|%_5d|%010T|%^c|%-5d|%', t);
weeks = arrayfun(@(day) strftime('%U %W %V %G %g', gmtime(86400 * day)), ...
                 [10955:10960, 12416:12420, 12782:12786, 14241:14245], 'UniformOutput', false);
t.mon = 13; t.mday = 40;
c = strftime('%d %m %b', t);

%% times before 1970 and far ahead
times = [gmtime(-1.5), gmtime(1.9999999), gmtime(-6e10), gmtime(1e12)];
early = strftime('%Y %C %y %F', times(3));
back = mktime(localtime(-1e9));
