function json = pyoctlike_quote(text)
  % Any characters, in column order, as a JSON string. The reader accepts control characters.
  mlock();
  json = ['"', strrep(strrep(reshape(text, 1, []), '\', '\\'), '"', '\"'), '"'];
end
