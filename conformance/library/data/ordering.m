A = [4 -1 7; 2 9 7; 4 -3 0]; names = {'pear', 'Fig', 'apple', 'pear', ''};

%% sort
r1 = sort([3 1 2]);
r2 = sort(A);
r3 = sort(A, 2);
r4 = sort(A, 3);
[r5, s5] = sort([2 1 2 1]);
[r6, s6] = sort([2 1 2 1], 'descend');
[r7, s7] = sort(A, 2, 'descend');
[r8, s8] = sort([NaN 1 NaN -Inf]);
[r9, s9] = sort([NaN 1 NaN 2], 'descend');
r10 = sort([NaN 1 2], 'descend');
r11 = sort([]);
[r12, s12] = sort(zeros(0, 3));
[r13, s13] = sort(5);
[r14, s14] = sort(cat(3, A, -A), 3);
r15 = sort(mod((1:600) * 37, 101));

%% sort of other classes
[r1, s1] = sort('hello');
r2 = sort([true false true]);
r3 = sort(int8([3 -1]), 'descend');
[r4, s4] = sort([1i -1 1 -1i 0.5 NaN]);
[r5, s5] = sort(names);
[r6, s6] = sort(names', 'descend');
r7 = sort({});
r8 = sort(single([2 1]));
try, sort({1}); catch e9, end
try, sort(1, 'x'); catch e10, end
try, sort(1, 0); catch e11, end
try, sort(1, 1, 2); catch e12, end

%% sortrows
[r1, s1] = sortrows(A);
[r2, s2] = sortrows(A, -1);
r3 = sortrows(A, [3 -2]);
r4 = sortrows(['ba'; 'ab'; 'aa']);
[r5, s5] = sortrows({'b', 'x'; 'a', 'z'; 'a', 'y'});
[r6, s6] = sortrows([NaN 2; NaN 1; 0 0]);
[r7, s7] = sortrows([]);
[r8, s8] = sortrows(zeros(3, 0));
r9 = sortrows([1i 2; 0.5 1]);
try, sortrows(A, 4); catch e10, end

%% issorted and nth_element
r1 = issorted([1 2 2 NaN]);
r2 = issorted([NaN 1]);
r3 = issorted([3 2 2], 'descend');
r4 = issorted([3 1], 'either');
r5 = issorted(A, 'rows');
r6 = issorted(sortrows(A), 'rows');
r7 = issorted({'a', 'b'});
r8 = issorted([]);
r9 = issorted('abc');
try, issorted(A); catch e10, end
r11 = nth_element([5 1 4 2], 2);
r12 = nth_element(A, 2:3);
r13 = nth_element(A, 3:-1:2, 2);
r14 = nth_element([NaN 1 3], 3);

%% find
r1 = find([0 3 0 5]);
r2 = find([0; 3; 5]);
r3 = find(A > 3);
r4 = find(A > 3, 2);
r5 = find(A > 3, 2, 'last');
r6 = find([0 1 0]);
[r7, s7] = find(A > 3);
[r8, s8, t8] = find([0 2; 3 0]);
[r9, s9, t9] = find([0 2 4]);
[r10, s10, t10] = find([true false]);
[r11, s11, t11] = find(int8([0 2]));
r12 = find('a b');
r13 = find([NaN 0 1i]);
[r14, s14] = find(ones(2, 1, 2));
r15 = find(ones(1, 1, 2));
r16 = find(1:200 > 198);
r17 = nonzeros(A);
r18 = nonzeros(0);

%% find of nothing
r1 = find([]);
r2 = find(0);
r3 = find([0 0]);
r4 = find([0; 0]);
r5 = find(zeros(2));
r6 = find(zeros(0, 3));
r7 = find(zeros(1, 0));
r8 = find(zeros(3, 0));
[r9, s9, t9] = find(0);
r10 = find([0 0], 1);
try, find(1, 1, 'x'); catch e11, end
try, find({1}); catch e12, end
try, find(1, 1.5); catch e13, end

%% lookup and merge
r1 = lookup(1:3, [0.5 1 2.5 3 4 NaN]);
r2 = lookup(3:-1:1, [0.5 1 2.5 3 4]);
r3 = lookup(1:3, [0 2; 2.5 4], 'lr');
r4 = lookup([1 2 2 3], [2 2.5], 'm');
r5 = lookup(1:3, [2 5], 'b');
r6 = lookup({'a', 'c'}, {'b', 'c'});
r7 = lookup({'a', 'c'}, 'd');
r8 = lookup([], 1);
r9 = merge([true false], [1 2], [3 4]);
r10 = merge(false, 'a', {1});
r11 = ifelse([true; false], int8(1), int8(2));
try, merge([true false], [1 2 3], 1); catch e12, end

%% unique
r1 = unique([3 1 3 2]);
r2 = unique(A);
[r3, s3, t3] = unique([3 1 3 2]);
[r4, s4, t4] = unique([3; 1; 3], 'last');
[r5, s5, t5] = unique([3 1 3 2], 'stable');
[r6, s6, t6] = unique([3 1 3], 'legacy');
[r7, s7, t7] = unique([NaN 1 NaN]);
r8 = unique([NaN 1 NaN]);
[r9, s9, t9] = unique([1 2; 0 5; 1 2], 'rows');
[r10, s10, t10] = unique([1 2; 0 5; 1 2], 'rows', 'stable');
[r11, s11, t11] = unique(names);
r12 = unique(names', 'stable');
r13 = unique('hello');
r14 = unique([true false true]);
r15 = unique(int8([2 2]));
r16 = unique([1i 1 1i -2]);
[r17, s17, t17] = unique(7);
r18 = unique(['ab'; 'ab'], 'rows');

%% unique of nothing, and bad arguments
[r1, s1, t1] = unique([]);
[r2, s2, t2] = unique(zeros(1, 0));
r3 = unique(zeros(0, 3), 'rows');
r4 = unique({});
r5 = unique('');
try, unique({1}); catch e6, end
try, unique(1, 'x'); catch e7, end
try, unique(1, 'first', 'last'); catch e8, end

%% ismember
r1 = ismember(2, [1 2]);
r2 = ismember(3, 1:2);
[r3, s3] = ismember([3 10 1], 0:9);
[r4, s4] = ismember(1, [1 2 1]);
[r5, s5] = ismember(A, [7; 4]);
r6 = ismember(A, [7; 4]);
r7 = ismember(A, 1:100);
r8 = ismember(NaN, NaN);
[r9, s9] = ismember([], 1);
[r10, s10] = ismember([1 2], []);
r11 = ismember('ab', 'b');
[r12, s12] = ismember('pear', names);
[r13, s13] = ismember(names, {'Fig', ''});
r14 = ismember(names, 'pear');
r15 = ismember('a', {});
r16 = ismember({}, {'a'});
r17 = ismember(['a '; 'bc'], {'a', 'bc'});
[r18, s18] = ismember([1 2; 3 4], [3 4; 0 0], 'rows');
r19 = ismember([1i 2], [2 -1i]);
r20 = ismember(int8(3), [2.6 4]);
r21 = ismember(single(0.1), 0.1);
try, ismember({'a'}, 1); catch e22, end
try, ismember({1}, {1}); catch e23, end
try, ismember([1 2], [1 2 3], 'rows'); catch e24, end

%% union
r1 = union([3 1], [2 3]);
[r2, s2, t2] = union([3 1], [2 3]);
r3 = union([1 2], [3; 4]);
r4 = union([1 2], []);
r5 = union([], []);
r6 = union(1, 2);
r7 = union(zeros(1, 0), [1 2]);
[r8, s8, t8] = union([3 1], [2 3], 'stable');
[r9, s9, t9] = union([3 1], [2 3], 'legacy');
[r10, s10, t10] = union([1 2; 0 1], [0 1; 5 5], 'rows');
r11 = union(names, 'kiwi');
r12 = union({'a'}, []);
r13 = union({}, {'a', 'b'});
r14 = union('ca', 'b');
r15 = union('a', 98);
r16 = union(int8(1), 2.5);
r17 = union(single(1), 2);
r18 = union([NaN 1], NaN);
r19 = union([], [2 1], 'rows');

%% intersect
r1 = intersect([3 1 2], [2 3 5]);
[r2, s2, t2] = intersect([3 1 2 3], [2 3 5]);
r3 = intersect([1 2], [1; 2]);
[r4, s4, t4] = intersect([1 2], [3 4]);
r5 = intersect([1 2], [3 4]);
r6 = intersect(1, 2);
r7 = intersect(1, [2 3]);
r8 = intersect([1 1], [2 2]);
[r9, s9, t9] = intersect([1 2], []);
[r10, s10, t10] = intersect([3 1 2], [2 3], 'stable');
[r11, s11, t11] = intersect([3 1 3], [1 3 1], 'legacy');
[r12, s12, t12] = intersect([1 2; 0 1], [0 1; 5 5], 'rows');
[r13, s13, t13] = intersect(names, {'pear', 'x'});
r14 = intersect({}, {'b'});
r15 = intersect({'a'}, {'b'});
r16 = intersect('ab', 'cd');
r17 = intersect('hello', 'world');
r18 = intersect([1 2], int8([1 2]));
r19 = intersect([NaN 1], [NaN 1]);

%% setdiff
r1 = setdiff([5 1 3 1], 3);
r2 = setdiff(1:5, [2 4]);
[r3, s3] = setdiff([3 1 2 3], 1);
r4 = setdiff([1 2], [1 2]);
r5 = setdiff(1, 1);
r6 = setdiff([1; 2], [1 2]);
r7 = setdiff([1 2 3], [1; 5]);
r8 = setdiff(A, 7);
[r9, s9] = setdiff([2 1], []);
[r10, s10] = setdiff([], 1);
r11 = setdiff(zeros(1, 0), 1);
[r12, s12] = setdiff([3 1 2], 1, 'stable');
[r13, s13] = setdiff([3 1 3], 1, 'legacy');
[r14, s14] = setdiff([1 2; 0 1], [0 1], 'rows');
[r15, s15] = setdiff(names, 'pear');
r16 = setdiff({'a'}, {'a'});
r17 = setdiff('hello', 'l');
r18 = setdiff([1 NaN], NaN);
[r19, s19] = setdiff([1 2], [1 2]);

%% setxor
[r1, s1, t1] = setxor([1 2 5], [2 3]);
r2 = setxor([1 2], [2; 3]);
r3 = setxor([1 2], [1 2]);
r4 = setxor([2 1], []);
r5 = setxor([], []);
[r6, s6, t6] = setxor([5 1 2], [3 2], 'stable');
[r7, s7, t7] = setxor([1 2; 0 1], [0 1; 0 0], 'rows');
r8 = setxor({'a', 'b'}, {'b', 'c'});

%% accumarray
r1 = accumarray([1; 2; 1; 4], 1:4);
r2 = accumarray([1; 3], 1);
r3 = accumarray([1 1; 2 2; 1 1], [1 2 3]);
r4 = accumarray([1 1 1; 2 1 2], [5 6]);
r5 = accumarray([1; 2], 1, [4 1]);
r6 = accumarray([1; 2], 1, [1 4]);
r7 = accumarray({[1 2], [2 2]}, [3 4], [3 3]);
r8 = accumarray([1; 3; 1], [4 5 6], [], @max);
r9 = accumarray([1; 3; 1], [-4 5 6], [], @min);
r10 = accumarray([1; 3; 1], [4 5 6], [], @mean, NaN);
r11 = accumarray([1; 3], [4 5], [], [], -1);
r12 = accumarray([1; 3; 1], [4 5 6], [], @(x) {x});
r13 = accumarray([1; 3; 1], [4 5 6], [], @(x) numel(x) > 1);
r14 = accumarray([1; 1], [1i 2]);
r15 = accumarray([1; 2], single([1 2]));
r16 = accumarray([1; 2], int8([1 2]));
r17 = accumarray([1; 1], [true true]);
r18 = accumarray([1 2], 5);
r19 = accumarray(zeros(0, 1), []);
r20 = accumarray([], []);
r21 = accumarray([1 1; 2 3; 1 1], 1:3, [], [], 0, true);
r22 = accumarray([1; 3], [-4 -5], [], @max);
r23 = accumarray([1; 3], [4 5], [], @min);
r24 = accumarray([1; 3], int8([4 5]), [], @min);
r25 = accumarray([1; 3], [-4 5], [], @max, 7);

%% accumarray refuses bad subscripts
%! any message
try, accumarray([0; 1], 1); catch e1, end
try, accumarray([1.5; 1], 1); catch e2, end
try, accumarray([1; 2], 1:3); catch e3, end
try, accumarray([1; 5], 1, [2 1]); catch e4, end

%% accumdim
r1 = accumdim([1 2 1], A);
r2 = accumdim([1 3 1], A, 2);
r3 = accumdim([1 2 1], A, 1, 3, @max, -1);
r4 = accumdim([2 2 1], A, 1, 0, @mean);

%% setxor of strings with an empty set
r1 = setxor({}, 'a');
r2 = setxor({}, []);
r3 = setxor('a', {});
r4 = union(zeros(1, 0), zeros(1, 0));

%% powerset
r1 = powerset([2 1 2]);
r2 = powerset({'b', 'a'});
r3 = powerset([1 2; 3 4], 'rows');

%% uniquetol and cplxpair
r1 = uniquetol([1 1.05 1.11 2], 0.1, 'DataScale', 1);
[r2, s2, t2] = uniquetol([1.05 1 2], 0.1);
r3 = uniquetol([0.3; 0.1 + 0.2; NaN; NaN; Inf]);
r4 = uniquetol([]);
[r5, s5, t5] = uniquetol([1 2; 1.01 2; 1 3], 0.05, 'ByRows', true);
[r6, s6] = uniquetol([1 2 1.01], 0.05, 'OutputAllIndices', true);
r7 = cplxpair([1+i 3 1-i -2+2i -2-2i 0]);
r8 = cplxpair([2 1; 1 3]);
try, cplxpair([1i 2]); catch e9, end

%% sortrows of a cell with numbers, and sort along an endless dimension
a = sortrows({1, 'b'; 0, 'c'; 1, 'a'}); b = sortrows({1, 'b'; 0, 'c'; 1, 'a'}, [-1 2]);
[c, d] = sort([3 1; 2 4], Inf);
e = merge([true false], {1, 2}, {3, 4});

%% the legacy setdiff gives a column only for columns
[a, ia] = setdiff((1:5)', 2:3, 'legacy'); b = setdiff((1:4)', [2; 3], 'legacy');
c = setdiff([1 2; 3 4], [2; 5], 'legacy'); d = setdiff((1:4)', [], 'legacy');
try, powerset([2 1], 'stable'); catch e, end

%% uniquetol of nothing
[a, ia, ja] = uniquetol(ones(1, 0)); [b, ib, jb] = uniquetol(ones(2, 0), 'byrows', true);

%% rows that rise are sorted in either direction
%! differs: Octave says no unless the other columns agree with the first
a = issorted([1 2; 3 4; 5 1], 'rows', 'either');
%! expect
a = issorted([1 2; 3 4; 5 1], 'rows', 'ascend');

%% find without a limit
a = find([0 3 4], Inf, "last");
