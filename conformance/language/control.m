%% if, elseif and else
for x = 1:3
  if x == 1, disp one, elseif x == 2, disp two, else, disp many, end
end

%% a loop takes columns
for c = [1 2; 3 4], disp(c), end
for t = 'ab', disp(t), end
for k = int8(1):2, kind = class(k); end
for p = reshape(1:8, 2, 2, 2), last = p; end

%% the loop variable afterwards
for a = 1:3, end
n = 0; for b = 1:n, end
x = b; for c = 1:5, if c == 2, break, end, end
for d = 1:2, d = d * 10; end

%% a huge range is never stored
for k = 1:1e10, if k == 3, break, end, end
for m = 1:Inf, if m > 4, break, end, end

%% fractional and descending steps
a = []; for x = 0:0.1:0.3, a(end + 1) = x; end
b = []; for x = 3:-1:1, b(end + 1) = x; end

%% while, break and continue
k = 0; odd = []; while true, k++; if k > 6, break, end, if ~mod(k, 2), continue, end, odd(end + 1) = k; end

%% do until
k = 0; do, k++; if k < 3, continue, end, seen(k) = k; until k >= 2

%% switch
for x = {1, 'a', 'abc', 3, [], -2}
  switch x{1}
    case 1, disp one
    case {'a', 'abc'}, disp text
    case {2, 1 + 2}, disp few
    case -2, disp negative
    otherwise, disp other
  end
end

%% switch on an empty value needs a label of the same size
empties = {[], '', zeros(1, 0), 'a'(1:0), zeros(0, 3)}; found = zeros(5);
for i = 1:5
  for j = 1:5, switch empties{i}, case empties{j}, found(i, j) = 1; end, end
  switch empties{i}, case '', blank(i) = 1; case {'a', zeros(1, 0)}, blank(i) = 2; otherwise, blank(i) = 3; end
end

%% switch inside a loop can break it
for k = 1:5, switch k, case 3, break; case true, continue; end, seen = k; end

%% try and catch
try, error('my:id', 'value %d', 3); catch err, a = err.message; b = err.identifier; end
try, x = [1 2](3); catch, c = 1; end
try, y = 1; catch, y = 2; end
clear err

%% catching a missing name
try, nothing_here(1); catch err, a = err.identifier; end
try, z = missing + 1; catch err, b = err.identifier; end
clear err

%% lasterr after a bare catch
try, error('first'); catch, a = lasterr; end

%% an error passes outward
try, try, error('a:b', 'inner'); catch e, rethrow(e); end, catch outer, m = outer.message; end
clear e outer

%% unwind_protect
unwind_protect
  x = 1; error('stop');
unwind_protect_cleanup
  disp cleaned
end_unwind_protect

%% cleanup runs on return and break
function r = early()
  r = 1;
  unwind_protect, return; unwind_protect_cleanup, disp left; end_unwind_protect
end
a = early(); for k = 1:3, unwind_protect, break; unwind_protect_cleanup, disp(k); end_unwind_protect, end

%% too much memory can be caught
try, zeros(1e6); catch err, id = err.identifier; end
clear err

%% endless recursion can be caught
function r = forever(n)
  r = forever(n + 1);
end
try, forever(1); catch err, m = err.message; end
clear err

%% deep recursion
function r = depth(n)
  if n == 0, r = 0; else, r = 1 + depth(n - 1); end
end
d = depth(240);

%% echo
x = 3
y = [1 2]; y
y(2) = 5
s.a = 1
s.a
1 + 1
[m, k] = max([3 9])
x++
x += 2

%% ans
2 + 3; a = ans; max([1 7]); b = ans * 2; x = 4; x; c = ans; disp(1); d = ans;

%% assignments inside expressions
k = 0; while (k = k + 1) < 3, end
a = (b = 2) + 1; if (c = 5), d = c; end
