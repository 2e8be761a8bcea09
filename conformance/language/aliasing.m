%% assignment copies
a = [4; 5]; b = a; b(1) = 0;

%% the original may be the one that changes
a = [4; 5]; b = a; a(1) = 0;

%% a chain of assignments
a = b = [1 2]; a(1) = 5; c = d = [1 2]; d(1) = 6;

%% slices, transposes and reshapes are copies
A = magic(3); r = A(1, :); t = A'; v = A(:); w = reshape(A, 1, 9); whole = A(:, :); A(1, 1) = 0; t(2) = -1; v(3) = -2;

%% an argument is a copy
function x = spoil(x)
  x(1) = 0;
end
a = [1 2]; b = spoil(a); c = spoil(7);

%% a result that is the argument
function y = same(x)
  y = x;
end
a = [1 2]; b = same(a); a(1) = 0; c = double(a); a(2) = 0; f = @(x) x; d = f(a); a(1) = 9;

%% two outputs that are one value
function [a, b] = twice()
  a = [1 2]; b = a;
end
[p, q] = twice(); p(1) = 0;

%% containers hold copies
x = [1 2]; c = {x}; s.a = x; t = struct('a', x); k{1} = x; x(1) = 0; y = c{1}; y(2) = 0; z = s.a; s.a(2) = 5;

%% nested containers are copies
s.a.b = [1 2]; t = s; t.a.b(1) = 0; u = s.a; s.a.b(2) = 7; c = {{[1 2]}}; d = c; d{1}{1}(1) = 0;

%% struct arrays are copies
s(1).a = 1; s(2).a = [1 2]; t = s; t(2).a(1) = 0; u = s(2); s(2).a = 3; r = repmat(struct('a', [1 2]), 1, 2); r(1).a(1) = 9;

%% cells start with distinct elements
c = cell(1, 3); c{1}(2) = 5; c{2}.a = 1; d = repmat({[1 2]}, 1, 2); d{1}(1) = 0;

%% a handle captures values
a = [1 2]; k = 3; f = @() a * k; a(1) = 100; k = 0; y = f();

%% handles made in a loop
for k = 1:3, fs{k} = @(x) x + k; end
y = [fs{1}(0), fs{3}(0)];

%% a loop walks a copy
x = [1 2 3]; seen = []; for v = x, x(3) = 0; seen(end + 1) = v; end
A = magic(3); for column = A, column(1) = 0; end

%% the old value in an iteration
x = zeros(1, 3); for k = 1:3, old = x; x(k) = k; change = x - old; end

%% two arrays appended to one
x = []; for k = 1:20, x = [x, k]; end
a = [x, 1]; b = [x, 2]; c = [a, 3]; a(end + 2) = 4; x(end + 1) = 5; c(1) = 0;
A = []; for k = 1:20, A = [A; k, -k]; end
B = [A; [1 2]]; C = [A; [3 4]]; B(end + 2, 1) = 7; A(1) = 0;

%% a global is a copy
global G
x = [1 2]; G = x; x(1) = 0; y = G; G(2) = 9;

%% a write after eval
x = [1 2]; eval('y = x;'); x(1) = 0; y(2) = 0;

%% a write in one branch
a = [1 2]; b = a; if numel(a) > 1, b(1) = 0; else, b = 3; end

%% a write in a handler
a = [1 2]; try, b = a; error('x'); catch, b(1) = 0; end
