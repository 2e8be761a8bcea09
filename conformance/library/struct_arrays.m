%% struct
a = struct();
b = struct('x', 1, 'y', 'ab');
c = struct('x', {1, 2}, 'y', {3});
d = struct('x', {});
e = struct('x', {{1, 2}});
f = struct([]);
g = struct(b);
h = struct('x', 1, 'x', 2);
k = struct('a b', 1);

%% struct('a') is refused
struct('a');

%% struct(1, 2) is refused
struct(1, 2);

%% struct('a', {1, 2}, 'b', {1, 2, 3}) is refused
struct('a', {1, 2}, 'b', {1, 2, 3});

%% fieldnames and numfields
s = struct('b', 1, 'a', 2);
a = fieldnames(s);
b = fieldnames(struct());
c = [numfields(s)];
d = fieldnames(struct('q', {}));

%% fieldnames(1) is refused
fieldnames(1);

%% isfield
s.a = 1;
a = isfield(s, 'a');
b = isfield(s, {'a', 'b'; 1, 'a'});
c = isfield(1, 'a');
d = isfield(s, 1);
e = isfield(struct('a', {}), 'a');
f = isfield(1, {'a', 'b'});

%% rmfield
s = struct('a', {1, 2}, 'b', 2, 'c', 3);
a = rmfield(s, 'b');
b = rmfield(s, {'a', 'c'});
c = rmfield(s(1), {'a', 'b', 'c'});

%% rmfield(struct('a', 1), 'b') is refused
rmfield(struct('a', 1), 'b');

%% rmfield(1, 'b') is refused
rmfield(1, 'b');

%% struct2cell
a = struct2cell(struct('a', 1, 'b', 'x'));
b = struct2cell(struct('a', {1, 2}, 'b', 3));
c = struct2cell(struct('a', {1; 2}));
d = struct2cell(struct());
e = struct2cell(struct('a', {}));

%% cell2struct
c = {1, 2, 3; 'a', 'b', 'c'};
a = cell2struct(c, {'n', 't'});
b = cell2struct(c, {'x', 'y', 'z'}, 2);
d = cell2struct({1; 2}, {'ab'; 'c'}, 1);
e = cell2struct(cell(0, 1), {});
f = cell2struct(cell(1, 0), {'f'});
g = cell2struct(c, 'f', 3);

%% cell2struct({1, 2}, {'a', 'b'}) is refused
cell2struct({1, 2}, {'a', 'b'});

%% numfields(1) is refused
numfields(1);

%% cell2struct(1, 'a') is refused
cell2struct(1, 'a');

%% orderfields
s = struct('d', 4, 'b', 2, 'C', 3);
[a, p] = orderfields(s);
[b, q] = orderfields(s, [3 1 2]);
c = orderfields(s, {'b', 'C', 'd'});
d = orderfields(s, a);
disp(fieldnames(c)');

%% orderfields(struct('a', 1), struct('b', 1)) is refused
orderfields(struct('a', 1), struct('b', 1));

%% orderfields(struct('a', 1), {'b'}) is refused
orderfields(struct('a', 1), {'b'});

%% orderfields(struct('a', 1), 2) is refused
orderfields(struct('a', 1), 2);

%% getfield and setfield
s.a.b = [1 2 3];
a = getfield(s, 'a', 'b', {2});
t = setfield(s, 'a', 'b', {5}, 9);
u = setfield(s, {2}, 'c', 'x');
v = setfield([], 'z', 1);

%% getfield(struct('a', 1), 'b') is refused
getfield(struct('a', 1), 'b');

%% getfield(struct('a', 1), 1) is refused
getfield(struct('a', 1), 1);

%% substruct, subsref and subsasgn
s.a = {1, magic(3)};
k = substruct('.', 'a', '{}', {2}, '()', {':', 1});
a = subsref(s, k);
b = subsasgn(s, k, 0);
[c, d] = subsref(s.a, substruct('{}', {':'}));
e = subsref(1:3, struct('type', '()', 'subs', ':'));

%% substruct('[]', {1}) is refused
%! any message
substruct('[]', {1});

%% substruct('.', 1) is refused
substruct('.', 1);

%% subsref(1, 2) is refused
subsref(1, 2);

%% subsasgn and setfield delete with an empty matrix
a = subsasgn(1:3, substruct('()', {1}), []); b = subsasgn({1, 2}, substruct('{}', {1}), []);
c = setfield(struct('a', 1:3), 'a', {1}, []); d = cell2struct({1; 2}, {'a', 'b'}, int8(1));
