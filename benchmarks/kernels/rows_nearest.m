function answer = rows_nearest(n)
  % Rows: the nearest of 16 centroids
  X = reshape(sin(1:3 * round(n / 100)), [], 3);
  centroids = X(1:16, :);
  answer = zeros(size(X, 1), 1);
  for i = 1:size(X, 1)
    distances = zeros(16, 1);
    for j = 1:16
      distances(j) = norm(X(i, :) - centroids(j, :));
    end
    [~, answer(i)] = min(distances);
  end
end
