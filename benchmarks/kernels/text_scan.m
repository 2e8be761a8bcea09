function answer = text_scan(n)
  % Text: characters and comparisons
  line = repmat('the quick brown fox ', 1, n / 160);
  words = {'quick', 'fox', 'dog'};
  answer = 0;
  for i = 1:length(line) - 2
    if line(i) == ' ' || strcmp(line(i:i + 2), words{2})
      answer = answer + 1;
    end
  end
end
