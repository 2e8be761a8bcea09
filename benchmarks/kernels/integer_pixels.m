function answer = integer_pixels(n)
  % Other classes: uint8 pixels, one by one
  image = uint8(mod((1:100)' * (1:n / 1000), 256));
  for i = 1:size(image, 1)
    for j = 1:size(image, 2)
      image(i, j) = 255 - image(i, j) / 2;
    end
  end
  answer = sum(double(image(:)));
end
