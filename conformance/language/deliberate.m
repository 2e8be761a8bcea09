%% several integers written into one number
%! differs: Octave lacks this one conversion
x = 1; x(1:2) = int8([3 4]);
%! expect
x = [1 1]; x(1:2) = int8([3 4]);

%% MException is defined
%! differs: Octave lacks it, and MATLAB's course code uses it
try, throw(MException('a:b', 'no %d', 1)); catch err, id = err.identifier; text = err.message; end
clear err
%! expect
try, error('a:b', 'no %d', 1); catch err, id = err.identifier; text = err.message; end
clear err

%% a write reaches into a map's value
%! differs: Octave refuses the chain of indices
m = containers.Map(); m('k') = struct('a', 1); m('k').a = 2; s = m('k'); clear m
%! expect
s = struct('a', 2);

%% a script's function may be called above its definition
%! differs: Octave defines it only on reaching it; MATLAB's course code relies on the other rule
y = later(1);
function r = later(x)
  r = x + 1;
end
%! expect
y = 2;

%% end in a write to an undefined variable is zero
%! differs: Octave raises, and MATLAB's course code relies on it
q(end + 1) = 3;
%! expect
q = 3;
