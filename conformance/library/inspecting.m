%% whos lists the variables
a = 1; bb = 'xy'; c = {1, 'abc'}; z = 1i; s.n = int8(1);
long_variable_name = zeros(100, 200, 3);
whos a bb c z s long_variable_name
whos a
whos nothing
clear long_variable_name

%% whos gives a struct array
function [found, none] = described()
  persistent kept
  T = single([1 2 3]); u = 'text';
  found = rmfield(whos(), 'nesting');
  none = size(whos('v*'));
end
[found, none] = described();

%% help gives a file's first comments
%! file twice.m
% Copyright nobody

function y = twice(x)
  %TWICE Doubles.
  %  y = twice(x)

  % Not this.
  y = 2 * x;
end
%! end
%! file bare.m
x = 1;
%! end
text = help('twice');
try, help bare, catch undocumented, end
try, help no_such_thing, catch unknown, end

%% type prints a file
%! file notes.txt
1 2
%! end
type notes.txt

%% whos counts ans, and a range as its ends
function found = described()
  r = 1:8;
  numel(r);
  found = rmfield(whos(), 'nesting');
end
found = described();
