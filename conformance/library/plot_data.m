%% colormaps of every small length
names = {'viridis', 'turbo', 'jet', 'hsv', 'gray', 'hot', 'cool', 'bone', 'copper', 'spring', ...
         'summer', 'autumn', 'winter', 'pink', 'rainbow', 'lines', 'prism', 'flag', 'white'};
for k = 1:numel(names)
  maps.(names{k}) = arrayfun(@(n) feval(names{k}, n), [0:9 13], 'UniformOutput', false);
end

%% colormaps have 256 colours unless told
a = viridis(); b = jet(); c = size(gray()); d = size(hot(-1));

%% ocean
a = ocean(1); b = ocean(3); c = ocean(8); d = ocean(16);

%% a colormap's length must be whole
jet(2.5)

%% hist has ten bins
[n, c] = hist([1 2 2 3 5]);
[m, d] = hist([1 2 2 3 5]', 3);
one = hist(1:5, 1);

%% hist with centres
[n, c] = hist(1:5, [1 3 5]);
[m, d] = hist((1:5)', [5; 1; 3]);

%% hist of columns
[n, c] = hist([1 2; 3 4; 5 9], 3);
[m, d] = hist([1 2; 3 4; 5 9], [2 6], [1 10]);

%% hist of equal values
[n, c] = hist([2 2 2]);
[m, d] = hist([2 2 2], 3);
[k, e] = hist(5, 4);

%% hist of NaN, Inf and other classes
[n, c] = hist([1 NaN 3 Inf], 2);
m = hist([1 NaN 3], 2, 1);
[k, d] = hist(int8([1 2 9]), 2);
[j, e] = hist([true false], 2);

%% hist of values on the borders of bins
a = hist(0:0.1:1); b = hist(0:20); c = hist(1:100, 33); d = hist((0:30) / 7, 15);
e = hist(-3:0.05:3, 12); f = hist(0:0.01:1, 20);

%% hist needs a bin
hist([1 2], 0)

%% bar gives its corners
[a, b] = bar([1 2]);
[c, d] = bar([1 2; 3 4]);
[e, f] = bar([2 4 8], [1 2 3], 0.5);
[g, h] = bar([1 2 3; 4 5 6], 0.5);
[p, q] = bar([1 2; 3 4], 'stacked');
[r, s] = barh([1 2]);

%% stairs gives its corners
[a, b] = stairs([1 2 4]);
[c, d] = stairs([0 2 5], [1 2; 3 4; 5 6]);

%% contourc of a slope
[c, levels] = contourc(1:3, [2 4 8], [1 2 3; 2 3 4; 3 4 5], [3.5 2.5]);

%% contourc chooses levels
[c, levels] = contourc(magic(3));
[d, three] = contourc(magic(4), 3);

%% contourc of closed curves and saddles
a = contourc([0 0 0; 0 1 0; 0 0 0], [0.5 0.5]);
b = contourc([1 0; 0 1], [0.5 0.5]);
c = contourc(peaks(9), [-1 1]);

%% contourc of random grids
rand('twister', 1);
for k = 1:12
  c{k} = contourc(round(9 * rand(2 + mod(k, 4), 2 + mod(k, 5))), [4 4.5]);
end

%% contourc beside NaN, and of a plane
a = contourc([0 0 NaN; 0 1 0; 0 0 0], [0.5 0.5]);
b = contourc(ones(2));

%% peaks
z = peaks(4);
[x, y, w] = peaks([0 1 2], [1 2]);
s = size(peaks());

%% input needs a prompt
input()

%% beep
beep

%% hist of values on the borders of given bins
y = 0.3 + (0:60) / 7;
a = hist(y, y(1:2:end)); b = hist((0:300) / 40, (0:12) * 3 / 4); c = hist(0:0.05:2, 0:0.1:2);

%% bars that touch, and bars stacked on both sides of zero
y = [1 2; 3 -4; 5 6];
[a, ~] = bar([1 2 5], y, 'hist'); [b, ~] = bar([1 2 5], y, 0.5, 'histc');
[c, ~] = bar([1 2 5], y(:, 1), 0.5, 'histc'); [~, d] = bar([-1 2 -3; 3 -4 1], 'stacked');

%% hist gives centres in the class that they come from
[~, a] = hist(single([1 2 4]), 3); [~, b] = hist([1 2 4], single([1 2 3]));
[~, c] = hist(single([1 2 4]), [1 2 3]);

%% rose with centres, and of columns
[t, r] = rose([0.1 1 2 4 6.2], [1 2 5]); [u, s] = rose([0.1 1; 2 4], 3);

%% solids
[a, b, c] = sphere(3); [d, f, g] = cylinder([1 2 1], 4); [h, k, m] = cylinder();
[p, q, r] = ellipsoid(1, 2, 3, 4, 5, 6, 3);
[x, y] = humps(); z = humps([0.5; 2]);

%% rose
[t, r] = rose([1 2 2 7 -1], 4); [u, s] = rose(0:0.3:5);

%% fplot halves its step until the curve is smooth
[x, y] = fplot(@sin, [0 1]);
counts = [];
for f = {@(x) x .^ 2, @exp, @(x) 1 ./ (1 + 25 * x .^ 2), @(x) [sin(x), cos(x)]}
  for option = [2e-3 1e-4 0.05 21]
    [points, ~] = fplot(f{1}, [0 3], option);
    counts(end + 1) = numel(points);
  end
end
clear f points
