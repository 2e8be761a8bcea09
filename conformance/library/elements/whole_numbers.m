% Bit operations, number theory and rational approximations.

%% bitand
r1 = bitand(12, 10);
r2 = bitand([1 2 3], 6);
r3 = bitand(uint8([12 255]), 10);
r4 = bitand(int8(-1), int8(5));
r5 = bitand(true, [true false]);
r6 = bitand(true, 3);
r7 = bitand(single(5), 3);
r8 = bitand(2^52 + 1, 3);
r9 = bitand(1.5, 3);
r10 = bitand(-1, 5);
r11 = bitand(intmax("uint64"), uint64(5));
r12 = bitand([], 1);

%% refused: bitand(int8(1), int16(1))
r1 = bitand(int8(1), int16(1));

%% refused: bitand([1 2], [1; 2])
r1 = bitand([1 2], [1; 2]);

%% refused: bitand("a", 1)
r1 = bitand("a", 1);

%% bitor
r1 = bitor(12, 10);
r2 = bitor([1 2 3], 6);
r3 = bitor(uint8([12 255]), 10);
r4 = bitor(int8(-1), int8(5));
r5 = bitor(true, [true false]);
r6 = bitor(true, 3);
r7 = bitor(single(5), 3);
r8 = bitor(2^52 + 1, 3);
r9 = bitor(1.5, 3);
r10 = bitor(-1, 5);
r11 = bitor(intmax("uint64"), uint64(5));
r12 = bitor([], 1);

%% refused: bitor(int8(1), int16(1))
r1 = bitor(int8(1), int16(1));

%% refused: bitor([1 2], [1; 2])
r1 = bitor([1 2], [1; 2]);

%% refused: bitor("a", 1)
r1 = bitor("a", 1);

%% bitxor
r1 = bitxor(12, 10);
r2 = bitxor([1 2 3], 6);
r3 = bitxor(uint8([12 255]), 10);
r4 = bitxor(int8(-1), int8(5));
r5 = bitxor(true, [true false]);
r6 = bitxor(true, 3);
r7 = bitxor(single(5), 3);
r8 = bitxor(2^52 + 1, 3);
r9 = bitxor(1.5, 3);
r10 = bitxor(-1, 5);
r11 = bitxor(intmax("uint64"), uint64(5));
r12 = bitxor([], 1);

%% refused: bitxor(int8(1), int16(1))
r1 = bitxor(int8(1), int16(1));

%% refused: bitxor([1 2], [1; 2])
r1 = bitxor([1 2], [1; 2]);

%% refused: bitxor("a", 1)
r1 = bitxor("a", 1);

%% bitshift
r1 = bitshift(10, -2:2);
r2 = bitshift(1, 10);
r3 = bitshift(9, -1);
r4 = bitshift(1, 50:54);
r5 = bitshift(1, 52);
r6 = bitshift(2^52, 0);
r7 = bitshift(2^53 - 1, -1);
r8 = bitshift(2^53 - 1, 1);
r9 = bitshift(single(1), 22:25);
r10 = bitshift(-5, [1 -1]);
r11 = bitshift(2.7, 1);
r12 = bitshift(uint8([255 1]), [1; 8]');
r13 = bitshift(int8([-1 127 -128]), 1);
r14 = bitshift(int8(-8), [-1 -9]);
r15 = bitshift(uint64(1), 63);
r16 = bitshift(uint8(255), 1, 4);
r17 = bitshift(int8(127), 1, 4);
r18 = bitshift(10, [-2 2], 3);

%% refused: bitshift(true, 1)
r1 = bitshift(true, 1);

%% refused: bitshift([1 2], [1; 2])
r1 = bitshift([1 2], [1; 2]);

%% bitcmp
r1 = bitcmp(uint8([0 5]));
r2 = bitcmp(int8(5));
r3 = bitcmp(5) - flintmax;
r4 = bitcmp(single(5));

%% refused: bitcmp(true)
r1 = bitcmp(true);

%% bitget
r1 = bitget(10, 1:4);
r2 = bitget(uint8([1 2 3]), 2);
r3 = bitget(int8(-1), 7:8);
r4 = bitget(2^52, 53);
r5 = bitget(single(5), 3);

%% refused: bitget(1, 54)
r1 = bitget(1, 54);

%% refused: bitget(uint8(1), 0)
r1 = bitget(uint8(1), 0);

%% bitset
r1 = bitset(0, 1:3);
r2 = bitset(uint8([7 7]), 2, [0 1]);
r3 = bitset(uint64(0), 64);

%% refused: bitset(-1, 1)
r1 = bitset(-1, 1);

%% refused: bitset(int8(1), 8)
r1 = bitset(int8(1), 8);

%% primes
r1 = primes(30);
r2 = primes(2);
r3 = primes(1);
r4 = primes(49.5);
r5 = primes(uint8(10));
r6 = primes(single(10));
r7 = numel(primes(1e6));
r8 = primes(-Inf);

%% refused: primes([1 2])
r1 = primes([1 2]);

%% refused: primes(Inf)
r1 = primes(Inf);

%% refused: primes(1i)
r1 = primes(1i);

%% isprime
r1 = isprime(7);
r2 = isprime(1);
r3 = isprime(0:30);
r4 = isprime([-3 -4]);
r5 = isprime([1373653 3215031751 2147483647]);
r6 = isprime(intmax("uint64") - 58);
r7 = isprime([3i, 1+1i, 2, 5]);
r8 = isprime(Inf);

%% refused: isprime(1.5)
r1 = isprime(1.5);

%% refused: isprime({1})
%! any message
r1 = isprime({1});

%% factor
r1 = factor(360);
r2 = factor(1);
r3 = factor(0);
r4 = factor(97);
[r5, r6] = factor(360);
r7 = factor(uint8(12));
r8 = factor(600851475143);
r9 = factor(10201);
r10 = factor(intmax("uint64"));

%% refused: factor(-1)
r1 = factor(-1);

%% refused: factor(1.5)
r1 = factor(1.5);

%% refused: factor(2^53 + 2)
r1 = factor(2^53 + 2);

%% factorial
r1 = factorial(5);
r2 = factorial([0 1; 10 20]);
r3 = factorial(170);
r4 = factorial([171 Inf]);
r5 = factorial(single(5));
r6 = factorial(int8(6));

%% refused: factorial(-1)
r1 = factorial(-1);

%% refused: factorial(1.5)
r1 = factorial(1.5);

%% nchoosek
r1 = nchoosek(5, 2);
r2 = nchoosek(40, 20);
r3 = nchoosek(5, 0);
r4 = nchoosek(100, 50);
r5 = nchoosek(uint8(10), 3);
r6 = nchoosek(int8(20), 10);
r7 = nchoosek(1:4, 2);
r8 = nchoosek([5; 3; 1], 3);
r9 = nchoosek("abc", 2);
r10 = nchoosek({1, 2}, 1);
r11 = nchoosek(1:3, 4);
r12 = nchoosek(1:3, 0);

%% refused: nchoosek(3, 4)
r1 = nchoosek(3, 4);

%% refused: nchoosek(3, 1.5)
r1 = nchoosek(3, 1.5);

%% refused: nchoosek(ones(2), 1)
r1 = nchoosek(ones(2), 1);

%% perms
r1 = perms(1:4);
r2 = perms([3 1 2]);
r3 = perms([1 2 2]);
r4 = perms([2 1 2], "unique");
r5 = perms([1 1 2 2], "unique");
r6 = perms("abc");
r7 = perms({1, "a"});
r8 = perms(int8([1; 2]));
r9 = perms([]);
r10 = perms(5);

%% refused: perms(1, "all")
r1 = perms(1, "all");

%% gcd
r1 = gcd(12, 18);
r2 = gcd([12 0 -4], [18 0 6]);
r3 = gcd(12, 18, [8; 9]);
[r4, r5, r6] = gcd([12 0 -4 5 240], [18 0 6 0 -46]);
[r7, r8, r9, r10] = gcd(12, 18, 27);
r11 = gcd(11+3i, 1+8i);
[r12, r13, r14] = gcd(11+3i, 1+8i);
[r15, r16, r17] = gcd([18-1i, 7+9i, 3], [-29+3i, 12-4i, 6+9i]);
r18 = gcd([5+1i 1+3i 3-1i], 2);
[r19, r20, r21] = gcd(uint8(12), uint8(18));
r22 = gcd(int16(12), 8);
r23 = gcd(single(12), 8);
r24 = gcd(1e20, 35);

%% refused: gcd(1.5, 2)
r1 = gcd(1.5, 2);

%% refused: gcd(1)
%! any message
r1 = gcd(1);

%% lcm
r1 = lcm(4, 6);
r2 = lcm([0 -4 5], 6);
r3 = lcm(0, 0);
r4 = lcm(2, 3, [4 5]);
r5 = lcm(int8(100), int8(3));

%% refused: lcm([1 2], [1; 2])
r1 = lcm([1 2], [1; 2]);

%% refused: lcm(1.1, 2)
r1 = lcm(1.1, 2);

%% rat
r1 = rat(pi);
r2 = rat([0.5 -1.75; 3 Inf]);
r3 = rat(-0.3);
r4 = rat(0);
r5 = rat(pi, 1e-10);
r6 = rat(0.5+pi*i);
r7 = rat([]);
[r8, r9] = rat([pi -0.75 0 Inf -Inf]);
[r10, r11] = rat(exp(1), 1e-3);
[r12, r13] = rat(0.5+pi*i);
[r14, r15] = rat(single(0.3));

%% refused: rat(int8(3))
r1 = rat(int8(3));

%% rats
r1 = rats(pi);
r2 = rats(-pi);
r3 = rats(0.75);
r4 = rats(0);
r5 = rats(Inf);
r6 = rats(NaN);
r7 = rats(pi, 30);
r8 = rats(2.0005, 9);
r9 = rats(2.0005, 10);
r10 = rats(-0.0191, 7);
r11 = rats(hilb(3), 5);
r12 = rats(1.5+2i);
r13 = rats(2^53);
r14 = rats(1e-10);
r15 = rats([]);

%% refused: rats("a")
r1 = rats("a");

%% list_primes
r1 = list_primes();
r2 = list_primes(1);
r3 = list_primes(1000)(end);

%% rat of whole and complex numbers
r1 = rat(123);
r2 = rat(eye(2));
r3 = rat([1+i; pi*i]);
[r4, r5] = rat(complex(Inf, 1));

%% longer choices
r1 = nchoosek(1:7, 4);
r2 = nchoosek(uint64(67), 33);
r3 = perms([3 1 2 1], "unique");

%% bitcmp of the lowest bits
a = bitcmp([5 200], 4);
b = bitcmp(uint16(9), 6);

%% no primes, and the subsets of nothing
a = list_primes(0);
b = powerset([]);

%% gcd of two integer classes has the wider
a = gcd(int8(4), int16(600));
b = gcd(4, uint32(6), uint8(2));
[c, d, e] = gcd(int8(4), int16(600));

%% refused: gcd of a signed and an unsigned class
a = gcd(uint8(4), int16(6));

%% refused: lcm of two integer classes
r1 = lcm(int8(4), int16(6));
