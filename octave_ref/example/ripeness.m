%% Is the fruit ripe? Logistic regression on two measurements.
% The data are made up: firmness, sugar, and 1 for ripe.

clear; close all; clc

data = load('fruit.txt');
X = data(:, 1:2);
y = data(:, 3);
m = length(y);

%% Fit
A = [ones(m, 1), X];
lambda = 0.1;
options = optimset('GradObj', 'on', 'MaxIter', 400);
[theta, cost] = fminunc(@(t) ripenessCost(t, A, y, lambda), zeros(3, 1), options);

fprintf('Cost: %.4f\n', cost);
fprintf('Accuracy: %.1f%%\n', 100 * mean((A * theta >= 0) == y));
theta

%% Plot the data and the boundary
figure; hold on
plot(X(y == 1, 1), X(y == 1, 2), 'k+', 'LineWidth', 2);
plot(X(y == 0, 1), X(y == 0, 2), 'ko', 'MarkerFaceColor', 'y');
firmness = [min(X(:, 1)), max(X(:, 1))];
plot(firmness, -(theta(1) + theta(2) * firmness) / theta(3));
xlabel('Firmness'); ylabel('Sugar');
legend('Ripe', 'Unripe', 'Boundary');
hold off
