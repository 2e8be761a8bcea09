function [jVal, gradient] = costFunction(theta, X, y)
  % Cost and gradient: of logistic regression on (X, y), or with theta alone
  % of the example (theta(1) - 5)^2 + (theta(2) - 5)^2.
  if nargin == 1
    jVal = (theta(1) - 5)^2 + (theta(2) - 5)^2;
    gradient = zeros(2, 1);
    gradient(1) = 2 * (theta(1) - 5);
    gradient(2) = 2 * (theta(2) - 5);
  else
    [jVal, gradient] = costSlope(theta, X, y, 0);
  end
end
