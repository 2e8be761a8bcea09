function answer = element_update(n)
  % Element loop: A(i,j) = A(i,j) + i*j
  A = ones(n / 500, 500);
  for i = 1:size(A, 1)
    for j = 1:500
      A(i,j) = A(i,j) + i*j;
    end
  end
  answer = sum(A(:));
end
