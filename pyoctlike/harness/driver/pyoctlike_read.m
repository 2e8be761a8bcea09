function value = pyoctlike_read(path, kind, shape)
  % An array from the bytes of its elements, in column order.
  file = fopen(path, 'r');
  value = reshape(fread(file, Inf, ['*', kind]), shape);
  fclose(file);
end
