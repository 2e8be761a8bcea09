%% all outputs of regexp
[a, b, c, d, f, g, h] = regexp('ab12', '([a-z])(\d)');
[k, m, n, p, q, r, s] = regexp('aba', 'a');
[t, u, v, w, x, y, z] = regexp('ab', '(a)|(b)');

%% regexp without a match
[a, b, c, d, f, g, h] = regexp('ab', 'x');
[k, m, n, p, q, r, s] = regexp('ab', '(x)', 'once');
[t, u, v, w, x, y, z] = regexp('', 'a');
[a2, b2, c2, d2, f2, g2, h2] = regexp('ab', '');

%% regexp once
[a, b, c, d, f, g, h] = regexp('ab12', '(?<l>[a-z])(\d)', 'once');
[k, m, n, p, q, r, s] = regexp('ab', 'a', 'once');

%% empty matches
[a, b, c, d, f, g, h] = regexp('baab', 'a*', 'emptymatch');
k = regexp('baab', 'a*', 'match');
m = regexp('ab', '|a', 'match');
n = regexp('ab', '|a', 'match', 'emptymatch');

%% tokens of optional and nested groups
a = regexp('ac', '(a)(b)?(c)', 'tokens');
b = regexp('ac', '(a)(b*)(c)', 'tokens');
c = regexp('ab', '((a)(b))', 'tokens');
d = regexp('a', '((a))', 'tokens');
f = regexp('a', '(a)(x*)(y*)', 'tokens');
g = regexp('a', '(x)?a', 'tokenExtents');

%% named tokens
a = regexp('a1b2', '(?<l>[a-z])(?<d>\d)', 'names');
b = regexp('a1', '(?<l>x)', 'names');
c = regexp('a1', '(?<x>[a-z])|(?<x>\d)', 'names');
d = regexp('a', '(?<x>a)(?<y>b)?', 'names');

%% options choose the outputs
[a, b, c] = regexp('ab', 'b', 'match');
[d, f, g] = regexp('ab', 'b', 'split', 'start');
try, regexp('a', 'a', 'foo'); catch h, end
try, regexp('a', 'a', 1); catch k, end

%% options of matching
a = regexp("a\nb", '^.', 'match', 'lineanchors');
b = regexp("a\nb", '.+', 'match', 'dotexceptnewline');
c = regexp("a\nb", '.+', 'match');
d = regexp('ab', 'a b # note', 'freespacing');
f = regexp('A', 'a', 'ignorecase');
g = regexpi('AÉ', 'aé');
h = regexpi('A', 'a', 'matchcase');
k = regexp('aB', 'a(?i)b');
m = regexp('Ab', '(?i:a)b');
n = regexp("a\n", 'a$');

%% regexp with cells
[a, b] = regexp({'a', 'b'}, 'a', 'match', 'start');
c = regexp('a', {'a', 'b'});
d = regexp({'a'; 'b'}, {'a'; 'x'}, 'match', 'once');
f = regexp({}, 'a');
try, regexp({'a', 'b'}, {'a', 'b', 'c'}); catch g, end

%% pattern syntax
a = regexp('aab', '(?<=a+)b');
b = regexp('aab', '(?<=a|cc)b');
c = regexp('ab cb', '(?<!a)b');
d = regexp('a b', '\<b');
f = regexp('a b', 'a\>');
g = regexp('a b', '\bb');
h = regexp('a b', "\\bb");
k = regexp('a1', '[[:digit:]]');
m = regexp('AAA', '\o101\o{101}\x{41}');
n = regexp('a', '\p{L}');
p = regexp('a{', 'a{');
q = regexp('a', 'a{,2}');
r = regexp('q', '\q');
s = regexp('a-]1', '[]\d-]');
t = regexp('a_ 1', '[^\W_]');
u = regexp('abab', '(ab)\1', 'match');
v = regexp('aaa', 'a+?', 'match');
w = regexp('a[b', '[a[]');
x = regexp('a.b', '\Q.\E');

%% positions count bytes
[a, b, c, d] = regexp('éa', '.');
f = regexp('é', '\w');
try, regexp(char(200), 'a'); catch g, end

%% bad patterns
try, regexp('a', '('); catch a, end
try, regexp('a', '['); catch b, end
try, regexp('a', '*'); catch c, end

%% regexprep
a = regexprep('Bill Dunn', '(\w+) (\w+)', '$2, $1');
b = regexprep('abc', '(b)', '[$1$0$2]');
c = regexprep('a', 'a', '');
d = regexprep('', 'a', 'b');
f = regexprep('abc', 'x*', '-');
g = regexprep('abc', 'x*', '-', 'emptymatch');
h = regexprep('aAa', 'a', 'x', 'once');
k = regexprep('aA', 'a', 'x', 'ignorecase');
m = regexprep('b', '(a)|(b)', '[$1|$2]');
n = regexprep('ac', '(a)(b)?(c)', '$3$2$1');

%% escapes in a replacement
a = regexprep('abc', 'b', '\n\\\$1\q$');
b = regexprep('abc', 'b', "\\n");
c = regexprep('a', 'a', '\x41\101\o101');
d = regexprep('a', '(a)', '\\$1');
f = regexprep('a', '(a)', "\\$1");
g = regexprep('a', 'a', '\\\\');
h = regexprep('a', 'a', '\.');

%% regexprep with cells
a = regexprep({'a', 'b'}, {'a', 'b'}, {'b', 'c'});
b = regexprep('ab', {'a', 'b'}, 'x');
try, regexprep('ab', {'a', 'b'}, {'x', 'y', 'z'}); catch c, end

%% regexptranslate
a = regexptranslate('escape', 'a.*+?^$|\()[]{}-');
b = regexptranslate('wildcard', '*.m?');
try, regexptranslate('x', 'a'); catch c, end

%% regular expressions are PCRE
a = regexprep('id=42', 'id=\K\d+', 'N');
b = regexp('aab', '\Ga');
c = {regexp('aa', '(a)\g1'), regexp('abb', '(a)(b)\g{-1}'), regexp('ab', '([ab])\g<1>')};
d = {regexp('a_b', '[[:^alpha:]]'), regexp('ab c', '[[:<:]].')};
f = regexp('f(a(b))', '\((?:[^()]|(?R))*\)', 'match', 'once');
g = regexp("a \v\n_", {'\h', '\H', '\v', '\V', '\N', '\R', '\X', '\cJ'});
h = regexp('ab <c> <d', '(<)?\w+(?(1)>)', 'match');
k = regexp('a1 b2', '(?|a(\d)|b(\d))', 'tokens');
m = regexp('a "b" c', '"\w"(*SKIP)(*F)|\w', 'match');
n = regexp('aaa', '(?U)a+', 'match');
p = regexp('aЖ1', {'\p{Cyrillic}', '\p{^L}', '\p{L&}'});
q = regexp('a&{e}', {'[a&&b]', '{e}'});

%% ignoring case leaves sets alone
a = regexpi('ks_-', '\W');
b = regexpi('aA1', '[^\Wa]');
c = regexp('A', '(?i:b)?[^a]');
d = regexpi('ss ß', 'ß');

%% no empty match follows a match at the end
a = regexprep('ba', 'a*', '-', 'emptymatch');
b = regexp("a\n", '^', 'lineanchors', 'emptymatch');

%% escapes that PCRE refuses
for p = {'\g', '\k', '\u', '[a-\d]', '[:alpha:]', '\p{Foo}'}
  try, regexp('a', p{1}); disp('accepted'); catch, disp('refused'); end
end

%% an opening that PCRE refuses too can be caught
refused = 0;
for pattern = {'(?z)', '(*FOO)', '(?e)a', '(?r)a'}
  try, regexp('a', pattern{1}); catch, refused++; end
end

%% PRUNE gives up the attempt
a = regexp('aab', 'a+(*PRUNE)c|b', 'match');
b = regexp('abc', '(?:a(*PRUNE)x|ab)c', 'match');
c = regexp('aaac', 'aa(*PRUNE)b|a', 'start');
