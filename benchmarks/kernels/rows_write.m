function answer = rows_write(n)
  % Rows: Gaussian elimination, a row at a time
  m = round(sqrt(n / 4));
  A = sin((1:m)' * (1:m)) + m * eye(m);
  for k = 1:m - 1
    for i = k + 1:m
      A(i, k:end) = A(i, k:end) - A(i, k) / A(k, k) * A(k, k:end);
    end
  end
  answer = diag(A);
end
