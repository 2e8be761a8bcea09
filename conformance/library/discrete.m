%% discrete and empirical distributions
x = [-1 0 0.25 0.3 1 2 2.5 NaN]; v = [3 1 2]; p = [2 1 1]; data = [3 1 2 2];
a = discrete_pdf(x, v, p); b = discrete_cdf(x, v, p); c = discrete_inv(x, v, p);
d = empirical_pdf(x, data); e = empirical_cdf(x, data); f = empirical_inv(x, data);
rand('state', 1); g = discrete_rnd(v, p, 2, 4); h = empirical_rnd(data);

%% ismembertol
[a, ai] = ismembertol([1 2.0000000000001; 3 7], [3 2 2 1]); [b, bi] = ismembertol([1 2; 3 4], [3 4; 3 4; 1 3], 'ByRows', true);
[~, ci] = ismembertol([1 2.1 5], [2 2.2 1], 0.2, 'DataScale', 1, 'OutputAllIndices', true); d = ismembertol([1 NaN], [1.1 NaN], 0.01);

%% ismembertol names the smallest of several near elements
[~, a] = ismembertol([2 -2], [2.1 2 1.9 1.9 -1.9 -2.1 -2], 0.1);
[~, b] = ismembertol([2 2], [2.1 2; 2 1.9; 1.9 2.1], 0.1, 'ByRows', true);
