%% strcmp
a = strcmp('a', 'a');
b = strcmp('a', 'ab');
c = strcmp('', '');
d = strcmp('', char(zeros(1, 0)));
f = strcmp('ab', ['a'; 'b']);
g = strcmp(97, 'a');
h = strcmp(1, 1);
k = strcmpi('aB', "Ab");
m = strcmpi('a', 'b');

%% strcmp with cells
a = strcmp(['a'; 'b'], {'a', 'c'});
b = strcmp(['a'; 'b'], {'a'});
c = strcmp(['a'; 'b'], {'a', 'b', 'c'});
d = strcmp({'a'}, {'a', 'b'});
f = strcmp({'a', 1; 'b', 'a'}, 'a');
g = strcmp({}, 'a');
h = strcmp('', {'', char(zeros(1, 0))});
k = strcmp({'a'}, 1);
m = strcmp({1}, {1});
n = strcmpi({'A', 'b'}, {'a', 'c'});
try, strcmp({'a', 'b'}, {'a'; 'b'}); catch p, end

%% strncmp
a = strncmp('abc', 'abd', 2);
b = strncmp('abc', 'abd', 3);
c = strncmp('ab', 'ab', 3);
d = strncmp('a', 'ab', 2);
f = strncmp('abc', {'abd', 'a', 1}, 2);
g = strncmp({'ab', 'a'}, 'ab', 3);
h = strncmpi('AB', 'ab', 2);
k = strncmp('a', 'b', 0);
m = strncmp('', '', 1);

%% strfind
a = strfind('abababa', 'aba');
b = strfind('abababa', 'aba', 'overlaps', false);
c = strfind('abc', 'x');
d = strfind('', 'x');
f = strfind('abc', '');
g = strfind('a', 'abc');
h = strfind({'a', '', 'xx'}, 'x');
k = strfind('aa', 'a', 'forcecelloutput', true);
m = strfind(repmat('abaa', 1, 600), 'aaa')(end);
try, strfind(1, 'a'); catch n, end
try, strfind('a', 1); catch p, end
try, strfind({1}, 'a'); catch q, end
try, strfind('a', 'a', 'foo', 1); catch r, end

%% strrep
a = strrep('aaa', 'aa', 'b');
b = strrep('aaa', 'aa', 'b', 'overlaps', false);
c = strrep('a', 'a', '');
d = strrep('', 'a', 'b');
f = strrep('a', '', 'b');
g = strrep({'a', 'b'}, 'a', 'xy');
h = strrep('abababa', 'aba', 'x');
try, strrep(1, 'a', 'b'); catch k, end
try, strrep({1}, 'a', 'b'); catch m, end
try, strrep('a', 1, 'b'); catch n, end

%% index, rindex and findstr
a = index('abab', 'b');
b = index('abab', 'x');
c = index({'ab', 'x'}, 'b');
d = rindex('abab', 'b');
f = index(['ab'; 'ba'], 'b', 'last');
g = findstr('aaa', 'aa');
h = findstr('a', 'bab');
try, index('abab', 'b', 'x'); catch k, end
try, index(1, 'a'); catch m, end

%% strmatch
a = strmatch('ap', {'apple', 'ap', 'b'});
b = strmatch('ap', ['apple'; 'ap   '], 'exact');
c = strmatch('x', {'a'});
d = strmatch('x', {'a', 'b'});
f = strmatch('x', ['a'; 'b']);
g = strmatch({'a'}, {'a'; 'ab'});
h = strmatch('a ', {'a', 'a b', 'ab'});
try, strmatch(1, 'a'); catch k, end
try, strmatch('a', 1); catch m, end

%% startsWith and endsWith
a = startsWith('abc', 'a');
b = startsWith({'abc'; 'b'}, {'b', 'x'});
c = startsWith('abc', 'A', 'ignorecase', true);
d = endsWith('abc', '');
f = endsWith({'a.m', 'a.py'}, '.m');
g = startsWith(['ab'; 'cd'], 'a');
try, startsWith(1, 'a'); catch h, end
try, endsWith('a', 1); catch k, end
try, startsWith('a', 'a', 'x', 1); catch m, end

%% validatestring
a = validatestring('r', {'red', 'green'});
b = validatestring('A', {'abc', 'ab'});
try, validatestring('x', {'red', 'green'}); catch c, end
try, validatestring('x', {'red'}, 'f', 'v', 2); catch d, end
try, validatestring('x', {'red'}, 2); catch f, end
try, validatestring('b', {'blue', 'black'}, 'f'); catch g, end
try, validatestring(1, {'a'}); catch h, end

%% strsplit
[a, b] = strsplit('a,,b', ',');
c = strsplit(',a,', ',');
d = strsplit('', ',');
[f, g] = strsplit("a  b\tc");
h = strsplit('a, b', {',', ' '});
k = strsplit('abc', '');
m = strsplit('a,,b', ',', false);
n = strsplit("a\nb", '\n');
p = strsplit('a.b', '.');
q = strsplit('a,,b', ',', 'CollapseDelimiters', false);
r = strsplit('a1b', '\d', 'delimitertype', 'regularexpression');
try, strsplit(1); catch s, end
try, strsplit(['a'; 'b'], 'a'); catch t, end
try, strsplit('a', 'b', 'foo', 1); catch u, end
try, strsplit('a', 'b', 'delimitertype', 'x'); catch v, end

%% ostrsplit
a = ostrsplit('a,,b;', ',;');
b = ostrsplit('a,,b;', ',;', true);
c = ostrsplit('', ',');
d = ostrsplit(['a,b '; 'cdef'], ',');
f = ostrsplit(',', ',', true);
try, ostrsplit(1, 2); catch g, end

%% strtok
[a, b] = strtok('  a b');
[c, d] = strtok('a');
[f, g] = strtok('  ');
[h, k] = strtok('');
[m, n] = strtok({'a b', '', ' ', 'c'});
[p, q] = strtok('a,b', '');
[r, s] = strtok('14*27+31', '+-*/]^');
try, strtok(1); catch t, end
try, strtok(['a b'; 'cd ']); catch u, end

%% strrep takes a character matrix row by row
a = strrep(['ab'; 'ba'], 'ab', 'xyz'); b = strrep(['ab'; 'cb'], 'ac', 'xy');

%% strmatch with blanks, and with another option than exact
a = strmatch(' ', '   '); b = strmatch('a', {'a', 'ab'}, 'other');

%% shortened and lengthened names of options
a = startsWith("Octave", "oc", "ign", true);
b = regexp("ab cd", '\w+', "matches");
c = regexprep("ab", "(a)", "$1$1", "tokenize");

%% strmatch of blanks and of nothing
warning("off", "all");
a = strmatch(" ", {"a", " b"});
b = strmatch("", {"a", ""});

%% isstrprop, strchr and erase
a = isstrprop('a1 B', 'alpha'); b = isstrprop({'a1', ' '}, 'wspace'); c = isstrprop('a1_', 'alphanum');
d = strchr('hello', 'lo'); f = strchr('hello', 'l', 1, 'last');
g = erase('abcabc', {'b', 'bc'}); h = erase({'ca', 'ba'}, 'a'); k = erase('aaa', 'aa');
m = erase(['ab'; 'cb'], 'b');
