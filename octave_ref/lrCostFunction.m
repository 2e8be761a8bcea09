function [J, grad] = lrCostFunction(theta, X, y, lambda)
  % costSlope, under the name that the course's third exercise gives it.
  [J, grad] = costSlope(theta, X, y, lambda);
end
