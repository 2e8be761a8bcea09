function answer = complex_transform(n)
  % Other classes: a Fourier transform by its sums
  count = floor(sqrt(n));
  x = sin(1:count);
  X = zeros(1, count);
  for k = 1:count
    for j = 1:count
      X(k) = X(k) + x(j) * exp(-2i * pi * (k - 1) * (j - 1) / count);
    end
  end
  answer = abs(X(7));
end
