%% an operator that assigns works out its index once
rand('state', 1); c = zeros(1, 6);
for k = 1:600, c(randi(6)) += 1; end
n = sum(c)

%% the same through a field
rand('state', 1); s.c = zeros(1, 3);
for k = 1:90, s.c(randi(3)) += 1; end
n = sum(s.c)

%% a loaded variable named like a scalar builtin
%! file mkd.m
function mkd(), rows = [1 2; 3 4]; rank = rows; save d.mat rows rank; end
%! end
mkd(); load d.mat
a = rank * rank
b = rows(:, 1)' * rows(:, 1)

%% a handle's name is later a number's
%! file mk.m
function h = mk(), h = @(t) [1 2; 3 4] * t; end
%! end
f = mk(); A = f(1); B = A * A
f = 3; y = f + 1;

%% assignin changes a scalar into a matrix
function setit(), assignin('caller', 'x', [1 2; 3 4]); end
x = 2; setit(); y = x * x

%% feval of eval changes a scalar into a matrix
x = 2; feval('eval', 'x = [1 2; 3 4];'); y = x * x

%% an assignment that is short-circuited away
x = [1 2; 3 4]; if false && (x = 2), end
y = x * x

%% eval of a name gives a copy
a = [1 2 3]; a(1) = 4; c = eval('a'); a(3) = 0; c

%% evalin of a name gives a copy
function r = f(), r = evalin('base', 'a'); end
a = zeros(1, 3); a(1) = 4; c = f(); a(3) = 7; c

%% a handle captures a global's value
global P; P.a = 1; f = @(x) P.a * x; P.a = 2; y = f(1)

%% one logical index may pick nothing
x = 5; y = x(x > 10); z = ~y
if ~y, disp('zero'), else, disp('no'), end

%% isa with several classes
r = ~isa(1, {'double', 'char'})

%% a loose or skips a missing argument
function r = f(a, b), if a == 0 | b == 0, r = 1; else r = 0; end, end
y = f(0)

%% a loose or skips an empty right side
function r = f(c, k), if k > 2 | c > 0, r = 1; else r = 0; end, end
y = f([], 3)

%% a handle keeps its file after cd
%! file a/f.m
function r = f(), r = 1; end
%! end
%! file b/f.m
function r = f(), r = 2; end
%! end
cd a; h = @f; cd ../b; y = h(); cd ..

%% nargin in eval
function r = f(a, b), r = eval('nargin'); end
y = f(1)

%% lasterr of an error caught in another file
%! file g.m
function g(), try, error('boom'); catch, end, end
%! end
g(); m = lasterr

%% endless recursion through a handle
g = @(g, n) g(g, n + 1);
try, g(g, 1), catch err, disp(err.message), end
clear err

%% a range whose second element passes the stop by rounding
h = 0.5 / 3; n = numel(1 + h:h:1.5 - h);

%% a command in a handle has no value to show
f = @() fprintf('a\n'); f()
clear f

%% counting arguments without raising
a = nargchk(1, 1, 0); b = nargchk(1, 1, 1); c = nargchk(1, 1, 2, 'struct'); d = nargoutchk(1, 1, 0);
