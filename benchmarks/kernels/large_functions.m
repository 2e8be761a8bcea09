function answer = large_functions(n)
  % Elementwise: the logistic cost on a million elements
  z = linspace(-4, 4, 5 * n)';
  y = z > 1;
  for repeat = 1:3
    h = 1 ./ (1 + exp(-z));
    answer = sum(-y .* log(h) - (1 - y) .* log(1 - h));
  end
end
