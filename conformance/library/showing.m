%% scalars
for x = [0 1 -1 pi -pi 1234.5 12345.678 9999.99 0.01 0.002 9999999 1e7 1e100 NaN Inf -Inf NA], x, end
x = true, x = int8(-5), x = single(pi)

%% matrices
x = [1 -2; 3 4], x = [1.5 2; 0 -4], x = [100.5 0.1], x = [1000.5 2], x = [0.01 0.02]
x = [999999 1], x = [9999999 1], x = [1e100 0; -1 1e-100]

%% nearly whole numbers
x = [1 + 1e-9; 1], x = [1 + 1e-7; 1], x = 1 + 1e-9, x = [1e-50 1]

%% Inf and NaN in matrices
x = [1 NaN], x = [1.5 NaN -Inf], x = [NaN 1e6], x = [100.5 Inf], x = [NA 1]

%% ranges
x = 0:5, x = -2:2, x = 0:0.5:2, x = 100:0.5:101, x = 0:1e6:2e6, x = 1:0, x = 5:5

%% complex numbers
x = 1 + 2i, x = -1.5 - 2i, x = 100 + 2i, x = 1e6 + 0.5i, x = complex(NaN, 1), x = 0.5i
x = [1.5+2i 3], x = [1+2i; 100], x = [1e10+2i NaN 0]

%% integers and logicals
x = int8([1 2]), x = int8([100 -2]), x = uint64([0; 2^63]), x = [true false]

%% text and empties
x = 'abc', x = '', x = ['ab'; 'cd'], x = [], x = zeros(0, 3, 2), x = {}, x = cell(0, 3)
x = char(zeros(2, 0))

%% wide matrices are split
x = 1:17, x = ones(2, 10) * pi, x = true(1, 27), x = int8(1:22), x = {ones(1, 20)}

%% more than two dimensions
x = ones(2, 1, 2), x = cat(3, 1, 1.5), x = int8(ones(1, 2, 2)), x = true(1, 2, 1, 2)
x = repmat('a', [1 2 2]), x = repmat('a', [2 2 2]), x = cell(1, 1, 2), disp(ones(1, 2, 2))

%% diagonal and permutation matrices
x = eye(2), x = eye(2) * 2.5, x = diag([1e6 0.5]), x = eye(2) * 1i, x = eye(2, 3), disp(eye(2))
[~, ~, x] = lu([1 2; 3 4])

%% sparse matrices
x = sparse([1 0; 0 2.5]), x = sparse(2, 2), x = sparse(0, 0), x = sparse([1+2i 3])
x = sparse([true false false]), disp(x), x = {sparse(1)}

%% cells
x = {1, 'a', [1 2; 3 4], {2}; @sin, @(x) x + 1, '', []}, disp({1})
x = {struct('a', 1), struct('a', {1, 2}), ones(1, 1, 2), ['ab'; 'cd'], eye(2), {}}

%% structs
s.a = 1; s.b.c = [1 2]; s.b.d.e.f = 1; s.b.d.g = 'abc'; s.h = @sin; s.k = {1}; s.m = @(x) x;
s, disp(s)
t = struct('a', {1, 2}), disp(t), t = struct('a', {}), t = struct()
struct_levels_to_print(1); s, struct_levels_to_print(2);

%% disp and display
disp(5), disp([1.5 2]), disp('a'), disp(''), disp([]), disp({}), disp(1 + 2i), disp(@sin)
a = disp([1 2]);
display(1), display('a')

%% format long
format long
x = pi, x = 100.5, x = 0.01, x = 1e15, x = [pi 1], x = [pi 100], x = single(pi), x = 0:0.5:1
x = pi + 1i

%% format e and g
for style = {'shorte', 'longe', 'shortg', 'longg'}
  format(style{1});
  x = pi, x = 1, x = [1 0 pi NaN 1e10], x = 0:2, x = pi + 1i, x = [1+1i 100.5]
end
format short e uppercase
x = pi
[a, b, c] = format();

%% format bank
format bank
x = pi, x = [1 0 -100.5], x = 1:3, x = int8([1 2])

%% format rat
format rat
x = pi, x = [pi 0 0.5 1; -1/3 NaN 1e10 1e-3], x = 0:0.25:1, x = 2, x = 0.5 + 0.25i

%% format compact
format compact
x = [1 2], x = 1:20, x = {1, [1 2]}, x = struct('a', [1 2], 'b', struct('c', 1)), x = eye(2)
x = ones(2, 1, 2), x = @(x) x
format
x = [1 2]

%% other settings
a = output_precision(3);
x = pi, x = [pi 100]
b = output_precision();
split_long_rows(false); x = 1:30, split_long_rows(true);
print_empty_dimensions(false); x = [], x = {}, print_empty_dimensions(true);
more off
page_screen_output(false); page_output_immediately(false);
try, output_precision(17); catch c, end
try, format('foo'); catch d, end

%% celldisp
c = {1, [1 2; 3 4], 'ab', {2}, []};
celldisp(c)
celldisp({1, 2; 3, 4}, 'q')

%% settings that are local end with the function
function locally()
  output_precision(3, 'local'); split_long_rows(false, 'local');
  print_empty_dimensions(false, 'local'); struct_levels_to_print(1, 'local');
  page_screen_output(true, 'local'); page_output_immediately(true, 'local');
  confirm_recursive_rmdir(false, 'local');
  printf('%d ', settings());
end
function s = settings()
  s = [output_precision(), split_long_rows(), print_empty_dimensions(), struct_levels_to_print(), ...
       page_screen_output(), page_output_immediately(), confirm_recursive_rmdir()];
end
before = settings();
locally();
is_restored = isequal(settings(), before);
clear before

%% quiet warnings are not shown, and are still the last
warning('on', 'quiet');
shown = evalc('warning(''hush'')');
warning('off', 'quiet');
message = lastwarn();

%% evalc gives the values after the text
[text, x] = evalc('1 + 1');
[other, largest, at] = evalc('max([1 5 2])');

%% format hex and format bit
format hex
a = 1, b = [1 2; 3 -0], c = single([1 2]), d = int8([1 -2]), e = 1 + 2i, f = true, g = 1:2, h = [1i 2], k = {pi}, z = eye(2)
format bit
c, d
format native-bit
c, d, u = uint16(3)
format native-hex uppercase
x = -1.1
