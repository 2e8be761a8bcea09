%% cells by parentheses and braces
c = {1, 'two', [3 4]; {5}, [], @sin}; a = c(1, 2); b = c{1, 3}; d = c(:, 1); e = c{2, 1}{1}; f = c'; g = c{3}(2);

%% cells grow
c = {}; c{3} = 1; c(5) = {2}; c(1) = 7; d = {1}; d{2, 2} = 'x'; e = []; e{2} = 1; f{2}{3} = 4; g = cell(1, 2); g(:) = {0};

%% lists of values spread
c = {1, 2, 3}; a = [c{:}]; b = max(c{1:2}); d = {c{2:3}, 9}; e = {}; f = [e{:}]; g = {e{:}}; h = horzcat(e{:}, 1); [p, q] = c{2:3}; r = c{:};

%% an index that turns out to be a vector
function r = joined(c, k)
  r = [c{k}];
end
a = joined({1, 2, 3}, [1 3]); b = joined({1, 2, 3}, 2);

%% a list assigned to one variable
s = struct('a', {1, 2}); x = s.a; y = [x, 5]; c = {7, 8}; k = [2 1]; z = c{k}; w = numel(z);

%% a list is echoed value by value
c = {1, 'a'}; c{:}
s = struct('a', {1, 2}); s.a

%% a list that is too short
c = {1, 2}; [~, ~, d] = c{:};

%% an empty list has no first value
c = {}; a = c{:};

%% joining cells
a = [{1}, {2, 3}]; b = [{1}, 2, 'x']; c = [{}, {1}]; d = [{1}, []]; e = [{1; 2}; {3}]; f = {1, {}, {2}}; g = [{1, 2}; {3, 4}];

%% fields
s.a = 1; s.b.c = 'x'; s.b.d(3) = 2; n = 'dyn'; s.(n) = 5; s.([n '2']).z = 6; v = s.(n) + s.b.d(3); t = []; t.q = 1;

%% fields named like Python's words
s.from = 1; s.H = 2; s.T = 3; s.copy = 4; s.at = 5; s.shape = 6; s.real = 7; s.lambda = 8; s.lambda_ = 9; s.__class__ = 10; s.field = 11; s.array = 12;
total = s.from + s.H + s.T + s.copy + s.at + s.shape + s.real + s.lambda + s.lambda_ + s.__class__ + s.field + s.array;

%% struct arrays
s(1).a = 1; s(3).a = 3; s(2).b = 'x'; n = numel(s); all_a = [s.a]; some = {s(2:3).b}; t = s(2); u = s'; s(1) = []; m(2, 2).v = 1;

%% deep writes
s(2).f(3) = 1; s(2).g{2}.h(2, 2) = 5; s(1).f(end + 1) = 4; c{2}.a(2).b = 1; s(2).f(1) = []; c{2}.a(1) = [];

%% appending records
s = struct('a', {}); for k = 1:20, s(end + 1).a = k; end
t = []; for k = 1:3, t(k).b = k; t(k).c = -k; end
u = struct([]); u(1).z = 1; s(21) = struct('a', 0);

%% records with their fields in another order
s.a = 1; s.b = 2; t.b = 3; t.a = 4; u = [s t]; s(2) = t;

%% records with other fields
s.a = 1; t.b = 2; s(2) = t;

%% several targets at once
c = cell(1, 3); [c{:}] = deal(0); [d{1:2}] = size(ones(2, 3)); s = struct('a', {1, 2}); [s.a] = deal(7, 8); [s(1:2).b] = deal('x'); [t.p, t.q] = deal(1, 2); [v(2), w{2}] = deal(3, 4);

%% a missing field
s.a = 1; s.b

%% a field of many records cannot be assigned
s = struct('a', {1, 2}); s.a = 1;

%% a field cannot be written into a number
x = 1; x.a = 1;

%% braces on a struct
s.a = 1; s{1}

%% looping over containers
for c = {1, 'a'; 2, 'b'}, last = c; end
s.a = 1; s.b = 'x'; for [value, name] = s, disp(name), end
