%% a diagonal matrix becomes full under .*
D = eye(2); a = D .* 2

%% exist gives 2 for a function that is a file in Octave
k = exist('mean');

%% isargout sees an output that the caller drops
function [a, b] = asked()
  a = 0; b = isargout(1);
end
[~, k] = asked();

%% an anonymous function may have a default value
try, eval('f = @(x = 1) x;'); ok = true; catch, ok = false; end
clear f

%% a global lasts from its declaration until it is cleared
function r = f(), global g; r = g; end
global g; g = 1; clear g; g = 5; y = f(); clear g

%% all targets use the old subscripts
v = [0 0 0]; k = 1; [k, v(k)] = deal(3, 5);

%% a condition's & compares the sizes of arrays
x = [1; 2]; y = [1; 2; 3]; if x > 0 & y > 0, r = 1; end

%% an undefined value is refused where it is read
function r = f(a), c = a; r = 1; end
y = f();

%% a script shares its caller's ans
%! file sc.m
3 + 4;
%! end
1; sc; y = ans;

%% a script declares a global in mid-line
%! file setup.m
clc; global RATE; RATE = 0.1;
%! end
%! file stride.m
function r = stride(x), global RATE; r = x * RATE; end
%! end
setup; RATE = 0.5; disp(stride(10))

%% a script that is run by its path declares a global
%! file cfg/setup.m
global K
K = 1;
%! end
function r = getK(), global K; r = K; end
run('cfg/setup.m'); K = 2; disp(getK())

%% a global in one branch only
function r = scale(x, g)
  if nargin < 2, global GAIN; else, GAIN = g; end
  r = x * GAIN;
end
global GAIN; GAIN = 2; scale(1, 100); disp(scale(1))

%% a cleared global is local again
global N; N = 3;
function r = getN(), global N; r = N; end
clear N; N = 10; disp(getN())

%% a loaded variable hides a library function
%! file f.m
function f(), load d.mat; disp(center(2)); end
%! end
center = [10 20 30]; save d.mat center
f()

%% a called script assigns inside a one-line if
%! file params.m
if true gamma = [5 6 7]; end
%! end
function f(), params; disp(gamma(3)); end
f()

%% assignin two calls deep changes a shape
function loadParams(), setBase(); end
function setBase(), assignin('base', 'A', [1 2; 3 4]); end
A = 0; loadParams(); disp(A * A)

%% a parameter is a handle or a matrix
function y = sq(A, isFn)
  if isFn, y = A(2) * A(2); else, y = A * A; end
end
disp(sq(@(n) [1 n; 3 4], true))

%% the larger of two logicals is a mask
x = [1 2 3]; k = max(false, false); disp(size(x(k) * zeros(0, 3)))

%% eval finds a subfunction on the first run
%! file g.m
function r = g(), r = eval('normalize([1 3])'); end
function r = normalize(x), r = x / sum(x); end
%! end
disp(g())

%% two folders with the same function names
%! file ex1/cost.m
function r = cost(), r = sig(); end
%! end
%! file ex1/sig.m
function r = sig(), r = 1; end
%! end
%! file ex2/cost.m
function r = cost(), r = sig(); end
%! end
%! file ex2/sig.m
function r = sig(), r = 2; end
%! end
cd ex1; a = cost(); cd ../ex2; b = cost(); cd ..; disp([a b])

%% one function has one set of persistents
%! file lib/cnt.m
function r = cnt(), persistent n = 0; n++; r = n; end
%! end
%! file lib/tool.m
function r = tool(), r = cnt(); end
%! end
addpath lib; disp([cnt(), tool(), cnt()])

%% clearing a function clears its subfunctions' persistents
%! file cnt.m
function r = cnt(), r = sub(); end
function r = sub(), persistent n = 0; n++; r = n; end
%! end
disp(cnt()); clear cnt; disp(cnt())

%% a subscript is evaluated once
rand('state', 1); h = zeros(1, 5);
for k = 1:20, h(randi(end)) += 1; end
disp(sum(h))

%% a subscript is evaluated before the value
rand('state', 42); x = zeros(1, 4); x(randi(4)) = rand; disp(x)

%% several targets use the old subscripts
p = [2 3 1]; [p(1), p(p(1))] = deal(p(p(1)), p(1)); disp(p)

%% a handle beside a list of targets
c = cell(1, 1); [f, c{:}] = deal(@sin, 2); disp(func2str(f))

%% the right side of a list of targets sees the variables
function r = plus1(w), [c{1:nargout}] = eval('w + 1'); r = c{1}; end
disp(plus1(1))

%% a script shares its caller's nargin
%! file defaults.m
if nargin < 2, b = 0; end
%! end
function t(a, b), defaults; disp(b); end
t(1, 7)

%% a dropped output is not asked for
function [a, b] = draw(), if isargout(1), a = rand; end; b = rand; end
rand('state', 1); [~, b] = draw(); disp(b)

%% a missing argument raises where it is read
function t(tol), try, tol; disp('given'); catch, disp('default'); end; end
t()

%% a condition's & compares sizes
a = [1 1 1]; b = [1 1];
try, if a > 0 & b > 0, disp('all good'); end; catch, disp('error'); end

%% break through a cleanup makes no alias
b = [1 2 3]; a = [0 0 0];
for k = 1:2
  unwind_protect, if k == 1, break; end; unwind_protect_cleanup, a = b; end_unwind_protect
  a = [5 5 5];
end
a(1) = 9; disp(b)

%% onCleanup runs on return, also after eval
function t(), c = onCleanup(@() disp('bye')); eval('x = 1;'); disp('in'); end
t(); disp('after')

%% an assignment to an element inside an expression
v = [0 0]; if (v(1) = 5) > 1, disp(v); end

%% a function that a text defines takes its name from a variable
taken = 1;
eval('function r = taken(), r = 7; end');
x = taken + 1

%% exist and save see the variable of a loop that never ran
function a(), for k = 1:0, end; disp(exist('k')); end
function b(), for k = 1:0, end; save x.mat; disp(fieldnames(load('x.mat'))); end
function c(), for k = zeros(2, 0), end; save x.mat k; s = load('x.mat'); disp(size(s.k)); end
function peek(), disp(evalin('caller', 'size(k)')); end
function d(), for k = 1:0, end; peek(); end
a(); b(); c(); d();

%% a subscript comes first when a handle is called
function n = tick(varargin), persistent c = 0; c++; n = c; end
function x = given(h), x = zeros(1, 9); x(h(1)) = h(1); x(feval(h)) = feval(h); end
function n = apply(h), n = h(); end
a = given(@tick);
s.h = @tick; c = {@tick}; b = zeros(1, 9); b(s.h(1)) = c{1}(1);
h = str2func('tick'); d = zeros(1, 12); d(h(1)) = h(1); d(feval('tick')) = feval('tick');
g = zeros(1, 12); g(apply(h)) = apply(h);

%% a subscript comes first when a function echoes or writes into a map
function n = say(n), n
end
function n = next(m), m('k') = m('k') + 1; n = m('k'); end
x = [0 0]; x(say(1)) = say(2);
m = containers.Map(); m('k') = 0; y = zeros(1, 4); y(next(m)) = next(m);

%% a subscript comes first when a nested function changes it
%! file t.m
function x = t()
  x = [1 2 3]; k = 1;
  function r = bump(), k++; r = 5; end
  x(k) = bump();
  k += bump();
  x(end + 1) = k;
end
%! end
x = t();

%% a computed assignment reads its variable after the value
function r = total(n), persistent c = 0; c += 1; if n, c += total(n - 1); end; r = c; end
function r = poke(), global G; G = 100; r = 1; end
global G; G = 1; G += poke();
t = total(2);
a = 1; a += a *= 3;
b = 1; b += eval('(b = 10) + 1');

%% a handle or eval gives a diagonal matrix
function r = scaled(h), r = h(2) .* Inf; end
s.h = @eye; c = {@(n) eye(n)};
a = scaled(@eye); b = s.h(2) .* Inf; d = c{1}(2) ./ 0; g = feval('eye', 2) .* NaN;
eval('D = eye(2);'); p = D .* Inf; E = eval('eye(2)'); q = E .* Inf;

%% a function whose name is built reaches its caller's variables
function put(), assignin('caller', 'A', [1 2; 3 4]); end
function u(), A = 2; feval(['pu' 't']); disp(A * A); end
u()

%% a variable that evalin has cleared raises where it is read
function zap(), evalin('caller', 'clear A'); end
function u(), A = 2; zap(); try, B = A; disp('kept'); catch, disp('gone'); end; end
u()

%% another file calls a function that the running script defines
%! file outer.m
function r = outer(), r = inner() + 1; end
%! end
function r = inner(), r = 4; end
x = outer();

%% a call that gives no value is no argument
function varargout = none(varargin), end
function r = unset(), end
function n = count(varargin), n = nargin; end
function n = inside(), n = count(1, none(2), unset) + count(unset()); end
a = count(none()); b = count(1, unset(), 2); c = {1, none(), 2}; d = inside(); count(none)
try, e = [1, none()]; catch, disp('brackets'); end
try, e = unset(); catch, disp('assigned'); end

%% a list of values is false, matches no case, and is no range
c = {1, 1}; s = struct('n', {2, 6}); none = {};
if c{:}, disp('if'), end
if none{:}, disp('empty'), end
a = c{:} && 1;
switch c{:}, case 1, disp('subject'), otherwise, disp('other'), end
switch 1, case c{:}, disp('label'), otherwise, disp('other'), end
try, for k = c{:}, disp(k), end, catch, disp('loop'); end
try, r = 1:s.n; catch, disp('range'); end
try, for k = 1:s.n, disp(k), end, catch, disp('limit'); end
x = 1:9; try, r = x(1:s.n); catch, disp('index'); end
limits = {1, 2, 5}; r = colon(limits{:});

%% end beside a list of values counts the list as one subscript
A = magic(4); c = {2, 3}; none = {};
a = A(none{:}, end); B = ones(2, 3, 4); B(c{:}, end) = 7;

%% a struct is put into its own field
s.a = 1; s.b = s; s.b.a = 2; s.b = s;
c = {1}; c{2} = c; c{1} = 3;

%% a jump out of a cleanup does not drop the error
function r = a(), r = 1; unwind_protect, error('one'); unwind_protect_cleanup, return; end; end
function r = c(), r = 0; for k = 1:3, unwind_protect, r++; unwind_protect_cleanup, break; end; end; end
x = c();
try, a(); catch, disp(lasterr()); end

%% continue in a do loop reaches the test after the cleanup, and outside the try
function r = f(), r = 0; do, unwind_protect, r++; continue; unwind_protect_cleanup, r += 10; end; until r > 5; end
x = f();
try, do, try, continue; catch, disp('inner'); end; until error('x'); catch, disp('outer'); end

%% eval in a cleanup changes the output after return
function r = f(), r = 1; unwind_protect, return; unwind_protect_cleanup, eval('r = 5;'); end; end
x = f();

%% a formula that fails, or goes complex, warns once
function r = fails(A, b), r = A \ b + [1; 2; 3]; end
function r = root(A, b), r = (b' / (A * A)) .^ 0.5 + 1; end
A = [1 1; 1 1];
a = numel(strfind(evalc('try, fails(A, [1; 2]); end'), 'singular'));
b = numel(strfind(evalc('root(A, [-1; -2]);'), 'singular'));

%% a script that a function runs is not the base workspace
%! file setup.m
assignin('base', 'given', 7);
%! end
function f(), setup; disp(exist('given')); end
f(); disp(exist('given'))

%% a script that is run leaves its caller's functions alone
%! file setup.m
first = own();
%! end
function r = own(), r = 4; end
setup; second = own();

%% an anonymous function calls a name that may have been global
function f(is_shared), if is_shared, global gamma; end; h = @(k) gamma(k); disp(h(4)); end
f(false)

%% end in the call of a function raises
x = 1:3;
if numel(x) > 5, gamma = 1; end
try, y = gamma(end); catch, disp('assigned'); end
try, disp(gamma(end)); catch, disp('shown'); end
try, disp(numel(end)); catch, disp('never a variable'); end

%% a variable without a value raises, or calls its function, before a later call
function r = say(), disp('said'); r = 1; end
function r = first(), disp('first'); r = 1; end
function each_way(is_set, omitted)
  if is_set, a = 1; b = 2; first = 3; end
  try, y = a + b + say(); catch, disp('no a'); end
  try, y = [a, say()]; catch, disp('no a'); end
  try, y = omitted + say(); catch, disp('not given'); end
  y = first + 1 + say();
  y = first + say();
end
each_way(false);
