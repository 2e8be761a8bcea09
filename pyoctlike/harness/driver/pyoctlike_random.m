function states = pyoctlike_random(states)
  % Read the states of the random generators, or set them.
  if nargin == 0
    states = struct();
    for name = {'rand', 'randn', 'rande', 'randg', 'randp'}
      states.(name{1}) = builtin(name{1}, 'state');
    end
  else
    for [state, name] = states
      builtin(name, 'state', state);
    end
  end
end
