function json = pyoctlike_describe(value)
  % Any value as JSON text, in the form that description.py reads.
  mlock();
  kind = class(value);
  if ischar(value)
    payload = pyoctlike_quote(value);
  elseif isnumeric(value) || islogical(value)
    if iscomplex(value)
      kind = ['complex ', kind];
    end
    if issparse(value)
      kind = ['sparse ', kind];
      [row, column, stored] = find(value);
      positions = int64(row(:) - 1) + int64(column(:) - 1) * int64(size(value, 1));
      payload = ['[', numbers(positions, false), ',', numbers(stored, iscomplex(value)), ']'];
    else
      payload = numbers(value, iscomplex(value));
    end
  elseif iscell(value)
    payload = list(value);
  elseif isstruct(value)
    names = __fieldnames__(value);
    payload = members(names, cellfun(@(name) list({value.(name)}), names, 'UniformOutput', false));
  else
    [names, values] = comparable_properties(value);
    json = ['["object ', kind, ' 1x1",', members(names, each(values)), ']'];
    return;
  end
  size_text = sprintf('%dx', size(value));
  json = ['["', kind, ' ', size_text(1:end - 1), '",', payload, ']'];
end

function [names, values] = comparable_properties(value)
  switch class(value)
    case 'function_handle'
      names = {'text'};
      values = {func2str(value)};
    case 'MException'
      names = {'identifier', 'message'};
      values = {value.identifier, value.message};
    case 'containers.Map'
      names = {'KeyType', 'ValueType', 'keys', 'values'};
      values = {value.KeyType, value.ValueType, value.keys(), value.values()};
    otherwise
      names = {};
      values = {};
  end
end

function json = numbers(value, is_complex)
  % The parts go separately because Octave drops an imaginary part that is all zero.
  elements = full(value(:).');
  if is_complex
    elements = [real(elements); imag(elements)];
  elseif islogical(elements)
    elements = uint8(elements);
  end
  json = '""';
  if ~isempty(elements)
    json = ['{"base64":"', base64_encode(elements), '"}'];
  end
end

function texts = each(values)
  texts = cellfun(@pyoctlike_describe, values, 'UniformOutput', false);
end

function json = list(values)
  texts = each(values);
  json = ['[', joined(texts), ']'];
end

function json = members(names, texts)
  for k = 1:numel(names)
    texts{k} = [pyoctlike_quote(names{k}), ':', texts{k}];
  end
  json = ['{', joined(texts), '}'];
end

function text = joined(texts)
  pairs = [reshape(texts, 1, []); cell(1, numel(texts))];
  pairs(2, 1:end - 1) = {','};
  text = ['', pairs{1:end - 1}];
end
