% Struct arrays that are made from whole fields, and what may share their values.

%% a write to the cell does not reach the struct array
c = {[1 2], [3 4], [5 6]};
s = struct('a', c, 'b', [7 8]);
c{1}(2) = 0; c{2} = 'x'; c{end + 1} = 9;
a = {s.a}; b = {s.b};

%% a write to the struct array reaches neither the cell nor the other elements
c = {[1 2], [3 4], [5 6]};
s = struct('a', c, 'b', [7 8]);
s(1).a(2) = 0; s(2).b(1) = 0; s(3).a = 'x';
a = {s.a}; b = {s.b};

%% a value that only the struct array holds is still not shared by its elements
s = struct('a', {1, 2, 3}, 'b', [7 8] + 1);
t = {s.b};
clear s
t{2}(1) = 0;

%% copies made before and after the first element is read
s = struct('a', {[1 2]; [3 4]; [5 6]});
before = {s};
first = s(1).a;
after = {s};
s(1).a(1) = 10;
t = before{1}; t(2).a(1) = 20;
u = after{1}; u(3).a(1) = 30;
joined = [vertcat(s.a), vertcat(t.a), vertcat(u.a), vertcat(before{1}.a), vertcat(after{1}.a)];

%% a cell of a field is a value of its own
s = struct('a', {[1 2], [3 4]});
c = {s.a}; d = {s.a};
c{1}(1) = 0; d{2} = 0; d{3} = 1;
s(2).a(2) = 9;
e = {s.a};

%% whole fields follow each kind of write
s = struct('a', {1, 2, 3}, 'b', 'x');
t = s; t(2) = struct('b', 'y', 'a', 5); replaced = {t.a, t.b};
t = s; t(5).a = 6; grown = {t.a};
t = s; t(2) = []; shortened = [t.a];
t = s; t(:) = []; emptied = fieldnames(t);
t = s; t(1).c = 4; widened = struct2cell(t);
t = s; [t.a] = deal(7, 8, 9); dealt = rmfield(t, 'b');
t = s; t([3 2 1]) = t; reversed = orderfields(t, [2 1]);
t = s; t(2, :) = s; stacked = [t.a];
t = s'; turned = struct2cell(t);

%% rmfield and orderfields give values of their own
s = struct('b', {[1 2], [3 4]}, 'a', {'p', 'q'}, 'c', 0);
t = rmfield(s, 'c'); u = orderfields(s);
t(1).b(1) = 0; u(2).b(2) = 0; s(1).a(2) = 'z';
none = rmfield(s, {'a', 'b', 'c'});
bare = rmfield(struct('a', {1, 2, 3}), 'a');
cells = struct2cell(bare);
bare(2).z = 1;

%% cell2struct and struct2cell give values of their own
c = {[1 2], 'a'; [3 4], 'b'; [5 6], 'c'};
s = cell2struct(c, {'v', 'name'}, 2);
d = struct2cell(s);
c{1}(1) = 0; d{1, 2}(1) = 0; s(3).v(1) = 0;

%% whole fields run by columns in any shape
c = reshape(num2cell(1:12), 2, 3, 2);
s = struct('a', c, 'b', permute(reshape(c, 3, 2, 2), [2 1 3]));
sizes = [size(s), numel(s), length(s), isempty(s), ndims(s), size(s, 3), isfield(s, 'b')];
a = [s.a]; b = [s.b]; d = struct2cell(s);
t = cell2struct(c, {'p', 'q', 'r'}, 2); q = [t.q];
one = s(2, 3, 1).b;

%% a function writes to its own copy
function total = spoil(s)
  s(1).a = 100;
  total = sum([s.a]);
end
s = struct('a', {1, 2, 3});
totals = [spoil(s), spoil(s), sum([s.a])];

%% a long loop writes to a struct array that has copies
n = 3000;
c = num2cell(1:n);
s = struct('a', c, 'b', 0);
kept = {s};
for k = 2:n
  s(k).b = s(k - 1).b + s(k).a;
end
sums = [sum([s.b]), sum([kept{1}.b]), sum([c{:}]), sum(cell2mat({s.b}))];
clear s c kept

%% a field that whole fields lack
s = struct('a', {1, 2});
x = [s.b];
