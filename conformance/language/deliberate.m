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

%% a global declaration holds for its whole scope
%! differs: Python decides where a name lives when it translates
function r = f(), global g; r = g; end
global g; g = 1; clear g; g = 5; y = f(); clear g
%! expect
y = 5;

%% targets are assigned in turn
%! differs: Python assigns from left to right
v = [0 0 0]; k = 1; [k, v(k)] = deal(3, 5);
%! expect
k = 3; v = [0 0 5];

%% a condition's & does not compare sizes
%! differs: it is written as Python's and
x = [1; 2]; y = [1; 2; 3]; if x > 0 & y > 0, r = 1; end
%! expect
x = [1; 2]; y = [1; 2; 3]; r = 1;

%% an undefined value is refused where it is used
%! differs: a plain assignment stays plain
function r = f(a), c = a; r = 1; end
y = f();
%! expect
y = 1;

%% a script's ans is its own
%! differs: ans is kept only in files that read it
%! file sc.m
3 + 4;
%! end
1; sc; y = ans;
%! expect
y = 1;
