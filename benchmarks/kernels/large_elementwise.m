function answer = large_elementwise(n)
  % Elementwise: an expression on a million elements
  x = linspace(0, 1, 5 * n)';
  for repeat = 1:10
    y = 3 * x .^ 2 + 2 * x .* (1 - x) - x / 7 + 1;
  end
  answer = sum(y);
end
