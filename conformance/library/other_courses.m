%% whos lists the variables
a = 1; bb = 'xy'; c = {1, 'abc'}; z = 1i; s.n = int8(1);
long_variable_name = zeros(100, 200, 3);
whos a bb c z s long_variable_name
whos a
whos nothing
clear long_variable_name

%% whos gives a struct array
function [found, none] = described()
  persistent kept
  T = single([1 2 3]); u = 'text';
  found = rmfield(whos(), 'nesting');
  none = size(whos('v*'));
end
[found, none] = described();

%% celldisp
c = {1, [1 2; 3 4], 'ab', {2}, []};
celldisp(c)
celldisp({1, 2; 3, 4}, 'q')

%% help gives a file's first comments
%! file twice.m
% Copyright nobody

function y = twice(x)
  %TWICE Doubles.
  %  y = twice(x)

  % Not this.
  y = 2 * x;
end
%! end
%! file bare.m
x = 1;
%! end
text = help('twice');
try, help bare, catch undocumented, end
try, help no_such_thing, catch unknown, end

%% type prints a file
%! file notes.txt
1 2
%! end
type notes.txt

%% versions
v = ver(); name = v(1).Name; clear v
order = [compare_versions('1.2', '1.10', '<'), compare_versions('2.0', '2', '=='), compare_versions('3.1b', '3.1a', '>'), compare_versions('1', '1.0.1', '>=')];
old = verLessThan('Octave', '4.0');
absent = [usejava('desktop'), isguirunning(), isdeployed()];
limits = [namelengthmax(), max_recursion_depth()];
diary off; echo off; profile off

%% isstrprop, strchr and erase
a = isstrprop('a1 B', 'alpha'); b = isstrprop({'a1', ' '}, 'wspace'); c = isstrprop('a1_', 'alphanum');
d = strchr('hello', 'lo'); f = strchr('hello', 'l', 1, 'last');
g = erase('abcabc', {'b', 'bc'}); h = erase({'ca', 'ba'}, 'a'); k = erase('aaa', 'aa');
m = erase(['ab'; 'cb'], 'b');

%% old names
a = flipdim([1 2; 3 4], 2); b = isstr('a'); c = setstr([72 105]);

%% shift
%! octave 7.3
a = shift(1:4, 1); b = shift(magic(3), -1, 2);

%% ols and lscov
%! tolerance 1e-12: another factorisation
X = [1 1; 1 2; 1 3; 1 5]; y = [1; 2; 4; 4];
[beta, sigma, r] = ols(y, X);
[x1, s1, m1, S1] = lscov(X, y);
[x2, s2, m2, S2] = lscov(X, y, [1; 2; 3; 1]);
[x3, s3, m3] = lscov(X, [y, y .^ 2], eye(4) + 0.2);

%% normest and condest
%! tolerance 1e-6: Octave estimates to that
n = normest([1 2; 3 4]); c = condest([1 2; 3 4]);

%% condest is exact
%! tolerance 1e-10: the inverse's last bit, times a condition number of 3e4
%! differs: Octave estimates, and may fall short
c = condest(round(9 * sin((1:21)' * (1:21) .^ 1.5)), 1);
%! expect
c = cond(round(9 * sin((1:21)' * (1:21) .^ 1.5)), 1);

%% normest of large matrices, with and without a dominant singular value
%! tolerance 1e-6: Octave estimates to that
a = normest(hilb(120)); b = normest(diag([1.1, ones(1, 119)]), 1e-12);

%% convhull, delaunay and griddata
x = [0 1 1 0 0.5 0.5]; y = [0 0 1 1 0.4 -1];
[k, area] = convhull(x, y);
triangles = sortrows(sort(delaunay(x, y), 2));
z = x + y .^ 2;
a = griddata(x, y, z, [0.2 0.6 3], [0.3 0.5 0]);
[xi, yi, b] = griddata(x, y, z, [0.2 0.6], [0.3; 0.5; 0.1]);
c = griddata(x, y, z, 0.9, 0.8, 'nearest');

%% divergence and curl
[x, y] = meshgrid([0 1 3], [1 2 4 5]);
u = x .* y; v = x .^ 2 - y .^ 2;
a = divergence(u, v); b = divergence(x, y, u, v);
[c, d] = curl(x, y, u, v); f = curl(u, v);
[x, y, z] = meshgrid(1:2, 1:3, [1 3]);
g = divergence(x, y, z, x .* y, y .* z, z .^ 2);
[cx, cy, cz, w] = curl(x, y, z, x .* y, y .* z, x .* z);

%% glpk
[x, value, code, extra] = glpk([10; 6; 4], [1 1 1; 10 4 5; 2 2 6], [100; 600; 300], [0; 0; 0], [], 'UUU', 'CCC', -1);
extra = rmfield(extra, 'time');
[y, cost, ~, more] = glpk([2; 3; 1], [1 1 1; 1 -1 0], [4; 1], [], [9; 9; 1], 'SL');
more = rmfield(more, 'time');
[whole, least] = glpk([2; 3.1], [2 3], 7, [0; 0], [], 'L', 'II');

%% qp
%! absolute 1e-12: zeros come out of a linear solve
[a, fa, info, la] = qp([0; 0], eye(2), [-1; -2], [1 1], 1, [0; 0], [5; 0.8]);
[b, fb, ~, lb] = qp([0; 0], [2 1; 1 3], [-4; -9], [], [], [], [], -3, [1 1], 1);
d = qp([0; 0], [2 0; 0 4], [-2; -4]);
[~, ~, impossible] = qp([0; 0], eye(2), [0; 0], [1 1], 5, [0; 0], [1; 1]);
codes = [info.info, impossible.info]; clear info impossible

%% solids
[a, b, c] = sphere(3); [d, f, g] = cylinder([1 2 1], 4); [h, k, m] = cylinder();
[p, q, r] = ellipsoid(1, 2, 3, 4, 5, 6, 3);
[x, y] = humps(); z = humps([0.5; 2]);

%% rose
[t, r] = rose([1 2 2 7 -1], 4); [u, s] = rose(0:0.3:5);

%% ilu and ichol without fill
A = sparse([4 1 1 0; 1 3 0 1; 1 0 5 2; 0 1 2 6]);
[L, U] = ilu(A); both = ilu(A); C = ichol(A);

%% gmres
%! tolerance 1e-9: the residuals are small differences
A = [4 1 0; 1 3 1; 0 2 5]; b = [1; 2; 3];
[x, flag, ~, steps] = gmres(A, b, [], 1e-10);
[y, code, relative, place, history] = gmres(A, b, 2, 1e-3, 5, diag([4 3 5]));
z = gmres(A, b, 2, 1e-12, 2);
v = gmres(@(x) A * x, b, [], 0.05);
w = gmres(A, b, 2, 0.01, 9);
u = gmres(A, b, [], 1e-9, 2);
[s, stuck, left, last] = gmres(A, b, 1, 1e-9, 4, [], [], [1; 1; 1]);

%% bicgstab
%! tolerance 1e-9: the residuals are small differences
A = [4 1 0; 1 3 1; 0 2 5]; b = [1; 2; 3];
[x, flag, relative, steps, history] = bicgstab(A, b, 0.01);
[y, code, left, last] = bicgstab(A, b, 1e-9, 1, diag([4 3 5]));
z = bicgstab(@(x) A * x, b, 0.03);
w = bicgstab(A, b, 1e-9, 1);

%% menu needs a title
%! any message
menu(1, 'tea')

%% whos counts ans, and a range as its ends
function found = described()
  r = 1:8;
  numel(r);
  found = rmfield(whos(), 'nesting');
end
found = described();

%% gmres stagnates, counts its steps and keeps single
%! tolerance 1e-9: the residuals are small differences
A = [4 1 0; 1 3 1; 0 2 5]; b = [1; 2; 3];
[~, stuck] = gmres(circshift(eye(5), 1), eye(5, 1), 2, 1e-6, 5);
[~, flag, ~, steps] = gmres(A, b, 7, 1e-8, 1);
[x, ~] = gmres(single(A), b); [y, ~] = bicgstab(single(A), b);
classes = {class(x), class(y)}; clear x y

%% qp with bounds that meet
[x, value, ~, prices] = qp([0; 0], eye(2), [1; 1], [], [], [1; 0.5], [1; 2]);

%% short transforms print their zeros as Octave does
step = fft([0 0 0 0 1 1 1 1])
columns_of = fft([1 2; 1 0; 0 2; 0 0; 3 1; 3 1])
is_real = isreal(fft([2 1 0 0 1 0 0 1]));
