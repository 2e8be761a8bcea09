function reply = pyoctlike_ask(callee, inputs, count, random)
  % Call a function for count outputs, from the given states of the random generators.
  pyoctlike_random(random);
  before = pyoctlike_random();
  outputs = cell(1, count);
  if count
    [outputs{:}] = callee(inputs{:});
  else
    callee(inputs{:});
  end
  reply.outputs = pyoctlike_portable(outputs);
  reply.drew = ~isequal(before, pyoctlike_random());
end
