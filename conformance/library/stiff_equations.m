rates = @(t, y) [-0.04 * y(1) + 1e4 * y(2) * y(3); 0.04 * y(1) - 1e4 * y(2) * y(3) - 3e7 * y(2)^2; sum(y) - 1];

%% ode23s takes Octave's steps
%! tolerance 1e-6: the Jacobian comes from differences
[t, y] = ode23s(@(t, y) [y(2); 10 * (1 - y(1)^2) * y(2) - y(1)], [0 2], [2 0]);
s = ode23s(@(t, y) -y, [0 1], [1; 2], odeset('Mass', [2 0; 0 4], 'Jacobian', -eye(2)));

%% ode23s interpolates to its own order
%! differs: Octave's value between two steps is ten times as far from the truth
[~, y] = ode23s(@(t, y) t - y, [0 0.3 1], 1); is_near = abs(y(2) - (2 * exp(-0.3) - 0.7)) < 2e-4; clear y
%! expect
is_near = true;

%% ode15s with a singular mass
%! tolerance 1e-5: the steps differ, within the tolerances
[t, y] = ode15s(rates, [0 1 100], [1; 0; 0], ...
                odeset('Mass', diag([1 1 0]), 'MStateDependence', 'none', 'RelTol', 1e-7, 'AbsTol', 1e-10));

%% ode15s backwards, with a sparse Jacobian
%! tolerance 1e-5: the steps differ, within the tolerances
A = gallery('tridiag', 6);
[t, y] = ode15s(@(t, y) A * y, [1 0.5 0], ones(6, 1), ...
                odeset('Jacobian', A, 'RelTol', 1e-8, 'AbsTol', 1e-9, 'InitialSlope', A * ones(6, 1)));

%% ode15s starts from the true slope
%! differs: Octave takes the first slope as zero, and its solver then fails
[~, y] = ode15s(@(t, y) [y(2); 1000 * (1 - y(1)^2) * y(2) - y(1)], [0 500 2000], [2 0]); y = round(10 * y(:, 1));
%! expect
y = round(10 * lsode(@(y, t) [y(2); 1000 * (1 - y(1)^2) * y(2) - y(1)], [2 0], [0 500 2000])(:, 1));

%% ode15i from the start that decic finds
%! tolerance 1e-5: the steps differ, within the tolerances
f = @(t, y, yp) [yp(1) + y(1); y(2) - 2 * y(1)];
[y0, yp0] = decic(f, 0, [1; 0], [1; 0], [0; 0], [0; 0]);
[t, y] = ode15i(f, [0 0.5 1], y0, [-1; -2], odeset('RelTol', 1e-8, 'AbsTol', 1e-9));

%% dassl and daspk
%! tolerance 1e-5: the steps differ, within the tolerances
f = @(x, xdot, t) [xdot(1) + x(1); x(2) - 2 * x(1)];
[x, xdot, state, message] = dassl(f, [1; 2], [-1; -2], 0:0.25:1); y = daspk(f, [1; 2], [-1; -2], [0 2]);
