p = inputParser();
p.FunctionName = 'f';
p.addRequired('a', @ischar);
p.addOptional('b', 2, @(x) x > 0);
p.addParameter('Zed', 3, @isnumeric);
addParameter(p, 'Zap', 1);
p.addSwitch('v');

%% defaults
p.parse('x');
r = p.Results;
d = p.UsingDefaults;
n = p.Parameters;
u = p.Unmatched;

%% all kinds of argument
parse(p, 'x', 5, 'v', 'zap', {1});
r = p.Results;
d = p.UsingDefaults;
z = p.Results.Zap;

%% the start of a name
p.parse('x', 'ze', 5);
r = p.Results;

%% a struct of parameters
p.parse('x', struct('Zed', 1));
r = p.Results;

%% unmatched parameters
p.KeepUnmatched = true;
p.parse('x', 1, 'other', 5, 'more', 6);
u = p.Unmatched;

%% a validator that gives nothing
p.addParameter('n', 1, @(x) validateattributes(x, {'numeric'}, {'positive'}));
p.parse('x', 'n', 4);
r = p.Results;

%% parse without parentheses
q = inputParser;
q.addOptional('n', 4);
q.parse;
r = q.Results;

%% display
p

%% p.parse(1) is refused
p.parse(1);

%% p.parse('x', -1) is refused
p.parse('x', -1);

%% p.parse('x', 1, 'q', 2) is refused
p.parse('x', 1, 'q', 2);

%% p.parse('x', 1, 'Zed') is refused
p.parse('x', 1, 'Zed');

%% p.parse('x', 1, 'Zed', 'x') is refused
p.parse('x', 1, 'Zed', 'x');

%% p.parse('x', 1, 2) is refused
p.parse('x', 1, 2);

%% p.parse('x', 1, 'z', 2) is refused
p.parse('x', 1, 'z', 2);

%% p.addRequired('q') is refused
p.addRequired('q');

%% p.addParameter('a', 1) is refused
p.addParameter('a', 1);

%% p.Results = 1 is refused
p.Results = 1;

%% parseparams cuts a cell at its first text
[plain, rest] = parseparams({1, 2, 'a', 3});
[first, a, b] = parseparams({1, 'B', 5}, 'a', 1, 'b', 2);

%% the mustBe functions name their variable
x = [1 0 -1.5];
checks = {@() mustBePositive(x), @() mustBeNonzero([0 1]), @() mustBeInteger(x), @() mustBeLessThan(x, 1), ...
          @() mustBeMember(3, 1:2), @() mustBeNumeric('a'), @() mustBeNonempty([]), @() mustBeFinite(x)};
for k = 1:numel(checks)
  try, checks{k}(); disp('passes'); catch problem, disp(problem.message); end
end
clear checks problem

%% a class inherits from inputParser
%! file Counting.m
classdef Counting < inputParser
  properties
    count = 0;
  end
  methods
    function o = Counting()
      o.FunctionName = 'counting';
      o.addParameter('tol', 3);
    end
    function parse(o, varargin)
      o.count += 1;
      parse@inputParser(o, varargin{:});
    end
  end
end
%! end
p = Counting();
p.parse('tol', 4);
a = p.Results;
parse(p);
b = {p.Results, p.count, p.UsingDefaults, p.Parameters, isa(p, 'inputParser')};
c = {methods('inputParser'), properties(p), (?inputParser).Name};
p

%% a validator refuses only by a verdict that is false throughout
p = inputParser; p.addParameter('a', 1, @(x) x); taken = [];
for v = {0, false, [0 0], [1 0], [], '', 'a', {}, 2, [false true], NaN}
  try, p.parse('a', v{1}); taken(end + 1) = 1; catch, taken(end + 1) = 0; end
end

%% a last argument that begins a parameter's name is an optional's value
p = inputParser; p.addOptional('colour', 'k'); p.addParameter('Radius', 1); p.addSwitch('verbose');
p.parse('r'); a = p.Results; p.parse('Radius'); b = p.Results;
p.parse('r', 3); c = p.Results; p.parse('v'); d = p.Results;
