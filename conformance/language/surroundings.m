%% str2num refuses what is no number
for line = {'"time","load"', 'date', '@sin', '10.,20.'}
  [x, ok] = str2num(line{1});
  printf('%d %s\n', ok, class(x));
end

%% who and whos read their options
alpha = 1; beta = 'x';
save('-v7', 'f.mat', 'alpha', 'beta');
clear beta
disp(strjoin(who('-file', 'f.mat')', ' '))
disp(strjoin({whos('-file', 'f.mat').name}, ' '))
disp(numel(who('-regexp', '^al')))

%% exist and which know what kind a function is
printf('%d ', exist('log', 'file'), exist('fliplr'), exist('fsolve', 'file'), exist('native2unicode', 'builtin'));
disp(isempty(which('isequaln')))

%% a package that is absent cannot be loaded
try, pkg load nonesuch; disp('loaded'); catch, disp('absent'); end

%% a negative 64-bit literal is exact
disp(mod(int64(-9007199254740993), 10))

%% the recursion limit can be raised
max_recursion_depth(2000);
function r = depth(n), if n == 0, r = 0; else, r = 1 + depth(n - 1); end; end
disp(depth(1000))
max_recursion_depth(256);

%% an index error names the variable that was indexed
a = [1 2 3]; b = a; Y = zeros(2, 3);
try, a(5); catch e, disp(e.message); end
try, Y(1, 0) = 1; catch e, disp(e.message); end
clear e

%% an index error names the variable at the start of the chain
s.a = [1 2]; c = {[1 2]};
try, s.a(5); catch e, disp(e.message); end
try, c{1}(5); catch e, disp(e.message); end
try, c{0} = 1; catch e, disp(e.message); end
function f(v), v(7); end
try, f(s.a); catch e, disp(e.message); end
clear e

%% exist tells files from builtins
for name = {'log', 'fliplr', 'jsondecode', 'sqp', 'gzip', 'nonesuch'}
  printf('%d', exist(name{1}), exist(name{1}, 'file'), exist(name{1}, 'builtin')); disp('');
end

%% who lists globals and matches regular expressions
global first second; first = 1; local = 2;
g = who('global'); r = who('-regexp', '^l'); clear -global

%% clear and clearvars read their options
global G; G = 1; a1 = 1; a2 = 2; b1 = 3; b2 = 4;
clear -regexp ^a1; clearvars b* -except b2; clearvars -global G
left = who;

%% return in eval leaves the function
function r = f(), r = 1; eval('return'); r = 2; end
x = f();

%% a cleanup changes what return gives
function r = f(), unwind_protect, r = 1; return; unwind_protect_cleanup, r = 2; end_unwind_protect; end
x = f();

%% a script defines a function twice
function r = f(), r = 1; end
a = f();
function r = f(), r = 2; end
b = f();

%% assignments are expressions
v = [1 2 3]; a = (v(1:2) += 7); s.a = 1; b = (s.b = 7); c = ([p, q] = deal(1, 2));
x = 1; d = x + (x = 5); x = 1; f = x++ + x;

%% a variable made by a callee hides a function
function give(name, value), assignin('caller', name, value); end
function r = f(), give('gamma', [5 6 7]); g = @(k) gamma(k); r = [gamma(3), g(2)]; end
x = f(); y = gamma(3);

%% a loop that never runs leaves its variable empty
for a = zeros(3, 0), end
for b = {}, end
c = 5; for c = c:0, end
disp([size(a), size(b), size(c)])

%% recursion shares a persistent
function r = f(n), persistent total = 0; total += n; if n, f(n - 1); end; r = total; end
x = f(3); y = f(1);

%% a global that a callee writes into is seen in the same expression
function r = bump(), global g; g(1) += 10; r = 0; end
global g; g = [1 2]; a = g + bump() + g; g(2) += bump(); clear -global h

%% a computed assignment needs its variable
try, q += 1; catch e, disp(e.message); end
try, q(2) += 1; catch e, disp(e.message); end
clear e

%% a colon asks for a default value
function r = f(x = 3), r = [x, nargin]; end
a = f(); b = f(:); c = f(5);

%% a function that evalin calls has that workspace for its caller
function r = inner(), r = evalin('caller', 'where'); end
function r = outer(), where = 'outer'; r = evalin('caller', 'inner()'); end
where = 'base'; x = outer();

%% eval reads no command where a value is wanted
sigma = 3; x = eval('sigma -1;');

%% a local variable gives a new global its value
function r = f(), x = 1; global x = 3; r = x; end
warning('off', 'Octave:global-local-conflict'); y = f();

%% clearing a persistent clears it for the calls further out
function r = f(n), persistent p = 1; if n, f(0); r = exist('p', 'var'); else, clear p; end; end
x = f(1);

%% inputname follows the call, however it is made
%! file named.m
function r = named(varargin)
  r = {};
  for k = 1:nargin, r(end + 1, :) = {inputname(k), inputname(k, false)}; end
end
%! end
x = 1; y = 2; f = @named; g = @(q) named(q);
r = {named(x, y + 1, pi), named(y), f(y), feval(@named, x), g(1), eval('named(x)')};

%% dbstack and localfunctions
%! file outer.m
function [names, handles] = outer()
  names = inner();
  handles = cellfun(@func2str, localfunctions(), 'UniformOutput', false);
end
function names = inner()
  stack = dbstack();
  names = {stack(1:2).name, stack(1:2).line};
end
%! end
[names, handles] = outer();

%% get_help_text
%! file helped.m
function helped()
% Does little.
%  Really.
end
%! end
[text, form] = get_help_text('helped');
[none, why] = get_help_text('no_such_function');

%% license, ver and typeinfo
r = {license(), license('test', 'octave'), license('test', 'no_such_toolbox'), ...
     isempty(ver('no_such_toolbox')), typeinfo(1), typeinfo(1:3), typeinfo({}), typeinfo(int8([1 2]))};

%% addpath runs PKG_ADD, and rmpath PKG_DEL
%! file lib/PKG_ADD
disp('added');
%! end
%! file lib/PKG_DEL
disp('removed');
%! end
addpath lib
addpath lib
rmpath lib

%% white space goes from a name that is made valid
x = matlab.lang.makeValidName({' ', ' octave  ', 'a b  c ', ' 1a', 'a 1', 'a _b'}); y = exist('sin', '');

%% the caller of a script is the function that runs it
%! file settle.m
assignin('caller', 'made', evalin('caller', 'given') + 1);
%! end
%! file runner.m
function r = runner(given)
  settle
  r = made;
end
%! end
given = 10;
r = runner(1);

%% nargin and nargout of the library's function files
r = [nargin('fliplr'), nargin(@mean), nargout(@fliplr), nargin(inline('x + y'))];
try, nargin(@sin); catch e, end
try, nargin(@no_such_function); catch f, end

%% the library's classes and methods, to exist and which
r = {exist('keys'), exist('inputParser', 'class'), which('isKey'), version('-release'), class(argv())};
try, ismethod('no_such_class', 'x'); catch e, end

%% a file without help is described by its signature
%! file bare.m
function [a, b] = bare(x, y)
end
%! end
[text, form] = get_help_text('bare');

%% an overloaded disp is told its argument's name
%! file @told/told.m
function o = told(), o = class(struct(), 'told'); end
%! end
%! file @told/disp.m
function disp(o), printf('<%s>\n', inputname(1)); end
%! end
mine = told();
disp(mine)

%% a running function keeps its persistent variables through clear
%! file keeper.m
function r = keeper()
  r = count();
  clear functions
  r(2) = count();
end
function r = count()
  persistent n = 0;
  r = ++n;
end
%! end
r = keeper();
