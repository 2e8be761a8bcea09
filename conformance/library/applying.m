%% cellfun
c = {1, [1 2 3]; [], 'ab'};
a = cellfun(@(x) numel(x) * 2, c);
b = cellfun(@isempty, c);
d = cellfun(@(x) x, c, 'UniformOutput', false);
e = cellfun(@(x, y) x + y, {1, 2}, {3, 4});
f = cellfun(@(x) x, {});
g = cellfun(@(x) x(1), {'ab', 'cd'});
h = cellfun(@(x) int8(x), {1; 2});
k = cellfun(@(x) x * 1i, {0, 1});
m = cellfun(@isempty, {});

%% cellfun by name
c = {1, 'ab', {}, true, 2i, ones(2, 3, 2)};
a = cellfun('isempty', c);
b = cellfun('length', c);
d = cellfun('ndims', c);
e = cellfun('prodofsize', c);
f = cellfun('isreal', c);
g = cellfun('islogical', c);
h = cellfun('size', c, 2);
k = cellfun('isclass', c, 'char');
m = cellfun('sin', {1, 2});
n = cellfun('numel', c);
p = cellfun('isempty', c, 'UniformOutput', false);
q = cellfun(@numel, c, 'uni', 0);

%% cellfun with an expression
a = cellfun('x + 1', {1, 2});

%% cellfun with several outputs
[a, b] = cellfun(@max, {[1 5 2], [7 3]});
[c, d] = cellfun(@(x) size(x), {1:3, []}, 'UniformOutput', false);
[e, f] = cellfun(@max, {});

%% cellfun with no outputs
cellfun(@(x) disp(x), {1, 'a'});
cellfun(@(x) printf('%d', x), {1, 2});
cellfun(@(x) x + 1, {1, 2})

%% cellfun with a single cell among arrays
a = cellfun(@plus, {1, 2}, {10});

%% cellfun with an error handler
a = cellfun(@(x) error('my:id', 'bad %d', x), {1, 2}, 'ErrorHandler', @(e, x) e, 'UniformOutput', false);
b = cellfun(@(x) x(2), {1, [1 2]}, 'ErrorHandler', @(e, x) -e.index);

%% cellfun giving structs
a = cellfun(@(x) struct('a', x), {1, 2});

%% cellfun giving cells
a = cellfun(@(x) {x}, {1, 2});

%% cellfun leaves the cell as it was
function x = bump(x), x(1) = 9; end
c = {[1 2]};
a = cellfun(@bump, c, 'UniformOutput', false);

%% a = cellfun(@(x) [x x], {1}) is refused
a = cellfun(@(x) [x x], {1});

%% cellfun takes the class of the first result
a = cellfun(@(x) x, {1, true, 'a', int8(3)});
b = cellfun(@(x) x, {int8(1), 2.5});
c = cellfun(@(x) x, {'a', 66});

%% a = cellfun(@plus, {1, 2}, {1, 2, 3}) is refused
a = cellfun(@plus, {1, 2}, {1, 2, 3});

%% a = cellfun(@sin, 1) is refused
a = cellfun(@sin, 1);

%% a = cellfun('no_such_function', {1}) is refused
a = cellfun('no_such_function', {1});

%% a = cellfun(@sin, {1}, 'Bad', 1) is refused
a = cellfun(@sin, {1}, 'Bad', 1);

%% a = cellfun(1, {1}) is refused
a = cellfun(1, {1});

%% arrayfun
a = arrayfun(@(x) x * 2, [1 2; 3 4]);
b = arrayfun(@(x) 1:x, 1:2, 'UniformOutput', false);
c = arrayfun(@(s) s.a, struct('a', {1, 2}));
d = arrayfun(@(x, y) x > y, 1:3, 3:-1:1);
e = arrayfun(@(c) c, 'ab');
f = arrayfun(@(x) x, zeros(0, 3));
g = arrayfun(@iscell, {1, 2});
[h, k] = arrayfun(@(x) deal(x, -x), single([1 2]));
m = arrayfun(@(x) x, sparse([1 0; 0 2]));

%% arrayfun with a number among arrays
a = arrayfun(@plus, 1:2, 10);

%% a = arrayfun(@(x) [x x], 1:2) is refused
a = arrayfun(@(x) [x x], 1:2);

%% a = arrayfun(@plus, 1:2, [1; 2]) is refused
a = arrayfun(@plus, 1:2, [1; 2]);

%% structfun
s = struct('a', 1, 'b', [2 3]);
a = structfun(@sum, s);
b = structfun(@(x) x * 2, s, 'UniformOutput', false);
[c, d] = structfun(@max, s);
e = structfun(@sum, struct());

%% bsxfun with operators
x = magic(3);
a = bsxfun(@minus, x, mean(x));
b = bsxfun(@times, (1:2)', 1:3);
c = bsxfun(@eq, x, [8; 5; 2]);
d = bsxfun(@max, x, [4 4 4]);
e = bsxfun('plus', int8(1:2), [100; 127]);
f = bsxfun(@power, ones(2, 1, 2) * 2, 1:3);
g = bsxfun(@plus, zeros(0, 1), 1:2);

%% bsxfun with other functions
a = bsxfun(@(a, b) a - 2 * b, (1:2)', 1:3);
b = bsxfun(@(a, b) a > b, magic(3), 4:6);
c = bsxfun(@(a, b) a + b, reshape(1:4, 2, 1, 2), 1:3);
d = bsxfun(@(a, b) a .* b, 2, 1:3);
e = bsxfun(@(a, b) a - sum(a) + b, magic(3), [1; 2; 3]);

%% bsxfun with a number goes by columns
a = bsxfun(@(a, b) a * 0 + sum(a(:)) + b, magic(3), 1);
b = bsxfun(@(a, b) a * 0 + sum(a(:)) + b, magic(3), magic(3));

%% bsxfun(@plus, 1:2, 1:3) is refused
bsxfun(@plus, 1:2, 1:3);

%% bsxfun(@(a, b) a + b, 1:2, 1:3) is refused
bsxfun(@(a, b) a + b, 1:2, 1:3);

%% bsxfun(1, 1, 1) is refused
bsxfun(1, 1, 1);

%% nthargout
a = nthargout(2, @max, [1 5 2]);
b = nthargout([1 2], @size, ones(2, 3));
c = nthargout(2, 3, @size, ones(2, 3, 4));
d = nthargout(1, 'sin', 0);

%% nthargout(0, @sin, 1) is refused
nthargout(0, @sin, 1);

%% structfun of a struct array
s = struct('a', {1, 2}, 'b', {3, 4});
x = structfun(@(v) v * 2, s); y = structfun(@(v) [v 2], s, 'UniformOutput', false);
z = structfun(@(v) v, s', 'UniformOutput', false);

%% bsxfun of nothing has the function's class
a = bsxfun(@(a, b) a > b, ones(4, 0), ones(4, 1)); b = bsxfun(@(a, b) int8(a), ones(1, 0), ones(4, 1));

%% an error that ErrorHandler takes is the last error
lasterr('none');
r = cellfun(@(x) error('my:id', 'failed'), {1}, 'ErrorHandler', @(e, x) 0);
[message, id] = lasterr();
