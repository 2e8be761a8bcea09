function answer = element_sort(n)
  % Element loop: insertion sort
  x = sin(1:round(sqrt(2 * n)));
  for i = 2:numel(x)
    key = x(i);
    j = i - 1;
    while j >= 1 && x(j) > key
      x(j + 1) = x(j);
      j = j - 1;
    end
    x(j + 1) = key;
  end
  answer = x;
end
