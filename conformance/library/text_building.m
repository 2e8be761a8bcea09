%% char
a = char();
b = char(65, 'bc');
c = char({'a', '', 'bc'});
d = char({});
f = char({}, 'a');
g = char('', 'a');
h = char({65, ['a'; 'b']});
k = char([]);
m = char(zeros(0, 3));
n = char(65.6);
p = char(300);
q = char({{'a'}});
r = char('', '');
s = char({''});
t = char(@sin);
u = char(uint8([72 105]));
v = char(65 * ones(2, 2, 2));
try, char(NaN); catch w, end

%% char refuses a struct
%! any message
char(struct())

%% strvcat
a = strvcat('a', '', 'bc');
b = strvcat('');
c = strvcat({'a', ''}, 66);
d = strvcat({});
f = strvcat(['a'; 'b'], 'cd');

%% strcat
a = strcat('a ', 'b ');
b = strcat({'a '}, 'b ');
c = strcat('a ', {'b ', 'c'});
d = strcat(['a '; 'bc'], 'x');
f = strcat();
g = strcat('a', 66);
h = strcat('', '');
k = strcat({}, 'a');
m = strcat(['a'; 'b'], {'x'});
n = strcat({''}, '');
p = strcat([], 'a');
q = strcat("a\t", 'b');
r = strcat("a\n", 'b');
s = strcat('a', ' ', 'b');
t = strcat({'a'}, ' ', 'b');
u = strcat("a ", "b");
try, strcat(['a'; 'b'], ['a'; 'b'; 'c']); catch v, end
try, strcat({'a', 'b'}, {'c'; 'd'}); catch w, end
try, strcat(struct(), 'a'); catch x, end

%% cstrcat, blanks and newline
a = cstrcat('a ', 'b');
b = cstrcat();
c = cstrcat(['a'; 'b'], ['c'; 'd']);
d = blanks(0);
f = blanks(2);
g = newline;
try, cstrcat(1, 2); catch h, end
try, blanks(-1); catch k, end
try, blanks([1 2]); catch m, end

%% strjoin
a = strjoin({'a', 'b'});
b = strjoin({'a', 'b'}, '\n');
c = strjoin({'a', 'b', 'c'}, {'1', '\n'});
d = strjoin({});
f = strjoin({'', ''}, '');
g = strjoin({'a'; 'b'}, {'x'});
try, strjoin({'a', 'b'}, {'1', '2'}); catch h, end

%% strtrim
a = strtrim('  ');
b = strtrim(" a\0");
c = strtrim("\t a b\n");
d = strtrim([' a '; '  b']);
f = strtrim({' a', ' ', {' b '}});
g = strtrim('');
try, strtrim({1}); catch h, end
try, strtrim(1); catch k, end

%% deblank
a = deblank('  ');
b = deblank(" a\0\t");
c = deblank([]);
d = deblank(['a  '; 'bc ']);
f = deblank({' a ', ' ', {'b '}, []});
g = deblank({});
h = deblank(char(zeros(1, 0)));
try, deblank(1); catch k, end

%% upper and lower
a = upper('aé');
b = toupper({'a', ['b'; 'c']});
c = upper(1);
d = lower('');
f = tolower('ÀB1');
g = upper({{'a'}});
try, upper(struct()); catch h, end

%% strjust
a = strjust([' a  '; 'bc  ']);
b = strjust([' a  '; 'bcd '], 'center');
c = strjust('a    ', 'center');
d = strjust(" a\0", 'left');
f = strjust('');
try, strjust(1); catch g, end

%% substr
a = substr('hello', 2, 2);
b = substr('hello', 2);
c = substr('hello', 2, -1);
d = substr('hello', 2, 0);
try, substr('hello', 0); catch f, end
try, substr('hello', 2, 9); catch g, end
try, substr('hello', 2, -9); catch h, end

%% strtrunc and untabify
a = strtrunc('abc', 2);
b = strtrunc({'abc', 'a'}, 2);
c = strtrunc(['abc'; 'def'], 5);
d = untabify("\ta");
f = untabify({"ab\tc"}, 4);
try, strtrunc(1, 1); catch g, end

%% escapes
a = do_string_escapes('a\n\t\101\x41\\\q');
b = do_string_escapes('');
c = undo_string_escapes("\0'\"\a\\\n");
try, do_string_escapes(1); catch d, end
try, undo_string_escapes(1); catch f, end

%% kinds of ASCII character
text = char(0:127);
a = isalpha(text);
b = isletter(text);
c = isdigit(text);
d = isxdigit(text);
f = isalnum(text);
g = isspace(text);
h = isupper(text);
k = islower(text);
m = ispunct(text);
n = iscntrl(text);
p = isgraph(text);
q = isprint(text);
r = isascii(text);
s = isstring(text);

%% kinds of other things
a = isalpha('aé1');
b = isupper('Éé');
c = ispunct('€');
d = isascii('é');
f = isalpha({'a1', ''});
g = isalpha(65);
h = isdigit([48 1]);
k = isspace(32);
m = isalpha([]);
n = isalpha({1});
p = isdigit(['a1'; '2b']);
try, isalpha(struct()); catch q, end

%% encodings
a = unicode2native('aé', 'latin1');
b = unicode2native('aé');
c = unicode2native(['a'; 'b'], 'utf-16le');
d = unicode2native('');
f = native2unicode(uint8([97 233]), 'latin1');
g = native2unicode('a');
h = unicode_idx('aéb');

%% last arguments of untabify and isstrprop
a = untabify("\thi\t", 4, true); b = isstrprop('aB', 'upper', 'ForceCellOutput', true);

%% unicode_idx of a character matrix
a = unicode_idx(["aäou"; "Ä∞"]);

%% substr from the end
a = substr("conformance", -4);
b = substr("conformance", -8, 4);

%% the case of letters on several pages
a = upper(cat(3, "été", "où!!"));

%% strsplit without a delimiter, and strtok of a column
a = strsplit("a  b", false);
[b, c] = strtok("ab cd"');

%% hashes and base64
r = {hash('md5', 'abc'), hash('SHA1', ''), base64_encode(pi), base64_encode(uint8('abc')), ...
     base64_decode('GC1EVPshCUA='), matlab.net.base64encode(uint8('ab')), matlab.net.base64decode('YWI=')};

%% names for variables
r = {genvarname('x', {'x', 'x1'}), genvarname({'a', 'a', 'if', '1 b-c', ''}), genvarname('a1', {'a1'})};
[names, changed] = matlab.lang.makeValidName({'1 a', 'for', 'ok', 'a-b'});
