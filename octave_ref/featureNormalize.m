function [X_norm, mu, sigma] = featureNormalize(X)
  % Shift and scale each column of X to mean 0 and standard deviation 1.
  mu = mean(X, 1);
  sigma = std(X, 0, 1);
  X_norm = (X - mu) ./ sigma;
end
