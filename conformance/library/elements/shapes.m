% Sizes, subscripts and rearranging.

%% numel
r1 = cellfun(@(x) numel(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% length
r1 = cellfun(@(x) length(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% ndims
r1 = cellfun(@(x) ndims(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% rows
r1 = cellfun(@(x) rows(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% columns
r1 = cellfun(@(x) columns(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% height
r1 = cellfun(@(x) height(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% width
r1 = cellfun(@(x) width(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% isempty
r1 = cellfun(@(x) isempty(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% isscalar
r1 = cellfun(@(x) isscalar(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% isvector
r1 = cellfun(@(x) isvector(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% isrow
r1 = cellfun(@(x) isrow(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% iscolumn
r1 = cellfun(@(x) iscolumn(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% ismatrix
r1 = cellfun(@(x) ismatrix(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% issquare
r1 = cellfun(@(x) issquare(x), {5, 1:3, [1; 2], [], zeros(1, 0), ones(2), ones(2, 3, 2), "ab", {1, 2}, struct(), @sin, sparse(2, 3)});

%% size
r1 = size(5);
r2 = size(reshape(1:12, 2, 3, 2));
[r3, r4] = size(reshape(1:12, 2, 3, 2));
[r5, r6, r7, r8] = size([1 2]);
r9 = size("abc", 2);
r10 = size({}, 3);
r11 = size(reshape(1:12, 2, 3, 2), [3 1]);
r12 = size(reshape(1:12, 2, 3, 2), 2, 3);
[r13, r14] = size(reshape(1:12, 2, 3, 2), [2 3]);
r15 = size(1:1e10);
r16 = size(1, []);

%% refused: size(1, 0)
r1 = size(1, 0);

%% refused: size(1, 1.5)
r1 = size(1, 1.5);

%% refused: size(1, 1)
[r1, r2] = size(1, 1);

%% refused: size(1, {1})
%! any message
r1 = size(1, {1});

%% refused: size()
%! any message
r1 = size();

%% numel with subscripts
r1 = numel(ones(2, 3), ":", 1);
r2 = numel(ones(2, 3), [1 1 1], ":");
r3 = numel(ones(2, 3), ":");

%% size_equal and sizeof
r1 = size_equal([1 2], "ab", {1, 2});
r2 = size_equal(1, []);
r3 = size_equal();
r4 = sizeof(ones(2));
r5 = sizeof({int8(1), "ab", 1i});

%% sub2ind
r1 = sub2ind([3 4], 2, 3);
r2 = sub2ind([3 4], [1; 3], [2; 4]);
r3 = sub2ind([2 3 4], 2, 3, 4);
r4 = sub2ind([2 3 4], 2, 12);
r5 = sub2ind([3 4], 2, 3, 1);
r6 = sub2ind([3 4], 5);
r7 = sub2ind([3 4], [], []);
r8 = sub2ind([3 4], uint8(2), 3);

%% refused: sub2ind([3 4], 4, 1)
r1 = sub2ind([3 4], 4, 1);

%% refused: sub2ind([3 4], 1, 0)
r1 = sub2ind([3 4], 1, 0);

%% refused: sub2ind([3 4], -1, 1)
r1 = sub2ind([3 4], -1, 1);

%% refused: sub2ind([3 4], 1.5, 1)
r1 = sub2ind([3 4], 1.5, 1);

%% refused: sub2ind([3 4], [1 2], 1)
r1 = sub2ind([3 4], [1 2], 1);

%% refused: sub2ind([3 4], [1 2], [1; 2])
r1 = sub2ind([3 4], [1 2], [1; 2]);

%% refused: sub2ind([3.5 4], 1, 1)
r1 = sub2ind([3.5 4], 1, 1);

%% ind2sub
[r1, r2] = ind2sub([3 4], [1 5; 8 12]);
[r3, r4, r5] = ind2sub([2 3 4], 17);
[r6, r7] = ind2sub([2 3 4], 17);
[r8, r9, r10] = ind2sub([3 4], 5);
r11 = ind2sub([3 4], 5);
[r12, r13] = ind2sub([3 4], []);
[r14, r15] = ind2sub([3 4], 13);

%% refused: ind2sub([3 4], 0)
%! any message
[r1, r2] = ind2sub([3 4], 0);

%% refused: ind2sub([3 4], 1.5)
%! any message
[r1, r2] = ind2sub([3 4], 1.5);

%% reshape
r1 = reshape(1:6, 2, 3);
r2 = reshape(1:6, [], 2);
r3 = reshape(1:8, [2 2 2]);
r4 = reshape(1:4, 2, 2, 1);
r5 = reshape("abcd", 2, 2);
r6 = reshape({1, 2}, 2, 1);
r7 = reshape(struct("a", {1, 2}), 2, 1);
r8 = reshape([], 0, 3);
r9 = reshape([], [], 0);
r10 = reshape(sparse([1 0 2 0]), 2, 2);

%% refused: reshape(1:6, 4, 2)
r1 = reshape(1:6, 4, 2);

%% refused: reshape(1:6, [], 4)
r1 = reshape(1:6, [], 4);

%% refused: reshape(1:6, [], [])
r1 = reshape(1:6, [], []);

%% refused: reshape(1:6, 6)
r1 = reshape(1:6, 6);

%% refused: reshape(1:6, -2, -3)
r1 = reshape(1:6, -2, -3);

%% refused: reshape(1:6, [2 3], 1)
r1 = reshape(1:6, [2 3], 1);

%% refused: reshape(1:6, 1.5, 4)
r1 = reshape(1:6, 1.5, 4);

%% resize
r1 = resize([1 2; 3 4], 3, 1);
r2 = resize(1, 2);
r3 = resize([1 2], [1 2 2]);
r4 = resize({1}, 1, 2);
r5 = resize("ab", 1, 3);

%% refused: resize(ones(2, 2, 2), 2, 2)
r1 = resize(ones(2, 2, 2), 2, 2);

%% postpad
r1 = postpad(1:3, 5);
r2 = postpad(1:3, 2);
r3 = postpad([1; 2], 3, 9);
r4 = postpad([1 2; 3 4], 3, 0, 2);
r5 = postpad([1 2], 2, 7, 3);
r6 = postpad(1, 3);
r7 = postpad([], 2);
r8 = postpad("ab", 4, "x");
r9 = postpad(int8([1 2]), 3);
r10 = postpad([true true], 3);

%% refused: postpad(1:3, -1)
%! any message
r1 = postpad(1:3, -1);

%% refused: postpad(1:3, 4, [1 2])
%! any message
r1 = postpad(1:3, 4, [1 2]);

%% prepad
r1 = prepad(1:3, 5);
r2 = prepad(1:3, 2);
r3 = prepad([1; 2], 3, 9);
r4 = prepad([1 2; 3 4], 3, 0, 2);
r5 = prepad([1 2], 2, 7, 3);
r6 = prepad(1, 3);
r7 = prepad([], 2);
r8 = prepad("ab", 4, "x");
r9 = prepad(int8([1 2]), 3);
r10 = prepad([true true], 3);

%% refused: prepad(1:3, -1)
r1 = prepad(1:3, -1);

%% refused: prepad(1:3, 4, [1 2])
r1 = prepad(1:3, 4, [1 2]);

%% squeeze
r1 = squeeze(ones(1, 1, 3));
r2 = squeeze(ones(1, 2, 3));
r3 = squeeze(ones(2, 1, 2));
r4 = squeeze(1:3);
r5 = squeeze(cell(1, 1, 2));

%% permute
r1 = permute(reshape(1:12, 2, 3, 2), [3 1 2]);
r2 = permute([1 2], [2 1]);
r3 = permute("ab", [3 1 2]);
r4 = permute({1, 2}, [2 1 3]);

%% refused: permute([1 2], [1 1])
r1 = permute([1 2], [1 1]);

%% refused: permute([1 2], [1 3])
r1 = permute([1 2], [1 3]);

%% refused: permute(reshape(1:12, 2, 3, 2), [2 1])
r1 = permute(reshape(1:12, 2, 3, 2), [2 1]);

%% ipermute
r1 = ipermute(reshape(1:12, 2, 3, 2), [3 1 2]);
r2 = ipermute([1 2], [2 1]);
r3 = ipermute("ab", [3 1 2]);
r4 = ipermute({1, 2}, [2 1 3]);

%% refused: ipermute([1 2], [1 1])
r1 = ipermute([1 2], [1 1]);

%% refused: ipermute([1 2], [1 3])
r1 = ipermute([1 2], [1 3]);

%% refused: ipermute(reshape(1:12, 2, 3, 2), [2 1])
r1 = ipermute(reshape(1:12, 2, 3, 2), [2 1]);

%% shiftdim
[r1, r2] = shiftdim(ones(1, 1, 3));
[r3, r4] = shiftdim(1:3);
[r5, r6] = shiftdim(1);
r7 = shiftdim(reshape(1:12, 2, 3, 2), 1);
r8 = shiftdim([1 2; 3 4], -1);
[r9, r10] = shiftdim(reshape(1:12, 2, 3, 2), 4);

%% vec and vech
r1 = vec([1 2; 3 4]);
r2 = vec([1 2; 3 4], 2);
r3 = vec([1 2], 3);
r4 = vec([]);
r5 = vech(magic(3));

%% refused: vech([1 2])
r1 = vech([1 2]);

%% cat
r1 = cat(1, [1 2], [3 4]);
r2 = cat(2, "a", "bc");
r3 = cat(3, [1 2], [3 4]);
r4 = cat(4, 1, 2);
r5 = cat(3, [], [1 2]);
r6 = cat(3, [], []);
r7 = cat(3, 1);
r8 = cat(1);
r9 = cat(1, {1}, 2);
r10 = cat(2, int8(1), 2.6);

%% refused: cat(1, [1 2], 3)
%! any message
r1 = cat(1, [1 2], 3);

%% refused: cat(3, [1 2], 3)
%! any message
r1 = cat(3, [1 2], 3);

%% refused: cat(0, 1)
r1 = cat(0, 1);

%% horzcat
r1 = horzcat();
r2 = horzcat(1, [], 2);
r3 = horzcat("ab", "cd");
r4 = horzcat({1}, {2});
r5 = horzcat(struct("a", 1), struct("a", 2));
r6 = horzcat(true, single(2));
r7 = horzcat("ab", "c");

%% refused: horzcat([1 2], [1; 2])
%! any message
r1 = horzcat([1 2], [1; 2]);

%% vertcat
r1 = vertcat();
r2 = vertcat(1, [], 2);
r3 = vertcat("ab", "cd");
r4 = vertcat({1}, {2});
r5 = vertcat(struct("a", 1), struct("a", 2));
r6 = vertcat(true, single(2));

%% refused: vertcat("ab", "c")
%! any message
r1 = vertcat("ab", "c");

%% refused: vertcat([1 2], [1; 2])
%! any message
r1 = vertcat([1 2], [1; 2]);

%% flip
r1 = flip([1 2; 3 4]);
r2 = flip("abc");
r3 = flip({1; 2});
r4 = flip(reshape(1:12, 2, 3, 2));
r5 = flip([]);
r6 = flip(sparse([1 0; 2 3]));

%% fliplr
r1 = fliplr([1 2; 3 4]);
r2 = fliplr("abc");
r3 = fliplr({1; 2});
r4 = fliplr(reshape(1:12, 2, 3, 2));
r5 = fliplr([]);
r6 = fliplr(sparse([1 0; 2 3]));

%% flipud
r1 = flipud([1 2; 3 4]);
r2 = flipud("abc");
r3 = flipud({1; 2});
r4 = flipud(reshape(1:12, 2, 3, 2));
r5 = flipud([]);
r6 = flipud(sparse([1 0; 2 3]));

%% flip along a dimension
r1 = flip(reshape(1:12, 2, 3, 2), 3);
r2 = flip([1 2], 5);

%% refused: flip(1, 0)
%! any message
r1 = flip(1, 0);

%% rot90
r1 = rot90([1 2 3; 4 5 6]);
r2 = rot90([1 2; 3 4], 2);
r3 = rot90([1 2; 3 4], -1);
r4 = rot90(reshape(1:12, 2, 3, 2));
r5 = rot90("ab");
r6 = rot90([1; 2]);

%% refused: rot90(1, 0.5)
%! any message
r1 = rot90(1, 0.5);

%% rotdim
r1 = rotdim([1 2 3; 4 5 6]);
r2 = rotdim([1 2; 3 4], 2);
r3 = rotdim([1 2; 3 4], -1);
r4 = rotdim(reshape(1:12, 2, 3, 2));
r5 = rotdim("ab");
r6 = rotdim([1; 2]);

%% refused: rotdim(1, 0.5)
%! any message
r1 = rotdim(1, 0.5);

%% rotdim in a plane
r1 = rotdim(reshape(1:12, 2, 3, 2), 1, [1 3]);
r2 = rotdim(reshape(1:12, 2, 3, 2), 1, [3 2]);
r3 = rotdim(ones(1, 2, 3));

%% circshift
r1 = circshift(1:5, 2);
r2 = circshift(1:5, -1);
r3 = circshift(magic(3), 1);
r4 = circshift(magic(3), 1, 2);
r5 = circshift(magic(3), [1 -1]);
r6 = circshift("abc", 4);
r7 = circshift({1, 2}, 1);
r8 = circshift([], 1);

%% refused: circshift(1:3, 1, 3)
r1 = circshift(1:3, 1, 3);

%% refused: circshift(1:3, 0.5)
r1 = circshift(1:3, 0.5);

%% refused: circshift(1:3, [1 1 1])
r1 = circshift(1:3, [1 1 1]);

%% tril
r1 = tril(magic(3));
r2 = tril(ones(2, 4), 1);
r3 = tril(ones(4, 2), -1);
r4 = tril(magic(3), 5);
r5 = tril(true(2));
r6 = tril({1, 2; 3, 4});
r7 = tril([NaN Inf; Inf 1]);
r8 = tril(magic(3), 0, "pack");
r9 = tril(sparse(magic(3)), 1);

%% refused: tril(ones(2, 2, 2))
r1 = tril(ones(2, 2, 2));

%% triu
r1 = triu(magic(3));
r2 = triu(ones(2, 4), 1);
r3 = triu(ones(4, 2), -1);
r4 = triu(magic(3), 5);
r5 = triu(true(2));
r6 = triu({1, 2; 3, 4});
r7 = triu([NaN Inf; Inf 1]);
r8 = triu(magic(3), 0, "pack");
r9 = triu(sparse(magic(3)), 1);

%% refused: triu(ones(2, 2, 2))
r1 = triu(ones(2, 2, 2));

%% tall triangles
r1 = sum(tril(ones(300, 3), -298));
r2 = sum(triu(ones(300, 3), -1));

%% repmat reads one column of a matrix of counts
a = repmat(7, [2 5; 3 5]);

%% old names
a = flipdim([1 2; 3 4], 2); b = isstr('a'); c = setstr([72 105]);

%% shift
%! octave 7.3
a = shift(1:4, 1); b = shift(magic(3), -1, 2);
