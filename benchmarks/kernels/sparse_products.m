function answer = sparse_products(n)
  % Sparse: small products
  e = ones(50, 1);
  A = spdiags([e, 2 * e, e] / 4, -1:1, 50, 50);
  answer = sin(1:50)';
  for k = 1:n / 4
    answer = A * answer + 0.01;
  end
end
