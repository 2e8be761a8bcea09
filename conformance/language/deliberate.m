%% a diagonal matrix in a variable stays diagonal under .* and ./
%! differs: Python has one operator for both products with a scalar
D = eye(2); a = D .* 2
%! expect
D = eye(2); a = D * 2

%% several integers written into one number
%! differs: Octave lacks this one conversion
x = 1; x(1:2) = int8([3 4]);
%! expect
x = [1 1]; x(1:2) = int8([3 4]);

%% exist gives 5 for every library function
%! differs: Octave gives 2 for those that it has as .m files
k = exist('mean');
%! expect
k = exist('sin');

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

%% an output that the caller drops counts as asked for
%! differs: Python's `_` is not seen by the function
function [a, b] = asked()
  a = 0; b = isargout(1);
end
[~, k] = asked();
%! expect
k = true;

%% a default value in an anonymous function is refused
%! differs: the syntax is Octave's alone, and no course uses it
try, eval('f = @(x = 1) x;'); ok = true; catch, ok = false; end
clear f
%! expect
ok = false;
