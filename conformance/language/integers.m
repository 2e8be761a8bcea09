%% 64-bit sums, products and quotients keep every bit
big = int64(2^53) + 1;
a = [big + 1, big - 2, 2 - big, big * 3, -big, big * 2^11, big / int64(3), big * single(1), big + 0.4];
b = [intmax('uint64') - 1, intmax('uint64') / uint64(10), uint64(2^63) + 1 - 2^63, uint64(3) - 5];
c = (big + int64(1:40)) .* int64(-20:19);
d = int64(3) .^ [39 40 0];
printf('%d\n', big);

%% 64-bit integers compare exactly with doubles
big = int64(2^53) + 1;
a = [big == 2^53, big > 2^53, 2^53 < big, intmax('int64') - 1 > 2^62];
b = [isequal(big, 2^53), isequal(big - 1, 2^53), big != NaN, big < Inf, int64(-1) < intmax('uint64')];

%% functions of 64-bit integers keep every bit
big = int64(2^53) + 1;
a = [mod(big, 10), rem(-big, 10), nextpow2(big), lcm(big, int64(2)), idivide(big, int64(2), 'ceil')];
b = [mean([big, big + 2], 'native'), median([big, big + 2]), sum([big, 2], 'native')];
c = [cumsum([big, intmax('int64'), -1], 'native'), diff([1, big])];
[g, x, y] = gcd(big, int64(6));

%% a 64-bit integer with a double is rounded once
%! differs: some builds of Octave round an operand first
a = int64(5) - 0.5;
b = int64(9007199254740993) / 0.3;
c = intmax('int64') < 2^63;
%! expect
a = int64(5);
b = int64(30023997515803311);
c = true;

%% a negative power between integers is cut off
a = int32([-2 -1 0 1 2]) .^ int32(-1);
b = [int64(2) ^ int64(-1), int64(2) ^ -1];

%% ranges of integers are exact
big = int64(2^53) + 1;
a = big:big + 2;
b = big:2:big + 6;
c = intmax('uint64') - 2:intmax('uint64');
d = [uint8(5):-1:1, uint8(5):-300:1, uint8(1):0:3, uint8(1):Inf:3];

%% ranges of integers refuse what their class cannot hold
try, int8(1):0.5:3, catch a, end
try, int8(1):300, catch b, end
try, -200:int8(1), catch c, end
try, int8(1):2.5, catch d, end
try, int32(1):single(3), catch e, end

%% an extra precise sum makes up for what each addition loses
a = [sum([1e16 1 -1e16], 'extra'), sum([1e40 1 -1e40], 'extra'), sum(3, 'extra')];
b = sum([1e16 1 -1e16; 1 2 3], 2, 'extra');
