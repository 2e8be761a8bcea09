%% moving windows over evenly spaced sample points
x = [4 1 7 3 9 2];
t = 0:0.5:2.5;
a = movsum(x, 2, "samplepoints", t, "endpoints", 10);
b = movmean(x, [0.5 1], "samplepoints", t, "endpoints", "periodic");
c = movmax(x, 1.5, "samplepoints", t, "endpoints", "discard");

%% moving windows with NaN in the data and in the padding
x = [4 NaN 7 3 9 2];
a = movsum(x, 3, "omitnan", "endpoints", "fill");
b = movmax(x, 3, "includenan", "endpoints", "fill");
c = movfun(@max, x, 3);
d = movfun(@sum, [1 NaN NaN NaN 2], 2, "nancond", "omitnan", "nanval", -1);
e = movmad(x, 3);

%% movfun with several results, and with other classes
both = @(w) [min(w), max(w)];
a = movfun(both, [4 1 7 3 9], 3);
b = movfun(both, magic(4), 3);
c = movfun(both, [4 1 7 3 9]', 3, "outdim", 2);
d = movfun(@(w) w(1, :), "window", 3, "endpoints", "-");
e = movfun(@max, int8([4 1 7]), 2);

%% refused: padding beside uneven sample points
%! any message
a = movsum(1:4, 2, "samplepoints", [1 2 4 8], "endpoints", 0);

%% mad needs a finite element
a = mad([Inf 1; Inf Inf; Inf 2]);
b = mad([-Inf; -Inf], 1);

%% the class of a median
a = median(int16([1 4]), "default");
b = median(zeros(0, 1, "uint8"));
c = median([true true false], "native");
d = median(false(0, 1));

%% mode of nothing, and of a sparse matrix
[a, b, c] = mode(zeros(0, 3));
[d, e] = mode(sparse([1 0; 1 2; 3 2]));

%% weights of var for a scalar and for all elements
a = var(3, 7);
b = var([1 2; 4 8], [1 2 3 4], "all");

%% a perfect correlation is exactly 1
a = corr([2; 4; 6], [1; 2; 3]) == 1;

%% dates with only a year, a month or a day
a = datevec("2021");
b = datevec("Mar", "mmm");
c = datevec("23 10:20", "dd HH:MM");
d = datevec("Mar21");
e = datevec("2021-03-04T05:06:07Z");

%% refused: a date template with a field twice
%! any message
a = datevec("3/4/5", "dd/mm/dd");

%% triple integrals, over a box and with a singular corner
%! tolerance 1e-6: that is what the integrals ask for
a = integral3(@(x, y, z) x + y .* exp(z), 0, 1, 0, 2, -1, 1);
b = integral2(@(x, y) 1 ./ sqrt(x + y), 0, 1, 0, @(x) 1 - x);

%% refused: an unknown method of integration
%! any message
a = integral2(@times, 0, 1, 0, 1, "method", "guess");

%% refused: complex limits of a double integral
%! any message
a = integral2(@times, 0, 1, 0, 2i);

%% scaled incomplete gamma functions at infinity and far out
a = gammainc([3 Inf], [Inf 3], "scaledlower");
b = gammainc([3 Inf], [Inf 3], "scaledupper");
c = gammainc([60 900 1e6], [2.5 3 10], "scaledupper");

%% the sine and cosine integrals at zero
a = 1 / sinint(-0);
b = cosint([0 2i]);

%% log1p of a small complex number
a = real(log1p(1e-12 + 1e-9i));

%% idivide by negative numbers
a = idivide(int16([7 -7 5 -5 1]), int16([-2 -2 -3 -3 -9]));
b = idivide(int16([7 -7 5 -5]), -4, "fix");

%% bitcmp of the lowest bits
a = bitcmp([5 200], 4);
b = bitcmp(uint16(9), 6);

%% nextpow2 of large integers
a = nextpow2(uint64(2) ^ 60 + uint64([0 1]));

%% refused: nextpow2 of a complex number
a = nextpow2(3i);

%% a class name after the size of true
a = true(1, 2, "logical");

%% refused: true of another class
a = true(1, 2, "int8");

%% repmat reads one column of a matrix of counts
a = repmat(7, [2 5; 3 5]);

%% sizes with trailing ones in validateattributes
validateattributes(ones(2, 3), {}, {"size", [2 NaN NaN]});
a = 1;

%% cell and cell2mat of what they give
a = cell({1, "b"});
b = cell2mat([]);

%% find without a limit
a = find([0 3 4], Inf, "last");

%% tempdir ends with a separator
a = tempdir()(end) == filesep;

%% hues that are exact sixths
a = rgb2hsv([0.5 0 0.5; 0 0.5 0.5]) == [5/6 1 0.5; 1/2 1 0.5];

%% sparse stays sparse in colours and expint
a = hsv2rgb(sparse([0 1 0.5]));
b = expint(sparse([1 2]));

%% substr from the end
a = substr("conformance", -4);
b = substr("conformance", -8, 4);

%% the case of letters on several pages
a = upper(cat(3, "été", "où!!"));

%% shortened and lengthened names of options
a = startsWith("Octave", "oc", "ign", true);
b = regexp("ab cd", '\w+', "matches");
c = regexprep("ab", "(a)", "$1$1", "tokenize");

%% strmatch of blanks and of nothing
warning("off", "all");
a = strmatch(" ", {"a", " b"});
b = strmatch("", {"a", ""});

%% strsplit without a delimiter, and strtok of a column
a = strsplit("a  b", false);
[b, c] = strtok("ab cd"');

%% norms of rows with the default order
a = norm([3 4; 5 12], [], "rows");

%% refused: two directions of a norm
a = norm([3 4], "rows", "columns");

%% refused: opposite options of eig
a = eig([2 1; 1 2], "matrix", "vector");

%% the inverse of minus zero
warning("off", "all");
a = inv(-0);

%% splines in three dimensions
v = reshape(sin(1:120), 4, 5, 6);
a = interpn(v, [1.5 3.25], [2.5 4.5], [1.25 5.5], "spline");
b = interp3(v(1:3, 1:3, 1:4), "spline");

%% assert does not compare classes inside cells
assert({int8(3)}, {3});
a = 1;

%% textscan with NA as empty, and delimiters at either end
a = textscan("1,NA\n2,3", "%f%f", "delimiter", ",", "treatasempty", "NA");
b = textscan(",,x,,y", "%s", "delimiter", ",", "multipledelimsasone", 1);
c = textscan("1,2\n3,", "%f%f", "delimiter", ",");
d = textscan("1,2,3\n4,", "%f%f%f", "delimiter", ",");
e = textscan("1 2 3", "%f%f", "collectoutput", true);

%% strread with a number for each output
warning("off", "all");
[a, b] = strread("1 2 3 4");

%% onCleanup runs when its function returns
function work()
  guard = onCleanup(@() disp("cleaned"));
  disp("working");
end
work();
disp("after");

%% onCleanup runs before an error is caught
function work()
  guard = onCleanup(@() disp("cleaned"));
  error("stopped");
end
try
  work();
catch problem
  disp("caught");
end

%% onCleanup waits for its last copy
first = onCleanup(@() disp("cleaned"));
second = first;
clear first
disp("one left");
second = 0;
disp("none left");

%% qr of a sparse matrix gives only R
r = qr(sparse([2 0 1; 1 3 0; 0 1 4]));
a = full(r' * r);
b = istriu(r) && issparse(r);
clear r

%% residue with coefficients of very different sizes
[b, a] = residue([1e16 1e9 1], [-1e14 -1e7 -2], []);

%% the class of multiplicities
[a, b] = mpoles(single([2 2 5]));

%% polyfit with more free terms than points
warning("off", "all");
p = polyfit([1 2], [4 7], logical([1 1 0 1]));

%% num2str of integers beyond flintmax
a = num2str(int64(2) ^ 53 + int64([3 5]));

%% eigs with a permuted Cholesky factor
%! tolerance 1e-11: Octave iterates
B = diag(1:20) + diag(ones(1, 19), 1) / 4 + diag(ones(1, 19), -1) / 4;
order = [3:20, 1, 2];
options = struct("cholB", true, "permB", order);
a = sort(eigs(diag(20:-1:1), chol(B(order, order)), 2, "lm", options));

%% svds with options
%! tolerance 1e-9: Octave iterates
a = svds(sparse(diag(1:30)), 2, "L", struct("tol", 1e-12));

%% sines of complex degrees are exact on the axes
a = real(sind(360 + 45i)) == 0;
b = cosd(1e9 + 30i);

%% no primes, and the subsets of nothing
a = list_primes(0);
b = powerset([]);

%% cast keeps a number complex
a = cast(complex(3, 0), "like", single(1));

%% the state of a warning in capitals
warning("OFF", "some:thing");
a = warning("Query", "some:thing");

%% arguments that are refused
try, ismember(1, 2, "stable"); catch e1, end
try, detrend("abc"); catch e2, end
try, unwrap("abc"); catch e3, end
try, inpolygon(2i, 0, [0 1 1], [0 0 1]); catch e4, end
try, gray2ind([0.5 3]); catch e5, end
try, gray2ind(ones(1, 2, 3)); catch e6, end
try, dec2base(5, 3, -2); catch e7, end
try, mat2str(1, [2 3 4]); catch e8, end
try, mpoles([1 2], -1); catch e9, end
try, betainc("a", 1, 1); catch e10, end

%% fzero with an infinite value at an end of its bracket
[~, ~, info, output] = fzero(@(x) 1 ./ x, -2);
steps = output.iterations;
clear output

%% eigs ranks conjugates alike by their imaginary parts
%! tolerance 1e-9: Octave iterates
A = kron(diag(1:8), [1 1; -1 1]);
a = abs(imag(eigs(A, 2, "li")));

%% a MAT file with a line end after its last variable
x = 1:3;
save("-v6", "data.mat", "x");
file = fopen("data.mat", "a");
fputs(file, "\r\n");
fclose(file);
clear file
loaded = load("data.mat");
