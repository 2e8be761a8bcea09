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
