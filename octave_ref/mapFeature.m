function out = mapFeature(X1, X2, degree)
  % The columns 1, X1, X2, X1.^2, X1.*X2, X2.^2, ... up to the degree (6 unless given).
  if nargin < 3
    degree = 6;
  end
  out = ones(numel(X1), (degree + 1) * (degree + 2) / 2);
  column = 1;
  for total = 1:degree
    for second = 0:total
      column = column + 1;
      out(:, column) = (X1(:) .^ (total - second)) .* (X2(:) .^ second);
    end
  end
end
