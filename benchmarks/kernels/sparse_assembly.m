function answer = sparse_assembly(n)
  % Sparse: assembly by blocks
  m = 2000;
  for repeat = 1:n / 20000
    K = sparse(m, m);
    for k = 1:m - 1
      nodes = [k, k + 1];
      K(nodes, nodes) = K(nodes, nodes) + k * [1 -1; -1 1];
    end
  end
  answer = full(diag(K));
end
