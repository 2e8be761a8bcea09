%% matrices of one size
for name = strsplit(['cauchy chebspec chebvand chow circul clement condex dorr dramadah fiedler ' ...
    'forsythe frank gcdmat gearmat grcar hanowa invhess invol ipjfact jordbloc kahan kms lauchli lehmer ' ...
    'lesp lotkin minij moler orthog parter pei poisson prolate redheff riemann ris smoke toeppen tridiag triw'])
  made.(name{1}) = {gallery(name{1}, 4), gallery(name{1}, 6)};
end

%% the kinds that a second argument chooses
for choice = {'chebspec', 1; 'clement', 1; 'condex', 1:3; 'dramadah', 2:3; 'frank', 1; 'grcar', 1; ...
              'ipjfact', 1; 'orthog', [-2 -1 2:5]; 'smoke', 1}'
  made.(choice{1}) = arrayfun(@(k) gallery(choice{1}, 7, k), choice{2}, 'UniformOutput', false);
end

%% matrices with parameters
a = gallery('cauchy', [1 2], [3 5]); b = gallery('chebvand', 2, [0.1 0.2 0.7]); c = gallery('chow', 4, 2, 3);
d = gallery('circul', [1 5 2i]); e = gallery('compar', magic(3)); f = gallery('compar', triu(magic(3)), 1);
g = gallery('forsythe', 3, 2, 5); h = gallery('gearmat', 4, 2, -1); i = gallery('invhess', [1 2 3], [7 8]);
j = gallery('kahan', [3 4], 1, 0); k = gallery('kms', 3, 0.5i); l = gallery('krylov', magic(3), [1; 0; 2], 4);
m = gallery('toeppen', 5, 1, 2, 3, 4, 5); n = gallery('tridiag', [1 2], [3 4 5], [6 7]);
o = gallery('tridiag', 3, 1, 2, 3); p = gallery('triw', [3 4], 2, 1); q = gallery('neumann', [2 3]);
r = gallery('wilk', 5); s = gallery('wilk', 21); t = gallery('randhess', [1 2 -3]); u = gallery('kahan', [4 2]);

%% matrices with several outputs
[a, b, c] = gallery('dorr', 5, 0.1); [v, beta] = gallery('house', [-1; 2; 3]); [A, T] = gallery('neumann', 9);
[~, d0] = gallery('ipjfact', 4); [~, d1] = gallery('ipjfact', 4, 1);
[U, u] = gallery('wilk', 3); [L, l] = gallery('wilk', 4);

%% random matrices
rand('state', 1); randn('state', 1);
a = gallery('cycol', [2 7]); b = gallery('rando', [2 5]); c = gallery('rando', 3, 2); d = gallery('rando', 3, 3);
e = gallery('randhess', 4); f = gallery('toeppd', 3); g = gallery('wathen', 2, 3); h = gallery('wathen', 1, 2, 1);
i = gallery('randsvd', 4, 100); j = gallery('randsvd', [3 5], 10, 4); k = gallery('randsvd', 3, -10, 1);
l = gallery('randsvd', 5, 10, 5, 1, 2); m = gallery('randsvd', 4, 10, -2, 1, 0);

%% data that an index repeats
rand('state', 1);
a = gallery('uniformdata', [2 3], 5); b = gallery('normaldata', 2, 3, 0, 'single');
c = gallery('integerdata', [3 9], [1 6], 2, 'int8'); after = rand();

%% a name that gallery lacks
gallery('nosuch', 3)

%% a size that is no number
gallery('minij', [1 2])
