%% star is the matrix product
y = [1 2; 3 4] * [5; 6];

%% a column meets a column
s = sum(([1 2; 1 3; 1 5] * [1; 1] - [3; 4; 7]) .^ 2);

%% reshape fills by columns
A = reshape(1:6, 2, 3);

%% std divides by N - 1
s = std([2 10; 4 20; 9 60]);

%% labels count from 1
[~, k] = max([.1 .2 .7; .8 .1 .1], [], 2);

%% find gives indices from 1
v = [9 0 8]; w = v(find(v));

%% a pause needs no terminal
pause(0); x = 4;

%% a handler on the catch line
for k = 1:2, try, error('x'); catch str = ''; continue; end, end

%% outputs without commas
[J grad] = deal(1, 2);

%% old elementwise operators
%! octave 7.3
a = 1 ./ (1 .+ exp(-[0 1])); b = [3 4] .- 1; c = [1 2] .** 2;

%% a size among lengths
%! octave 7.3
y = ones(3, 1); Y = zeros(size(y), 4);
