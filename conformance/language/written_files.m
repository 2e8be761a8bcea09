% What Python's own names, operators and order of evaluation would get wrong in a written file.

%% eval declares a global
function r = getW(), global W; r = W; end
eval('global W'); W = 4; a = getW();

%% a script two calls down declares a global
%! file inner.m
global Z
%! end
%! file outer.m
inner
%! end
function r = getZ(), global Z; r = Z; end
outer; Z = [1 2]; Z(3) = 7; a = getZ();

%% a script uses a name that is global for one caller only
%! file setq.m
level = 5;
%! end
function r = plain(), setq; r = level; end
function shared(), global level; level = 1; setq; end
a = plain(); global level; b = level; shared(); c = level;

%% a handle captures a name that may be global
function r = f(c), if c, global V; end; V = 2; h = @() V; V = 3; r = h() + arrayfun(@(k) k * V, 1); end
a = f(true); b = f(false);

%% loaded variables named as constants and as functions
%! file f.m
function r = f(), load d.mat; r = [i, e, pi, gamma(2), max]; end
%! end
i = 3; e = 4; pi = 5; gamma = [6 7]; max = 8; save d.mat i e pi gamma max
clear; a = f(); load d.mat; b = [i, e, pi, gamma(2), max];

%% a loaded variable hides a function from a script, but not from its functions
%! file later.m
c = center(3);
%! end
function r = f(), r = center([1 3]); end
s.center = [10 20 30]; save('d.mat', '-struct', 's'); clear s
load d.mat; a = center(2); b = f(); later

%% assignin through a handle
function setBase(), assignin('base', 'A', [1 2; 3 4]); end
h = @() setBase(); A = 0; h(); B = A * A; A = 0; cellfun(@(x) setBase(), {1}); C = A * A; clear h

%% a variable has the name of a helper
times = 3; both = [1 1]; Targets = 2; WORKSPACE = 1; a = eye(2) .* times
if both > 0 & sum(both) > 1, b = 1; end
x = [0 0]; y = 1 + (x(1) = Targets);

%% a diagonal matrix through variables, fields and calls
function r = twice(D), r = D .* 2; end
function r = unit(), r = eye(2); end
D = diag([1 2]); s.D = inv(D); [~, S] = svd([1 2; 3 4]); h = @(M) M ./ 2;
D .* 2, 2 .* s.D, S ./ 2, twice(D), unit() .* Inf, h(D'), D .*= 3
clear h

%% a subscript changes a variable that the value reads
x = zeros(1, 3); k = 1; x(++k) = k; y = zeros(1, 3); y(k) = (k = 3);

%% a function appends to the global that its caller appends to
function r = grow(), global L; L(end + 1) = 1; r = 2; end
global L; L = 0; L(end + 1) = grow();

%% assignments of every kind inside expressions
global G; s.a = 1; x = [1 2];
a = 1 + (s.a = 5); b = (G = 3) * 2; c = x + (x(1) = 7); d = (x(2) += 1); g = 1 + ([m, n] = size(x));
if (fresh(2) = 1), h = fresh; end

%% a dropped output may have no value
function [a, b] = f(), b = 2; end
[~, b] = f(); h = @f; c = cell(1, 1); [~, c{:}] = f(); clear h

%% a condition skips an assignment only after one element
k = 0; z = 0; v = [0 1];
function r = same(x), r = x; end
if same(z) & (k = 1), end; a = k;
if same(v) & (k = 2), end; b = k;
if same(1) | (k = 3), end; c = k;
if same(v) | (k = 4), end; d = k;

%% until evaluates both sides
k = 0; do, k++; until true | (k = 10)

%% a missing argument raises where it is copied
function r = f(a, b), c = b; r = a; end
try, f(1); catch err, disp(err.identifier); end
clear err

%% eval returns from a function
function r = f(), r = 1; eval('r = 2; return'); r = 3; end
a = f();

%% a cleanup changes the output after return
function r = f(), r = 1; unwind_protect, return; unwind_protect_cleanup, r = 2; end_unwind_protect, r = 3; end
a = f();

%% a script defines a function twice
function r = f(), r = 1; end
a = f();
function r = f(), r = 2; end
b = f();

%% scripts share ans
%! file gives.m
6 * 7;
%! end
%! file takes.m
b = ans;
%! end
function r = f(), 5 + 1; takes; r = b; end
gives; a = ans; c = f();

%% the current folder comes before the caller's own
%! file which_one.m
function r = which_one(), r = 0; end
%! end
%! file lib/which_one.m
function r = which_one(), r = 1; end
%! end
%! file lib/ask.m
function r = ask(), r = which_one(); end
%! end
addpath(fullfile(pwd, 'lib')); a = ask(); cd lib; b = ask(); c = which_one(); cd ..; d = which_one();

%% a parameter is an array only where that has been shown
function y = f(A, isFn), if isFn, y = A(2) * A(2); return; end; y = A * A; end
a = f(@(n) [1 n; 3 4], true);

%% exact negative integers
a = int64(-9007199254740993); b = int64(-9223372036854775808); c = uint64(18446744073709551615);

%% a write makes its variable where any handle may assign variables
function give(), assignin('caller', 'given', 1); end
function v = listed()
  v{1} = struct('a', 1);
  s.b(2) = numel(v);
  v{2} = s;
end
f = @give;
r = listed();
clear f
