function [J, grad] = ripenessCost(theta, X, y, lambda)
  % The logistic cost and its gradient, with a penalty that spares the intercept.
  m = length(y);
  h = 1 ./ (1 + exp(-X * theta));  % the chance that each fruit is ripe
  weights = theta;
  weights(1) = 0;
  J = (-y' * log(h) - (1 - y)' * log(1 - h) + lambda .* sumsq(weights) / 2) / m;
  grad = (X' * (h - y) + lambda .* weights) / m;
end
