%% cell sizes
a = cell();
b = cell(2);
c = cell(2, 3);
d = cell([1 0 2]);
e = cell(2, -1);

%% cell is new each time
a = cell(1, 2);
b = cell(1, 2);
a{1} = 5;

%% cellstr
a = cellstr(['ab '; 'c  '; '   ']);
b = cellstr('');
c = cellstr({'x '});
d = cellstr([]);
e = cellstr({});

%% cellstr of codes
a = cellstr([65 66]);

%% iscellstr
a = [iscellstr({}), iscellstr({'a', 1}), iscellstr('a'), iscellstr({'a'; ['b'; 'c']})];

%% num2cell
a = num2cell([1 2; 3 4]);
b = num2cell('ab');
c = num2cell(int8([1 2]));
d = num2cell([1 2i]);
e = num2cell([true false]);
f = num2cell({1, 'a'});
g = num2cell(struct('a', {1, 2}));
h = num2cell([]);

%% num2cell along dimensions
x = reshape(1:12, 2, 3, 2);
a = num2cell(x, 1);
b = num2cell(x, [1 3]);
c = num2cell(['ab'; 'cd'], 2);
d = num2cell(magic(3), 1);
e = num2cell([1 2 3; 4 5 6], 2);

%% mat2cell
x = reshape(1:16, 4, 4);
a = mat2cell(x, [3 1], [2 0 2]);
b = mat2cell(x, [2 2]);
c = mat2cell('abcd', 1, [1 3]);
d = mat2cell(ones(2, 2, 2), 2, [1 1], [1 1]);
e = mat2cell(sparse(x), [1 3], 4);

%% mat2cell(1:4, 1, [1 2]) is refused
mat2cell(1:4, 1, [1 2]);

%% cell2mat
a = cell2mat({1 2; 3 4});
b = cell2mat({[1 2], 3; [4 5], 6});
c = cell2mat({'ab', 'c'});
d = cell2mat({});
e = cell2mat({true, false});
f = cell2mat({{1}, {2}});
g = cell2mat({struct('a', 1), struct('a', 2)});
h = cell2mat({[], 1; [], 2});
k = cell2mat(cell(0, 3));

%% cell2mat in three dimensions
x = reshape(1:24, 2, 3, 4);
a = cell2mat(mat2cell(x, [1 1], [2 1], [1 3]));

%% cell2mat of rows cut differently
a = cell2mat({[1 2], 3; 4, [5 6]});

%% cell2mat of columns cut differently
a = cell2mat({[1; 2], 3; 4, [5; 6]});

%% cell2mat of mixed numbers
a = cell2mat({1, single(2)});

%% cell2mat of numbers and logicals
a = cell2mat({1, true});

%% cell2mat({1, 'a'}) is refused
cell2mat({1, 'a'});

%% cell2mat(1) is refused
cell2mat(1);

%% cell2mat({[1 2]; 3}) is refused
cell2mat({[1 2]; 3});

%% cellslices
a = cellslices(1:5, [1 3], [2 5]);
b = cellslices(magic(3), [1 3], [2 2], 2);

%% deal
[a, b] = deal(7);
[c, d] = deal(1, 'x');
[p, q] = deal([1 2]);
p(1) = 5;
[s(1:2).f] = deal(3, 4);

%% [a, b] = deal(1, 2, 3) is refused
[a, b] = deal(1, 2, 3);

%% cellstr of a cell that holds numbers
a = cellstr({'a ', [], [65 66]}); b = cellstr({[65 66; 67 68]});

%% cell and cell2mat of what they give
a = cell({1, "b"});
b = cell2mat([]);

%% cellindexmat
a = cellindexmat({magic(3); magic(4)}, 2, ':'); b = cellindexmat({1:4, 'abcd'}, [3 1]);

%% pagetranspose
r = {pagetranspose({1, 2}), pagetranspose(reshape(1:12, 2, 3, 2)), pagectranspose(cat(3, [1i 2], [3 4]))};

%% deal gives nothing to an empty list of targets
c = {5, 6};
[c{3:end}] = deal(1);
deal(7)
