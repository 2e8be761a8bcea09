function answer = struct_particles(n)
  % Containers: vectors in a struct array
  for k = 1:50
    p(k).x = [k, 0];
    p(k).v = [1, k];
    p(k).mass = k;
  end
  for step = 1:n / 50
    for k = 1:50
      p(k).x = p(k).x + 0.01 * p(k).v;
      p(k).v = p(k).v - 0.01 * p(k).x / p(k).mass;
    end
  end
  answer = p(3).x(1);
end
