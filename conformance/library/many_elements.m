% Inputs that are long enough to be worked on all at once.

%% the starts and ends of many strings
c = reshape(repmat({'ab', 'abc', '', 'b', 'cab', 'a', ['ab' char(0)], 'ba'}, 1, 150), 40, 30);
starts = startsWith(c, 'ab'); either = startsWith(c, {'b', 'abc', 'longer'});
ends = endsWith(c, 'ab'); neither = endsWith(c, {'a', 'c'});
found = strmatch('ab', c(:)); none = strmatch('z', c(:));
c{1} = 'x';
changed = [startsWith(c, 'ab')(1), iscellstr(c)];
c{end} = 1;
is_text = iscellstr(c);
clear c

%% many strings of several lengths
s = repmat('a,,bcd,ef,bcd,', 1, 50);
parts = ostrsplit(s, ',');
kept = ostrsplit(s, ',', true);
trimmed = cellstr(char(parts));
joined = strcat(reshape(kept, 10, 20), 'x');
replaced = regexprep(reshape(kept, 20, 10), {'^a', '(c)(d)'}, {'', '$2$1'});
parts{1}(1) = 'z'; parts{2}(2) = 'y'; kept{2}(1) = 'q';

%% equal elements of num2cell are values of their own
letters = num2cell(repmat('ab', 2, 80));
bytes = num2cell(int8(repmat([-128 -1 0 127], 1, 80)));
letters{1}(2) = 'z'; bytes{2}(1) = 5;

%% tokens when only some matches lack a group
a = regexprep(repmat('ab b ', 1, 9), '(a)?(b)', '<$1|$2>');
b = regexprep(repmat('ab ', 1, 9), '((a)b)', '<$1|$2|$3>');
c = regexprep(repmat('ab a ', 1, 9), '((a)b?)', '<$1|$2>');
d = regexprep('baac', 'a*', '-');
e = regexprep({'baac', 'c'}, 'a*', '-', 'emptymatch');

%% skipping many lines
file = fopen('lines.txt', 'wb');
fwrite(file, [sprintf("%d\r\n", 1:3000), sprintf("%d\n", 1:3000), 'last']);
fclose(file);
file = fopen('lines.txt', 'rb');
counts = fskipl(file, 2500); first = fgetl(file);
counts(2) = fskipl(file, 2000); second = fgetl(file);
counts(3) = fskipl(file, Inf); at_end = feof(file);
fclose(file);
clear file

%% cells and struct arrays of text and numbers come back from a file
c = {'a', "b\n# name: x", '', 1.5, -2e-300; zeros(1, 0), ['ab'; 'cd'], Inf, {3, 'x'}, 7};
s = struct('v', c, 'w', 1);
save text.txt c s
save -binary binary.bin c s
a = load('text.txt'); b = load('binary.bin');
a.s(1).w = 2;

%% incomplete factors of a grid
n = 12;
T = spdiags(ones(n, 1) * [-1 2 -1], -1:1, n, n);
A = kron(T, speye(n)) + kron(speye(n), T) + kron(T, T) / 8;
R = ichol(A);
[L, U] = ilu(A + triu(A, 1) / 4);

%% only blanks are cut from the rows of a char array
rows = ["a\0 "; "b \0"];
few = cellstr(rows);
many = cellfun(@numel, cellstr(repmat(rows, 150, 1)));
starts = [startsWith('ab', 'a '), startsWith('ab', "\0"), endsWith("ab\0", 'b')];
places = index(rows, "\0");
known = ismember(rows, {'a', "b \0"});

%% the trace of one element is that element
a = 1 / trace(-0); b = trace(int8(3)); c = 1 / trace(single(-0));

%% ilu meets a pivot that is zero
try, ilu(sparse([1 1; 1 1])); catch failure, message = failure.message; end
clear failure

%% filter divides by its first weight once
y = filter(1, [Inf 1], 1:3);
