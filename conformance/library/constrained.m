%% sqp with equalities
%! tolerance 1e-5: both stop near the solution, with gradients from differences
phi = @(x) exp(prod(x)) - 0.5 * (x(1)^3 + x(2)^3 + 1)^2;
g = @(x) [sumsq(x) - 10; x(2) * x(3) - 5 * x(4) * x(5); x(1)^3 + x(2)^3 + 1];
[x, obj, ~, ~, ~, lambda] = sqp([-1.8; 1.7; 1.9; -0.8; -0.8], phi, g, []);

%% sqp with inequalities and bounds
%! tolerance 1e-5: both stop near the solution, with gradients from differences
[x, obj, ~, ~, ~, lambda] = sqp([1 5 5 1], @(x) x(1) * x(4) * sum(x(1:3)) + x(3), @(x) sumsq(x) - 40, ...
                                @(x) prod(x) - 25, ones(4, 1), [5; 5; 5; 5]);

%% sqp with derivatives
[x, obj, info, iter, nf, lambda] = sqp([3; 1], {@(x) sumsq(x), @(x) 2 * x, @(x) 2 * eye(2)}, {@(x) sum(x) - 1, @(x) [1 1]});

%% sqp at its limit of iterations
[~, ~, info, iter] = sqp([-1.2; 1], @(x) (1 - x(1))^2 + 100 * (x(2) - x(1)^2)^2, [], [], [], [], 3);

%% one number bounds every variable of sqp
%! differs: Octave's manual allows only vectors, and it fails with an index error
x = sqp([2; 2], @(x) sumsq(x), [], [], 1, 5);
%! expect
x = [1; 1];

%% pqpnonneg
[x, value, ~, ~, lambda] = pqpnonneg([3 2; 2 2], [-6; 5]);
