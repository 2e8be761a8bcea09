%% hulls start where Octave's do
rand('state', 1); k = convhull(rand(300, 1), rand(300, 1));

%% a cell that is searched, written into and searched again
c = ostrsplit(sprintf('w%d ', 1:80), ' ', true);
a = find(strcmp(c, 'w5')); j1 = strjoin(c(1:60), '');  s1 = startsWith(c, 'w5');
c{7}(2) = '5'; b = find(strcmp(c, 'w5')); s2 = startsWith(c, 'w5');
c{end + 1} = 'W5'; d = find(strcmpi('w5', c));
c(1) = []; c{2} = 5; c{3} = ''; e = find(strcmp(c, 'w5')); f = find(strcmp(c, ''));

%% sets and orders of many whole numbers
k = mod((1:2010) .^ 2, 97) - 40;
[~, i] = sort(k, 'descend'); [u, first, which] = unique(k); [v, last] = unique(k, 'last');
[w, seen] = unique(k, 'stable'); [c, ia, ib] = intersect(k, -3:9); [d, id] = setdiff(k, 1:30);
g = accumarray(k' + 41, (1:2010)', [], @(x) x(end)); h = accumdim(k' + 41, (1:2010)');

%% text through templates
s = repmat('ab, c', 1, 10); a = sprintf('%c|', s); b = sprintf('%d %c;', s, 65); c = sprintf('%3c', s);
d = sprintf('%5.1f %x', s); e = sprintf('%c', [s 300]+0);
t = sprintf('w%d=(%g) ', [1:60; (1:60) / 8]); x = sscanf(t, 'w%d=(%f) '); y = sscanf(t, 'w%*d=(%f) ');
z = str2double({'1e999', '1.5', ' -2e3 ', '.5'}); u = str2double({'1 2', '--1', '', '1e', '3'});

%% sparse triangles and extremes leave their argument as it was
S = sparse([1 -2 0; -3 -4 0; 5 -1 0]); L = tril(S, -1); U = triu(S); B = tril(S > 0);
a = max(S); b = min(S, [], 2); c = max(S > 0); d = max(sparse(3, 3)); e = 1 + S(2, 1) - S(3, 3);

%% pieces share nothing with their source
x = uint8(1:6); c = num2cell(x); c{2}(1) = 9; x(3) = 0; t = num2cell("ab");
A = magic(3); r = num2cell(A, 2); r{1}(2) = 0; A(2, 2) = -1; p = cellslices(A, [1 2 3], [2 2 2], 2);
j = strjust([' a b  '; '      '; 'abc   '], 'center'); l = strjust([' a '; '  b'], 'left');

%% a formula on large arrays, in either order in memory
function r = f(A, B, k), r = 3 * A .^ 2 - A .* (k - B) / 7; end
A = reshape(1:120400, 301, 400) / 9; B = (A' + 1)';
r = [f(A, A + 1, 2)([1 15001 end]); f(A, B, 2)([2 15000 end]); f(A', A', 3)([2 301 end]); f(A, A(1, :), 2)([2 302 end])];
clear A B
