%% both comment markers
a = 1 % one
b = 2 # two
# c = 3
d = '% and # in text' % 'not text

%% nested block comments
a = 1
%{
b = 2
  #{
  c = 3
  #}
d = 4
%}
e = 5

%% a block comment marker needs a line of its own
%{ not a block
a = 1
%}

%% a block comment inside a matrix
x = [1
%{
2
%}
3]

%% both styles of block end
if true, a = 1, endif
for k = 1:2, b = k, endfor
while false, endwhile
switch 1, case 1, c = 3, endswitch
try, d = 4, end_try_catch
unwind_protect, e = 5, unwind_protect_cleanup, f = 6, end_unwind_protect
unwind_protect, g = 7, unwind_protect_cleanup, h = 8, end

%% continuation with dots
a = 1 + ... all this is a comment
    2
b = [1 2 ...
     3]
c = 1 + ...
    % a comment between the parts
    2

%% continuation with a backslash
%! octave 7.3
a = 1 + \
    2

%% continuation inside a string
a = "one \
two"

%% newlines inside parentheses
a = max(1,   % first
        2)
b = (1
     + 2)

%% spaces inside brackets
a = 1;
b = [a - 1, a -1, a- 1]
c = [a (2)]
d = [a(1) (2)]
e = [a ~a, a ~= 1, a !a]
f = [a .*2, a .5]
g = [(a -1) 2]

%% a continuation inside brackets is a space
a = 1;
b = [a...
-2]
c = [a - ...
2]

%% transposes and quotes inside brackets
a = [1 2];
b = [a' a']
c = [a.' a''']'
d = {a 'text' a'}
e = [a(1)' a(2)']

%% a transpose after a space
a = [1 2];
b = a '
c = (a ')

%% rows and comments inside brackets
a = [1, 2  % first row
     % a line of comment

     3, 4; # second row
     5, 6,
    ]
b = [; 1;; 2,;]
c = [, 1]

%% spaces inside a brace index
c = {10, 20};
a = c{2 -1}
b = [c{2 -1} c{2}]
d = c {2}

%% anonymous functions inside braces
c = {@(x) x +1, @() 'text', @sin @cos};
n = numel(c)
a = c{1}(1)
b = c{2}()

%% anonymous functions on rows of a cell
c = {@(x) [x 1]
     @(x) {x 2}};
n = size(c)
a = c{1}(5)

%% operators that Octave has dropped
%! octave 7.3
a = [1 2] .+ 1
b = [1 2] .- 1
c = 2 ** 3
d = [1 2] .** 2

%% assigning operators
a = 8;
a += 2
a -= 1
a *= 2
a /= 3
a ^= 2
a \= 72
a .*= [1 2]
a ./= 2
a .^= 2
a .\= 8
a |= 0
a &= [0 1]

%% assigning operators that Octave has dropped
%! octave 7.3
a = 2;
a .+= 1
a .-= 2
a += 1;
a **= 2
a .**= 2

%% increments
a = 1; a++; ++a; a
a--; --a; a
v = [1 2]; v(2)++; ++v(1); v

%% increments as values
a = 1;
b = a++ + 10
c = ++a
a

%% both spellings of not
a = !true
b = ~false
c = 1 != 2
d = 1 ~= 1

%% assignment as an expression
a = b = 2
c = (d = 3) + 1
e = (a += 1)
f = [g, h] = size(ones(2, 3))

%% powers and signs
a = -2^2
b = 2^-1
c = 2^3^2
d = 2^-1^2
e = 2^- -1
f = 2^!0

%% powers and transposes
a = [1 2; 3 4];
b = a'^2
c = a^2'
d = 2 .^ [1 2]'

%% not and comparisons
a = !1 == 2
b = 3 > 2 > 1
c = 1 | 0 & 0
d = 1 || 0 && 0
e = 8 / 2 / 2 - 1 - 1

%% ranges among other operators
n = 2;
a = 1:n+1
b = -1:1
c = 1:3 == 2
d = 1:2:n*3

%% a range of four parts
%! any message
eval("1:2:3:4")

%% spellings of numbers
a = [1.e3, 1d3, 1E+3, .5, 5., 1_000.0_5]
b = [2i, 2J, 1.5e1j]
x = [1 2];
c = 1./x
d = 2.^x
e = 1.'

%% hexadecimal and binary numbers
a = 0xFF
b = class(0x0FF)
c = 0b101
d = 0xFFs8
e = class(0b1u32)

%% quotes and escapes
a = 'it''s'
b = "say ""hi"" \"twice\""
c = double("\t\101\x41\q\\")
d = 'a\tb'

%% keywords as field names
s.end = 1; s.if = 2; s.function = 3;
a = s.end + s.if'
v = [4 5 6];
b = v(s.end)

%% spaces around the dot of a field
s.a = 1;
b = s. a
c = s .a
d = [s .a]

%% dynamic fields
name = 'a';
s.(name) = 1;
s.([name 'b']).c = 2;
b = s.(name) + s.('ab').c

%% chained indexes
a = {1, {2, [3 4]}}{2}{2}(end)
b = 'abc'(2)
c = [1 2; 3 4]'(1, :)

%% outputs without commas
[r c] = size(ones(2, 3))
[~, i] = max([1 5 2])
[m ~] = max([1 5 2])

%% catch with a name
try, error('one'); catch err, disp(err.message), end
try
  error('two');
catch problem % why
  disp(problem.message)
end
clear err problem

%% catch with a statement on its line
for k = 1:2
  try, error('x'); catch str = ''; continue; end
  disp('not reached')
end
try, error('x'); catch disp('call'), end
try, error('x'); catch disp word
end

%% catch with a comma
err = 5;
try, error('x'); catch, err, end

%% blocks on one line
x = 1; y = 2;
if x, y, end
if (x) y, end
if x disp(3), end
if 0, a = 1 else a = 2 end
switch x case 1 disp(4), end
do x++; until x > 2
x

%% loops with parentheses
for (i = 1:2) i, end
for j = (1:2) j, end
parfor k = 1:2, k, end
parfor (m = 1:2, 4) m, endparfor

%% a loop over fields
for [value, key] = struct('a', 1, 'b', 'two'), key, value, end

%% separators
a = 1;;; b = 2,, c = 3,;
d = 4;,

%% command syntax
disp hello
strcat a b c
disp 'two words'
disp a'b c'"\td"
disp -1
disp ../some/path.txt

%% where a command ends
disp one, disp two; disp three % four
disp f(1, 2)
strcat a ...
  b

%% constants are never commands
pi +1
e -1
Inf -1

%% an operator with a space after it is no command
a = [1 2];
a - 1
a'
a (2)
a =3

%% a variable cannot be a command
%! any message
a = 1; try, eval("a -1"); catch, refused = true; end

%% functions in a script
1;
function r = twice(x), r = 2 * x; end
function [a b] = pair()
  a = 1; b = 2;
endfunction
function nothing
  disp('called')
end
x = twice(2)
[p, q] = pair()
nothing

%% default values of parameters
1;
function r = scaled(x, factor = 10), r = x * factor; end
a = scaled(2)
b = scaled(2, 3)

%% ignored parameters
1;
function r = second(~, b), r = b; end
a = second(1, 2)
b = feval(@(~, y) y, 1, 3)

%% a handle with a dotted name
disp(func2str(@some.package.name))

%% the text of anonymous functions
disp(func2str(@(x,~,varargin) x(1,:)+g(x){2}.a(end)'*[x(1) -2;1.50,1e3]))
disp(func2str(@() ~a&&b~=c||{f(g(1)),'t',"a\n",@(y) y+1,1:2:3}))
disp(func2str(@(x) [1 2]*x.(name)))

%% declarations
global syntax_first syntax_second = 2
syntax_second
clear -global syntax_first syntax_second

%% an unclosed bracket
%! any message
eval("x = [1, 2")

%% an unclosed block
%! any message
eval("if true, x = 1")

%% the wrong end
%! any message
eval("while false, endif")

%% an unterminated string
%! any message
eval("x = 'abc")

%% break outside a loop
%! any message
eval("break")

%% assignment to a value
%! any message
eval("a + 1 = 2")

%% a very long matrix of numbers and names
function r = tick()
  persistent count = 0;
  r = ++count;
end
rows = @(row) ["[" repmat([row ";  % remark\n"], 1, 700) "]"];
a = 2; b = -0.5; c = [7 8]; k = int8(3);
x = eval(rows("1 a -b,b -2e1"));
y = eval(rows("tick -Inf -tick 1"));
z = eval(rows("c 1 -k"));
shown = {size(x), x(end, :), sum(y), y(end, :), size(z), z(end, :)}
clear x y z rows

%% a long matrix of plain numbers
x = [ % heading ]
  1 -1.5, +.25	1e-1  3.;  # row 1
  2 -2.5, +.25	1e-2  3.;  # row 2
  3 -3.5, +.25	1e-3  3.;  # row 3
  4 -4.5, +.25	1e-4  3.;  # row 4
  5 -5.5, +.25	1e-5  3.;  # row 5
  6 -6.5, +.25	1e-6  3.;  # row 6
  7 -7.5, +.25	1e-7  3.;  # row 7
  8 -8.5, +.25	1e-8  3.;  # row 8
  9 -9.5, +.25	1e-9  3.;  # row 9
  10 -10.5, +.25	1e-10  3.;  # row 10
  11 -11.5, +.25	1e-11  3.;  # row 11
  12 -12.5, +.25	1e-12  3.;  # row 12
  13 -13.5, +.25	1e-13  3.;  # row 13
  14 -14.5, +.25	1e-14  3.;  # row 14
  15 -15.5, +.25	1e-15  3.;  # row 15
]';
f = @() [1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25]; y = f()(end); clear f
z = [1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 - 1];
try, [1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25 1.25; 1]; catch e, disp(e.message); end
clear e

%% digits keep 64 bits into a built-in function
a = int64(-(9_007_199_254_740_993)); b = sprintf('%d', 9007199254740993);
