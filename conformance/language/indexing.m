%% linear indices run down the columns
A = [1 2 3; 4 5 6]; a = A(2); b = A(5); c = A(:); d = A(:)'; e = A([1 2; 3 4]); f = A(2:4);

%% a vector keeps its direction
r = 1:4; c = r'; a = r([1; 2]); b = c([1 2]); d = r([1 2; 3 4]); s = 5; e = s([1 1 1]); f = s([1; 1]);

%% rows, columns and blocks
A = magic(4); a = A(2, :); b = A(:, 3); c = A(2:3, [1 4]); d = A([4 1], [2 2]); e = A(end:-1:1, 1:2:end);

%% end in expressions
x = 10:10:70; a = x(end); b = x(end - 1); c = x(floor(end / 2)); d = x([1 end]); e = x(end:-2:1); f = x(min(end, 9)); g = x(end / 7 * 2);

%% end belongs to the nearest variable
x = 10:10:70; y = [3 1 2]; a = x(y(end)); b = x(y(end) + end - 5); f = @(k) k + 1; c = x(f(end));

%% end in cells and structs
c = {1, [2 3 4]}; a = c{end}(end); s.v = [5 6]; b = s.v(end); s.v(end + 1) = 7; c{end + 1} = 'x';

%% logical masks
A = magic(3); a = A(A > 4); r = 1:5; b = r(r > 2); c = A(logical([1 0 1]), :); d = r(logical([0 1])); e = A(A(:, 1) > 3, end);

%% empty selections
r = 1:3; A = ones(3); a = r([]); b = r(false); c = A(zeros(1, 0)); d = A([], :); e = r(r > 5); f = A(A > 5); g = r(3:2); h = A(:, 2:1); s = 5; k = s(s > 9);

%% three dimensions
A = reshape(1:24, 2, 3, 4); a = A(2, 3, 4); b = A(:, :, 2); c = A(1, :, :); d = A(:, 5); e = A(:, :); f = A(2, end); g = A(1, 1, 1, 1); h = A([1 2], 2, [1 4]);

%% a colon held in a string
A = magic(3); k = {':', 2}; a = A(k{:}); b = A(':');

%% results of calls and literals can be indexed
a = magic(4)(2, 3); b = [4 5 6](end); c = {1, 'z'}{2}; d = 'hello'(2:3); e = (1:5)(2); f = size(ones(2, 3))(2);

%% classes survive indexing
a = int8([1 2 3])(2); b = single([1 2])(1); c = [true false](2); d = 'abc'(2); z = [1 2i]; e = z(1); f = z(2); g = (1:3)(int8(2));

%% index zero
x = [1 2 3]; x(0)

%% a fractional index
x = [1 2 3]; x(1.5)

%% a negative index among several
x = [1 2 3]; x(-1, 1)

%% past the end
x = [1 2 3]; x(5)

%% past the last row
x = ones(2, 3); x(3, 1)

%% past the last page
x = ones(2, 3); x(1, 1, 2)

%% a mask that is too long
x = [1 2 3]; x(true(1, 5))

%% a cell as an index
x = [1 2 3]; x({1})

%% braces on a matrix
x = [1 2 3]; x{1}

%% a field of a number
x = 1; x.a

%% writing elements
A = zeros(2, 3); A(3) = 1; A(2, 3) = 2; A(:, 1) = [7; 8]; A(1, :) = A(1, :) + 1; A([2 4]) = [5 6]; A(A == 1) = -1;

%% a vector fits either way
A = zeros(3); A(:, 1) = [1 2 3]; A(2, :) = [4; 5; 6]; A(:) = 9:-1:1; B = zeros(2, 2, 2); B(1, :, :) = [1 2; 3 4];

%% growing
r = [1 2]; r(5) = 9; c = [1; 2]; c(4) = 9; A = 1; A(2, 3) = 4; B = ones(2); B(:, :, 2) = 5; C = ones(2); C(end + 1, :) = [2 3]; C(:, end + 1) = 7;

%% growing from nothing
a(3) = 1; b(2, 2) = true; c(2) = 'x'; d(:, 1) = [1 2 3]; e(1, :) = [1; 2]; f(2) = int8(4); g = []; g(:, :, 2) = [1 2; 3 4]; h = zeros(0, 3); h(end + 1, :) = 1:3;

%% appending in a loop
x = []; A = []; B = []; for k = 1:40, x(end + 1) = k; A(k, :) = [k -k]; B(:, k) = [k; 1]; if k == 20, y = x; C = A; end, end

%% a number can grow
z = 0; z(3) = 1; n = numel(z); n(2) = 5; t = z(1) + 1; t(2) = 2;

%% a write can change the class
a = [1 2]; a(2) = int8(3); b = [true false]; b(1) = 2; c = [1 2]; c(1) = single(1); d = [1 2]; d(2) = 1i; e = [1 2i]; e(2) = 3; f = [1 2]; f(1) = 'a'; g = int8([1 2]); g(1) = 300; h = [true false]; h(2) = true;

%% numbers written into text
s = 'abc'; s(2) = 65; t = 'abc'; t(5) = 'e'; u = []; u(1) = 'a';

%% numbers that are no characters written into text
warning('off', 'all'); s = 'abcde'; s(:) = [65.5 -0.4 255.4 300 -1]; codes = double(s);

%% NaN written into text
s = 'abc'; s(1) = NaN;

%% too many values
x = 1:3; x([1 2]) = [1 2 3];

%% a block of the wrong size
x = ones(3); x(:, 1) = [1 2];

%% a matrix cannot grow by one index
x = ones(3); x(12) = 1;

%% a failed write changes nothing
x = [1 2 3]; try, x([1 2]) = int8([1 2 3]); end

%% deleting
r = 1:6; r([2 4]) = []; c = (1:4)'; c(end) = []; A = magic(4); A(2, :) = []; A(:, [1 3]) = []; s = 'hello'; s(s == 'l') = ''; k = {1, 2, 3}; k(2) = []; B = ones(2, 2, 3); B(:, :, 2) = [];

%% deleting from a matrix by one index
A = magic(3); A([1 5]) = []; B = magic(3); B(2:3) = []; C = magic(3); C(:) = []; D = magic(3); D(:, :) = []; E = magic(3); E([]) = []; F = magic(3); F(4) = []; G = magic(3); G(G > 4) = [];

%% deleting one element of a matrix
x = ones(3); x(1, 2) = [];

%% deleting past the end
x = 1:3; x(7) = [];

%% an empty variable does not delete
x = [1 2 3]; e = []; x(2) = e;

%% operators that assign
x = [1 2 3]; x(2) += 5; x(end) *= 2; x(1)++; s.a = 1; s.a -= 3; c = {2}; c{1} ^= 3; x += 1; x(1) = 0; y = 8; y /= 2; A = [1 2; 3 4]; A *= A; A .^= 2;

%% evenly spaced elements of a vector
x = [2, 4, 6, 8, 10, 12, 14]; y = (x + 1i)'; t = x > 5; q = [1, 2i, 3];
a = x(end:-1:1); b = y(2:3:end); c = t(1:2:5); d = x(7:-4:1); e = int8(x)(1:2:5); f = q(1:2:3);
