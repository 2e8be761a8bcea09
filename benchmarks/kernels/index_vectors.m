function answer = index_vectors(n)
  % Index vectors: swaps and masks on a short vector
  x = sin(1:50);
  for k = 1:n / 10
    x([1 2]) = x([2 1]);
    answer = x(x > 0.5);
  end
end
