%% rand from a state
rand('state', 42);
r1 = rand;
r2 = rand(2, 3);
r3 = rand(1);
r4 = rand([1 2 2]);
r5 = rand(0, 3);
r6 = rand(1, 3, 'single');
r7 = rand(1, 1);
r8 = rand(2);
x = rand(1, 5000); printf('%.17g\n', x([1 end]), rand); clear x

%% seeds are rounded and clamped
for seed = {0, 1.5, -3, 2^32 + 5, [1 2 3], NaN, Inf, 1e6 * pi}
  rand('twister', seed{1}); printf('%.17g\n', rand);
end

%% the state is read and restored
rand('state', 7); fresh = rand('state')([1 2 625]); rand(1, 400); s = rand('state');
a = rand(1, 3); rand('state', s); b = rand(1, 3); s = s([1 624 625]);

%% randn from a state
randn('state', 42); a = randn; b = randn(2, 3); c = randn(1, 1);
x = randn(1, 100000); printf('%.17g\n', x([1 end]), sum(x), max(x), min(x), randn); clear x

%% the state of randn is where the last draw left it
randn('state', 3);
for k = 1:40, randn(1, 7 * k); s = randn('state'); marks(k, :) = s([1 625]); end
a = randn(1, 3); randn('state', s); b = randn(1, 3); clear s

%% rand and randn do not disturb each other
rand('state', 1); randn('state', 1);
for k = 1:5, x(k, :) = [rand, randn]; end

%% rande from a state
rande('state', 42); a = rande(1, 3); x = rande(1, 50000); printf('%.17g\n', sum(x), max(x), rande); clear x

%% randperm
rand('state', 42);
r1 = randperm(5);
r2 = randperm(10, 3);
r3 = randperm(0);
r4 = randperm(1);
r5 = randperm(1e9, 2);
r6 = randperm(2000) * (1:2000)';
r7 = randperm(5000, 900) * (1:900)';
r8 = rand;
try, randperm(-1); catch e9, end
try, randperm(2, 3); catch e10, end

%% randi
rand('state', 42);
r1 = randi(10);
r2 = randi(10, 1, 5);
r3 = randi([-3 3], 2);
r4 = randi(4, [2 3]);
r5 = randi(100, 1, 3, 'int8');
r6 = randi(5, 1, 2, 'single');
r7 = randi(3, 0, 2);
r8 = randi(2^52 + 1, 1, 3);
r9 = randi(1);
r10 = rand;
try, randi(0); catch e11, end
try, randi(1.5); catch e12, end
try, randi([3 1]); catch e13, end
try, randi(3, 1, 'foo'); catch e14, end

%% the old generators
rand('seed', 42); a = rand; b = rand(2, 3); x = rand(1, 9000); printf('%.17g\n', sum(x), rand); clear x
s = rand('seed'); c = randperm(6); rand('seed', s); d = randi(10, 1, 5);
rand('seed', 0); f = rand(1, 2); rand('seed', pi); g = rand(1, 2); rand('seed', -1); h = rand;
rand('state', 1); k = rand; clear s

%% the old normal generator
randn('seed', 42); a = randn(2, 3); x = randn(1, 20000); printf('%.17g\n', sum(x), max(x), min(x), randn); clear x

%% rng
rng(42); a = [rand, randn]; s = rng; b = [rand, randn]; rng(s); c = [rand, randn];
kind = s.Type; names = fieldnames(s); rng('default'); d = rand; rng(5, 'twister'); f = randn;
rng(3, 'v5uniform'); g = rand; rng(3, 'v5normal'); h = randn; clear s
try, rng(-1); catch e1, end
try, rng('x'); catch e2, end
try, rand('foo'); catch e3, end

%% randg and randp have the right moments
randg('state', 1); randp('state', 1); g = randg(3, 1, 1e5); p = randp(4, 1e5, 1);
near = abs([mean(g), var(g), mean(p), var(p)] - [3 3 4 4]) < 0.15; whole = all(p == fix(p)); clear g p
r1 = randg([-1 0 Inf NaN]);
r2 = randp([0 -1 NaN]);
r3 = size(randp([1 2; 3 4]));
r4 = class(randg(1, 2, 'single'));

%% single normal and exponential numbers from a state
randn('state', 42); x = double(randn(1, 30000, 'single')); printf('%.17g\n', sum(x), max(x), min(x), randn, randn('single'));
rande('state', 42); x = double(rande(1, 30000, 'single')); printf('%.17g\n', sum(x), max(x), rande, rande(1, 'single'));
clear x

%% randg from a state
for a = [0.3 1 2.5 40]
  randg('state', 7);
  printf('%.13g ', sum(randg(a, 1, 3000)), randg(a), randg([a 2; -1 a]));
  printf('%.7g ', sum(double(randg(a, 1, 3000, 'single'))), randg([a a], 'single')); printf('\n');
end

%% randp from a state, by each of its methods
for l = [0 0.5 10 11 12 12.5 100 1e5 1e9]
  randp('state', 7);
  printf('%d ', randp(l, 1, 4), sum(randp(l, 1, 3000)), randp(l), randp(l, 1, 2, 'single'), sum(randp(l * ones(1, 500)))); printf('\n');
end
mixed = randp([4 0 4 -1 4 NaN 4 Inf 4 30]);

%% rande, randg and randp from a seed
rande('seed', 3); printf('%.17g\n', sum(rande(1, 2000)), rande);
for a = [0.3 1 5 40]
  randg('seed', 3); printf('%.5g ', sum(randg(a, 1, 1000)), randg([a 2]), randg(a, 'single')); printf('\n');
end
for l = [0.5 9.5 10 15 100]
  randp('seed', 3); printf('%d ', sum(randp(l, 1, 1000)), sum(randp(l * ones(1, 500))), randp([l 0 -1 l])); printf('\n');
end

%% a state that was read repeats randg and randp
s = randg('state'); a = randg(2, 1, 5); randg('state', s); same = isequal(a, randg(2, 1, 5));
s = randp('state'); a = randp(20, 1, 5); randp('state', s); too = isequal(a, randp(20, 1, 5));
clear s a

%% randg and randp have the right moments without a seed
g = randg(3, 1, 1e5); p = randp(4 * ones(1e5, 1));
near = abs([mean(g), var(g), mean(p), var(p)] - [3 3 4 4]) < 0.3;
odd = isnan([randg([-1 2 0]), randp(-1, 1, 2)]);
clear g p
