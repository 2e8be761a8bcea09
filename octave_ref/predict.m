function p = predict(theta, X)
  % 1 for each row of X whose probability is at least 0.5, and 0 for the others.
  p = double(sigmoid(X * theta) >= 0.5);
end
