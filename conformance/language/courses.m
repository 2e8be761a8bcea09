%% a loaded variable hides a builtin in a function
%! file weighed.m
function r = weighed()
  load constants.mat
  r = sum(X(:)) + gamma * beta(2) + rows + max(X);
end
%! end
X = [1 2]; gamma = 2; beta = [3 4]; rows = 4;
save constants.mat X gamma beta rows
clear X gamma beta rows
r = weighed();

%% a function that loads still calls the builtins that the file lacks
%! file measured.m
function r = measured()
  load data.mat
  r = gamma(4) + size(X, 2) + pi + length(X);
  [~, at] = max(X);
  r(2) = at;
end
%! end
X = [1 5 2];
save data.mat X
r = measured();

%% a script's variables hide builtins in the function that runs it
%! file parameters.m
beta = 2; trace = 3;
kron(2) = n;
%! end
function r = model(n)
  parameters;
  r = beta * trace + kron;
end
function r = model_by_run(n)
  run('parameters.m');
  r = trace;
end
a = model(2);
b = model_by_run(1);

%% a script's variable that is named like a command is shown
%! file fit.m
error = 0.5;
%! end
fit
error

%% load fills persistent variables
function r = next_sample()
  persistent samples k
  if isempty(k)
    load samples.mat
    k = 0;
  end
  k++;
  r = samples(k);
end
samples = [4 5 6];
save samples.mat samples
r = [next_sample(), next_sample(), next_sample()];

%% eval and scripts read and write persistent variables
%! file bump.m
n(2) = n(1) + 10;
%! end
function r = counted()
  persistent n = 0;
  eval('n(1) = n(1) + 1;');
  bump;
  r = n;
end
a = counted();
b = counted();

%% inputname
%! file named.m
function names = named(a, b, c)
  names = {inputname(1), inputname(2), inputname(3)};
end
%! end
%! file caller.m
speed = 1;
names = named(speed, speed + 1, pi);
%! end
caller

%% onCleanup runs when its function returns
function work()
  c = onCleanup(@() disp('tidied'));
  disp('working');
end
work(); disp('after');
c = onCleanup(@() disp('cleared')); clear c; disp('end');

%% a number left by a script hides a builtin from its callers
%! file angles.m
for psi = 1:2, end
for factor = 3, end
%! end
%! file outer.m
angles
%! end
outer
a = psi(:) + factor(1);

%% disp prints, or gives its text
disp(1); text = disp([1 2]);
f = @disp; g = @(x) disp(x);
f(2); g(3); a = f(4); b = g(5);
c = cellfun(@disp, {6}, 'UniformOutput', false); d = cellfun(g, {7}, 'UniformOutput', false);

%% a format in pieces
fprintf(['%d of ' ...
         '%s\n'], 2, 'them')
s = sprintf(['a\\' 'n %g' '\t'], .5 + 1.e-1);

%% end inside a function that load might have hidden
%! file head.m
function [r, s, u] = head(x)
  load data.mat
  r = x(2:min(end, 4)); s = x(max(1, end - 1):sum(end)); u = time(end - 1:end);
end
%! end
time = [7 8 9]; save data.mat time; clear time
x = 1:9;
[r, s, u] = head(x);
load data.mat
a = x(2:min(end, 4)); b = x(sum(end)); c = time(2:end); d = x(time(end));
if a(1) > 5, mod = 1; end
f = x(mod(end, 4));

%% the condition of an if may start on the next line
if
  2 > 3, x = 1;
elseif
  true, x = 2;
end

%% a builtin that only some branch makes a number
%! file largest.m
function r = largest(x, is_fixed)
  if is_fixed, max = 7; end
  r = max(x);
end
%! end
a = largest([1 5 2], false); b = largest(1, true);
