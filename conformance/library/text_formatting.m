%% whole-number conversions
a = sprintf('%d|%i|%5d|%-5d|%05d|%+d|% d', 1, -2, 3, 4, 5, 6, 7);
b = sprintf('%x %X %o %#o %#x %u', 255, 255, 8, 8, 255, 3);
c = sprintf('%5.2d|%.0d|%08.3d|%+u', 3, 0, 5, 1);
d = sprintf('%d %u', intmax('int64'), intmax('uint64'));
f = sprintf('%ld %lu %hd', 1, 2, 3);
g = sprintf('%d', true);

%% whole-number conversions of other numbers
a = sprintf('%d ', 1.5, 1e10, 1e10 + 0.5, 2^53, 2^63, 1e20, -1e20);
b = sprintf('%5d|%.2d|%u|%x|%010d', pi, pi, -1, 1.5, 1.5);
c = sprintf('%d', single(0.1));
d = sprintf('%d', intmax('uint64'));

%% floating conversions
a = sprintf('%f|%8.3f|%-8.1f|%+e|%E|%g|%G|%#g|%.f', pi, pi, pi, pi, 1e-10, 1e5, 1e-10, 1, 2.5);
b = sprintf('%f', int8(3));
c = sprintf('%f %f', 1 + 2i, 3);
d = sprintf('%g', -0);

%% Inf, NaN and NA
a = sprintf('%d|%5f|%-5g|%+e|%05d|%x|%s|%c|%.1f|% d', NaN, Inf, -Inf, Inf, NaN, Inf, Inf, NaN, NA, Inf);

%% text conversions
a = sprintf('%s|%5s|%-5s|%.1s|%05s', 'ab', 'ab', 'ab', 'ab', 'ab');
b = sprintf('%c|', 'abc', 66);
c = sprintf('%d %s', 'abc', 'def');
d = sprintf('%s', ['ab'; 'cd']);
f = sprintf('%5s|', 'é');
g = sprintf('%c%s|', 'abc');
h = sprintf('%f', 'a');

%% text conversions of numbers
a = sprintf('%s|', 65, [66 67], int8(68));
b = sprintf('%s|', pi, -1, 300);
c = sprintf('%s|', [65 66 pi 67 68]);
d = sprintf('%c|', pi, -1, 955, 200);

%% the template is used again
a = sprintf('%d,%d\n', [1 2; 3 4]);
b = sprintf('a%db%dc', 1, 2, 3);
c = sprintf('a%db%%c%d', 1);
d = sprintf('abc', 1, 2);
f = sprintf('%s=%d;', 'ab', 1, 'c', 2);
g = sprintf('%d %d %5.1f|', 1:100);
h = sprintf('%d %g%%\n', [1:30; 1:30] / 4);
k = sprintf('%d|%x|%f ', [-20:20, NaN, Inf, 0.5]);
m = sprintf('%d ', (1:40) + 0.5);
n = sprintf('%c', 60:100);

%% missing and empty arguments
a = sprintf('a%db%sc');
b = sprintf('a%5db%5sc', []);
c = sprintf('a%5db%5fc%5sd%5ce', [], [], [], []);
d = sprintf('%d,', [], 1, [], 2);
f = sprintf('%s|%s|', 'a', '');
g = sprintf('');
h = sprintf('%s', []);

%% widths from arguments
a = sprintf('%*d|%-*d|%.*f|', 5, 1, 4, 2, 2, pi);
b = sprintf('%*s|', 5, 'ab');
c = sprintf('%*.*f|', [8 2 pi]);
d = sprintf('%*d|', 5);
try, sprintf('%*d', -4, 1); catch f, end

%% escapes depend on the quotes
a = sprintf('a\n\t\101\x41\\');
b = sprintf("a\\n");
c = sprintf('%s', 'a\n');
d = sprintf(sprintf('\\n'));
f = sprintf(sprintf("\\n"));

%% bad templates and arguments
try, sprintf('%'); catch a, end
try, sprintf('%y', 1); catch b, end
try, sprintf('%lld', 1); catch c, end
try, sprintf('%lf', 1); catch d, end
try, sprintf('%d', {1}); catch f, end
try, sprintf(1); catch g, end
try, fprintf(1, 2); catch h, end
try, fprintf(99, 'a'); catch k, end

%% printing
printf('%d %s\n', 1, 'a')
fprintf('%d\n', [1 2])
fprintf(1, 'é%d\n', 3)
fprintf(stderr, 'unseen\n');
puts('as\n is');
fputs(stdout, "b\n");
fflush(stdout);
fdisp(stdout, [1 2])
a = fprintf('ab');

%% sscanf of numbers
[a, b, c, d] = sscanf('1 2 3', '%d');
[f, g, h, k] = sscanf('1 2 x', '%d');
[m, n, p, q] = sscanf('', '%d');
[r, s, t, u] = sscanf('1.5 2e3 -.5 4 ', '%f');
[v, w, x, y] = sscanf('1.5 2e3 -.5 4 5', '%f %f');
[z, a2, b2, c2] = sscanf('inf -Inf nan NA 5. --1 1d2', '%f');
d2 = sscanf('1.5', '%d');
f2 = sscanf('010 0x1f -9', '%i');
g2 = sscanf('ff 17', '%x %o');
h2 = sscanf('99999999999 -99999999999', '%d');
k2 = sscanf('99999999999', '%ld');
m2 = sscanf('-1', '%u');
n2 = sscanf('12345', '%2d');
p2 = sscanf('1e', '%f');
q2 = sscanf('1.2345', '%3f');

%% sscanf of text
[a, b] = sscanf('ab cd', '%s');
c = sscanf('a 1', '%s %d');
[d, f] = sscanf('ab cd', '%2c');
g = sscanf('a=1', '%*[a-z]=%d');
h = sscanf('ab,c', '%[^,],');
k = sscanf('x', '%*s');
m = sscanf('abcde', '%2s');

%% sscanf with literals
a = sscanf('1,2,3', '%d,');
[b, c, d, f] = sscanf('1 ,2', '%d,');
g = sscanf('5% 6', '%d%% %d');
h = sscanf("1\n2", '%d\n');
k = sscanf('x: 3', 'x: %d');
m = sscanf(' x3', 'x%d');

%% sscanf with a size
[a, b, c, d] = sscanf('1 2 3', '%d', 2);
f = sscanf('1 2 3', '%d', 5);
g = sscanf('1 2 3', '%d', [2 Inf]);
h = sscanf('1', '%d', [2 3]);
k = sscanf('1 2 3', '%d', [1 2]);
m = sscanf('1 2', '%d', 0);
n = sscanf('ab cd', '%s', 1);
p = sscanf('ab cd', '%s', [2 Inf]);
q = sscanf('1 ab', '%d %s', 2);

%% sscanf as in C
[a, b, c] = sscanf('1 ab', '%d %s', 'C');
[d, f, g] = sscanf('1', '%d %s', 'C');
[h, k] = sscanf('1 2 3', '%d', 'C');

%% sscanf's errors
try, sscanf('1', '%y'); catch a, end
try, sscanf(1, '%d'); catch b, end
try, sscanf('1', 1); catch c, end
try, sscanf('1', '%d', -1); catch d, end
try, sscanf('1', '%d', [Inf 2]); catch f, end
