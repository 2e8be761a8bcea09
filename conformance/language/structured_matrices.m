%% a long range takes no memory
x = 1:1e12;
a = [x(5), x(end), numel(x), max(x), min(x), nnz(x), sizeof(x), issorted(x), isa(x, 'double')];
b = x(3:5);
c = {x}{1}([1 2; 3 4]);
y = (-2:0.1:1e11)([1 4 end]);
try, x(2e12), catch e, end
clear x

%% a large diagonal matrix takes no memory
n = 1e5; D = eye(n); E = diag(1:n);
a = [size(D), numel(D), D(5, 5), D(5, 6), trace(E), det(D), isdiag(D), isreal(D), sizeof(D)];
b = ((2 * D + E)' \ ones(n, 2))(1:3, :);
c = (ones(1, n) * inv(-E) / (D * E / 4))(1:3);
d = [nnz(sparse(E) + D), size(diag(D)), size(sqrt(E) ^ 2), size(single(D)), size(pinv(E))];
D(2, 2) = 7;
D(1:3, 1:3)
clear D E

%% the zeros of a diagonal matrix of any shape stay zero
a = eye(2, 3) * [1; Inf; 3];
b = [1 Inf] * eye(2, 3);
c = [eye(2, 3) \ [1; 2]; eye(3, 2) \ [1; 2; 3]; eye(3, 2) * [Inf; 1]];
eye(3, 2) * diag([2 3], 2, 4)
diag([1 2]) / diag([0 2])
diag([0 2]) ^ -1
eye(2) / 0
+eye(2)

%% the leading part of a diagonal matrix is diagonal
D = eye(3);
D(1:2, 1:3), D(:, 1:2), D(2:3, 2:3), D([1 2], [1 2]), D([3 1 2], :), D([1 1 2], :), D([], :)

%% a diagonal matrix stays so after a write on its diagonal
D = eye(3); E = D;
D(5) = 2
D(1, 1) = int8(3)
D(1, 2) = 4
E(4, 4) = 1

%% bsxfun repeats a vector to match a diagonal matrix
a = bsxfun(@plus, [1 2], eye(2));
b = bsxfun(@minus, eye(2), [1; 2]);
c = bsxfun(@rdivide, eye(2), 0);

%% the Gram matrix of no rows or no columns
for shape = [0 2; 2 0; 0 1; 1 0; 0 0]'
  X = zeros(shape');
  A = X' * X, B = X * X', C = X' * X + 1e-3, D = X * X' + 1
end

%% a diagonal matrix is full after single meets double
a = eye(2) * single(2)
b = eye(2) * single(Inf);
c = single(eye(2)) / 0;
d = single(eye(2)) * eye(2)
e = eye(2) * single([Inf 1; 1 1]);
f = single(eye(2)) * single(2)

%% a loaded diagonal matrix is full after .* and diagonal after *
%! file kept.txt
# name: D
# type: diagonal matrix
# rows: 2
# columns: 2
1
2
%! end
load kept.txt
a = D .* 2
b = D * 2
s = load('kept.txt');
c = s.D ./ 2
