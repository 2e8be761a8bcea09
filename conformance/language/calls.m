%% the first output unless asked for more
function [s, g] = two(x)
  s = sum(x .^ 2); g = 2 * x;
end
a = two([1; 2]) + 1; [b, c] = two([1; 2]); [~, d] = two(3); [e] = two(2);

%% a function with no outputs
function noout(x)
  disp(x)
end
noout(1)
f = @() noout(2); f()
g = @noout; g(3);

%% asking a function with no outputs for one
function nothing()
end
x = nothing();

%% too many inputs
function r = one(x)
  r = x;
end
one(1, 2);

%% too many outputs
function r = one()
  r = 1;
end
[a, b] = one();

%% an output that is not set
function [a, b] = half()
  a = 1;
end
x = half(); [~, z] = half();

%% a first output that is not set
function r = unset()
end
unset(); unset()
x = unset();

%% a missing argument
%! any message
function r = add(a, b)
  r = a + b;
end
add(1);

%% nargin, nargout and exist
function [a, b] = counts(x, y)
  if nargin < 2, y = 10; end
  a = [nargin, nargout, exist('x', 'var'), y]; b = 0;
end
p = counts(); [q, r] = counts(1, 2); counts(1)

%% varargin and varargout
function varargout = spread(first, varargin)
  for k = 1:nargout, varargout{k} = first + numel(varargin) + k; end
end
function r = rest(varargin)
  r = varargin;
end
[a, b] = spread(1, 'x', 'y'); c = rest(); d = rest(1, 'z'); spread(1);

%% forwarding all outputs
function varargout = forward(f, varargin)
  [varargout{1:nargout}] = f(varargin{:});
end
[m, k] = forward(@max, [3 9 2]); forward(@min, [3 1])

%% ignored and default parameters
function r = second(~, b, ~)
  r = b;
end
a = second(1, 2, 3); f = @(~, ~) 7; b = f(1, 2);

%% early return
function r = sign_of(x)
  r = 0;
  if x > 0, r = 1; return, end
  for k = 1:3, if x < 0, r = -1; return; end, end
end
a = [sign_of(2), sign_of(-2), sign_of(0)];

%% anonymous functions
f = @(x, y) x .^ 2 + y; a = f(2, 1); g = @() 42; b = g(); h = @(varargin) numel(varargin); c = h(1, 2, 3); add = @(p) @(q) p + q; d = add(1)(2); t = func2str(f);

%% an anonymous function forwards nargout
f = @(x) max(x); [a, b] = f([3 9 2]); g = @(x) f(f(x) - x); [c, d] = g([1 5]); apply = @(h, x) h(x); [p, q] = apply(@size, ones(2, 3)); both = @(x) deal(x, -x); [u, v] = both(1);

%% an expression has one output
f = @(x) x + 1; [~, b] = f(1);

%% a multiple assignment that fails assigns nothing
%! differs: Octave assigns the outputs that exist before it raises
a = 0; f = @(x) x + 1; try, [a, b] = f(1); end
%! expect
a = 0; f = @(x) x + 1;

%% a parameter may be an array or a handle
function r = at_two(x)
  r = x(2);
end
function r = call(f)
  r = f(2);
end
a = at_two([5 6]); b = at_two(@(k) -k); c = call([5 6]); d = call(@sqrt);

%% handles in containers
s.f = @(x) x * 2; c = {@cos, @max}; a = s.f(4); b = c{1}(0); [m, k] = c{2}([1 4]); g = @(v) c{2}(v); [p, q] = g([7 2]);

%% feval and str2func
function r = twice(x)
  r = 2 * x;
end
a = feval('twice', 2); b = feval(@twice, 3); f = str2func('twice'); c = f(4); g = str2func('@(x) x + 1'); d = g(1); [m, k] = feval('max', [1 3]); n = func2str(f);

%% a variable hides a function from then on
v = [1 2]; t = sum(v); sum = 5; u = sum(1); clear sum; w = sum(v);

%% the same inside a function
function r = total(v)
  r = max(v); max = 3; r = r + max;
  for k = 1:2, r = r + e; e = 1; end
end
a = total([1 2]);

%% names that Python reserves
lambda = 1; in = 2; is = 3; None = 4; mat = [lambda in]; show = 5; print = 6; len = 7; colon = 1:2; handle = @() len; lambda_ = handle() + is + None; __x = 1; bool = 2 || 0;

%% Python's builtins are not reachable
%! any message
f = compile;

%% globals
function bump()
  global count history
  count += 1; history(end + 1) = count;
end
global count history
count = 0; bump(); bump(); global first = 5
global first = 6
g = isglobal('count');

%% persistent variables
function r = counter()
  persistent n = 0
  persistent seen
  n++; seen(n) = n; r = sum(seen);
end
counter(); counter(); a = counter();

%% eval
x = 2; eval('y = x * 3;'); z = eval('x + y'); eval('w = 1'); [m, k] = eval('max([1 5])'); eval('error(''oops'')', 'caught = lasterr;'); for i = 1:2, eval(sprintf('v%d = i;', i)); end
t = evalc('x');

%% eval inside a function
function r = inside(x)
  eval('y = x + 1;'); eval('x(2) = 5;'); eval('z = 3;'); r = [x, y, eval('z')];
end
a = inside(1);

%% a syntax error in eval can be caught
try, eval('1 +* 2'); catch err, id = err.identifier; end
clear err

%% load inside a function
function r = from_file()
  load data.txt
  load('more.mat');
  r = data(2) + extra + rows(table(:, 1));
end
data = [1 2]; save -ascii data.txt data
extra = 5; table = ones(2); save more.mat extra table
clear
a = from_file();

%% clear and exist
a = 1; b = 2; ab = 3; clear a; p = exist('a', 'var'); q = exist('b'); clear a*; r = exist('ab'); names = who; clear -x p q r names

%% assignin and evalin
function give()
  assignin('caller', 'gift', evalin('caller', 'seed') + 1);
end
seed = 1; give(); y = gift;

%% counting parameters
function [a, b] = shape(x, varargin)
  narginchk(1, 2); a = 1; b = 2;
end
p = nargin('shape'); q = nargin(@(x, y) 1); shape(1, 2, 3);

%% a function file with subfunctions
%! file outer.m
function r = outer(x)
  r = inner(x) + feval('inner', 1) + eval('inner(2)') + cellfun(@inner, {3});
function r = inner(x)
  r = 10 * x;
%! end
a = outer(1); b = exist('inner'); c = nargout('outer');

%% a file hides a builtin
%! file rand.m
function r = rand(varargin)
  r = 0.25;
end
%! end
rehash; a = rand(3);

%% scripts share a workspace
%! file setup.m
doubled = 2 * given; given(2) = i; gamma = gamma + 1;
if doubled > 0, return, end
never = 1;
%! end
function r = uses_script()
  given = 4; i = 7; gamma = 0; setup; r = [doubled, given, gamma];
end
given = 1; i = 3; gamma = 1; setup; a = uses_script();

%% a script declares globals for its caller
%! file declarations.m
global shared
%! end
function set_it()
  declarations; shared = 4;
end
declarations; set_it(); a = shared;

%% addpath after the start
%! file one/which_one.m
function r = which_one()
  r = 1;
end
%! end
%! file two/which_one.m
function r = which_one()
  r = 2;
end
%! end
addpath one; a = which_one; addpath two; b = which_one(); rmpath two; f = @which_one; c = f();

%% private functions
%! file lib/public.m
function r = public()
  r = secret();
end
%! end
%! file lib/private/secret.m
function r = secret()
  r = 7;
end
%! end
addpath lib; a = public(); b = exist('secret');

%% a missing function fails only when called
if false, nothing_here(1); end
a = 1;

%% inline functions
f = inline('x^2 + y'); a = f(2, 3); g = inline('sin(x)', 'x'); b = feval(g, 0); c = formula(f); d = argnames(f); clear f g

%% str2num
a = str2num('[1 2; 3 4]'); [b, ok] = str2num('1 +'); c = str2num('pi');

%% a nested function shares variables
%! file total_of.m
function total = total_of(v)
  total = 0;
  for k = 1:numel(v), add(v(k)); end
  function add(x)
    total = total + x;
  end
end
%! end
a = total_of([1 2 3]);

%% parseparams
function r = options(varargin)
  [r{1:3}] = parseparams(varargin, 'size', 1, 'Kind', 'x');
end
[a, b] = parseparams({1, 2}); [c, d] = parseparams({'a', 2}); [e, f] = parseparams({1; 2; 'a'}); [g, h] = parseparams({});
k = options(7, 'KIND', {3}); m = options();
try, options('b', 2); catch problem, disp(problem.message); end
options('size')

%% mlock keeps persistent variables through clear
%! file kept.m
function n = kept()
  persistent count = 0;
  mlock();
  count += 1;
  n = count;
end
%! end
kept(); clear kept; a = kept(); b = mislocked('kept');
munlock kept; c = mislocked('kept'); clear kept; d = kept(); munlock kept

%% a multiple assignment's value is the first output that it keeps
x = ([~, at] = max([4 9 2])); y = 1 + ([~, ~, c] = size(ones(2, 3, 4)));

%% print_usage shows the usage from the help text
%! file plain.m
% usage: plain (x)
% more
%
% The second paragraph.
function plain()
  print_usage();
end
%! end
%! file marked.m
## -*- texinfo -*-
## @deftypefn  {} {@var{y} =} marked (@var{x}, @dots{})
## @deftypefnx {} {} marked (@var{x}, @qcode{"a"})
## Text.
## @end deftypefn
function marked()
  print_usage();
end
%! end
try, plain(); catch problem, a = regexp(strtok(problem.message, 'A'), '\S+', 'match'); end
try, marked(); catch problem, b = regexp(strtok(problem.message, 'A'), '\S+', 'match'); end

%% nested functions share declared variables, and those that eval names
%! file outer_of_two.m
function r = outer_of_two()
  persistent step
  step = 2; total = 0; x = 1;
  add(); by_text('x = 6;');
  r = [total, x];
  function add(), total = total + step; end
  function by_text(code), eval(code); end
end
%! end
r = outer_of_two();
