function answer = rows_distance(n)
  % Rows: sum((X(7,:) - c(2,:)).^2), 3 columns
  X = reshape(sin(1:300), 100, 3);
  c = X(1:4, :);
  answer = 0;
  for i = 1:n / 4
    answer = answer + sum((X(7,:) - c(2,:)).^2);
  end
end
