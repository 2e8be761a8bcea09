"""Seeded random loops, many of whose guards fail midway, must do the same in both tiers."""

import os
import random

COUNT = int(os.environ.get("PYOCTLIKE_LOOPS", "40"))
SEED = int(os.environ.get("PYOCTLIKE_SEED", "1"))

START = """
a = 0.3; b = -1.7; n = 3; flag = false; z = 0; p = uint8(200); letter = 'q';
r = randn(1, 4); q = rand(1, 4); c = randn(4, 1); d = rand(4, 1); shared = r;
A = randn(4); B = rand(4)'; D = 0.5 * eye(4); grown = []; stack = zeros(0, 4); span = 1:4;
text = 'a quick fox'; pixels = uint8(40 * A + 100); mask = r > 0;
s.total = 0; s.row = q; s.inner.k = 2; twin = s; list = {1, 2, 'three', [4 5], q};
people = struct('age', {1, 2, 3, 4});
waves = [1i, 2, 0; 0, 0, 0]; cube = rand(4, 4, 2); f = @(x) a * x ^ 2 - b; g = @sin;
links = sparse(A .* (B > 0.5)); deep = permute(rand(4, 4, 4), [2 1 3]); pages = {A', B};
wave = r + 1i * q; field = (A + 1i * B).';
"""
FUNCTIONS = """
function [y, w] = helper(x, v)
  w = x; if nargin > 1, v(1) = x; w = sum(v); end
  if x < -2, error('too:low', 'too low: %g', x); end
  if x > 1, y = 1; return; end
  y = x / 3;
end
function s = moved(s, by)
  s.total = s.total + by(1); s.row(1) = 7; s.row(2) = by(end);
  if s.total > 3, s.inner = halved(s.inner); end
end
function inner = halved(inner)
  inner.k = ceil(inner.k / 2);
end
function [found, at] = search(v, x, at)
  if at > numel(v), found = false; elseif v(at) > x, found = true;
  else, [found, at] = search(v, x, at + 1); end
end
function check(x, varargin)
  assert(x > -3);
  if nargin > 1, assert(!any(varargin{end} > 9), 'too big: %d', numel(varargin)); end
end
function y = total(x, dim)
  if nargin < 2, dim = find(size(x) != 1, 1); if isempty(dim), dim = 1; end, end
  y = sum(x, dim);
end
function y = steps(k)
  if k < 1, y = 0.5; else, y = k + steps(k - 1) / 2; end
end
"""
# Each capital word stands for one of its own choices. The later ones recurse.
LEAVES = {
    "NUM": ["a", "b", "k", "n", "0", "2", "0.1", "-3", "pi", "rand", "randn()", "s.total", "flag"],
    "ROW": ["r", "q", "s.row", "span", "shared", "rand(1, 4)", "[1 0 -2 0.5]"],
    "COL": ["c", "d", "ones(4, 1)"],
    "MAT": ["A", "B"],
    "INT": ["1", "2", "4", "n", "mod(k, 4) + 1", "s.inner.k", "mod(k, 3) + 1", "ceil(k / 2.5)"],
    "TEST": ["flag", "k > 5", "mod(k, 2)", "a < b", "text(k) == ' '", "mask(INT)"],
    "WAVE": ["wave", "field(INT, :)", "[1i 0 -2 0.5]"],
    "PART": ["r(1:INT - 1)", "c(INT:end)", "A(1:INT - 1, 2:INT)", "a(TEST)", "(1:INT)"],
}
FORMS = {
    "NUM": """(NUM + NUM); (NUM - NUM); NUM * NUM; NUM / NUM; NUM ^ 2; abs(NUM) ^ NUM; -(NUM)
        sqrt(NUM); exp(NUM); log(NUM); cos(NUM); floor(NUM); round(NUM); fix(NUM); sign(NUM)
        mod(NUM, NUM); rem(NUM, 0.7); max(NUM, NUM); min(ROW); sum(ROW); sumsq(COL); mean(ROW)
        norm(COL); dot(ROW, COL); prod(ROW); r(INT); c(end); A(INT, INT); B(INT); numel(grown)
        (ROW * COL); (c' * c); (COL' * COL); f(NUM); g(NUM); helper(NUM); steps(INT); (TEST)
        list{INT}; people(INT).age; abs(z); real(z); double(p); nnz(ROW > 0); size(stack, 1)
        cube(INT, INT, 2); randi(INT); polyval(ROW, NUM); angle(z); hypot(NUM, NUM)
        feval(f, NUM); gcd(NUM, 12); sum(A(MAT > NUM))
        sum(people(INT).age); numel(list{INT}); abs(waves(INT)); numel(waves)
        det(MAT); trace(MAT); det(PART); trace(PART); nnz(links(INT, :)); full(links(INT, INT))
        sum(deep(INT, INT, :)); max(deep(INT, 2, 1:INT)); total(ROW); A(INT, INT, 1); ndims(PART)
        (links(INT, :) * COL); abs(WAVE * COL); real(WAVE * WAVE'); imag(sum(WAVE)); nnz(PART)""",
    "ROW": """(ROW + ROW); ROW .* ROW; (ROW - NUM); ROW / NUM; NUM * ROW; ROW .^ 2; ROW .^ NUM
        exp(ROW); tanh(ROW); sqrt(ROW); abs(ROW); A(INT, :); B(INT, :); COL'; (ROW * MAT)
        sum(MAT); max(ROW, NUM); r(end:-1:1); r([2 1 4 3]); [NUM, r(2:end)]; mod(ROW, 2)
        (ROW > NUM); (ROW / MAT); (ROW * MAT'); (k:k + 3); (0:0.1:0.3); cumsum(ROW); sort(ROW)
        fliplr(ROW); circshift(ROW, INT); [diff(ROW), 1]; max(MAT); list{5}; polyval(ROW, ROW)
        abs(WAVE); real(WAVE); imag(WAVE); dot(MAT, MAT); total(MAT); full(links(INT, :))
        NaN(1, 4); -Inf(1, 4)""",
    "COL": """(COL - COL); COL ./ COL; (MAT * COL); (MAT' * COL); A(:, INT); ROW'; sum(MAT, 2)
        (MAT \\ COL); log(COL); (D * COL); q(:); -(COL); diag(MAT); min(MAT, [], 2)
        cumprod(COL); squeeze(deep(INT, INT, :)); dot(MAT, MAT, 2); full(links(:, INT))
        (links' * COL); total(MAT, 2)""",
    "MAT": """(MAT + MAT); (MAT * MAT); (MAT * MAT'); (A' * A); (B * B'); MAT'; (COL * ROW)
        (MAT - ROW); (MAT + D); (eye(4) - MAT); MAT .* MAT; NUM * MAT; (MAT / MAT); (MAT * D)
        (COL + ROW); ((A' * A + D) \\ MAT); A([2 1 4 3], :); inv(MAT); repmat(ROW, 4, 1)
        reshape(MAT, [], 4); cube(:, :, INT); diag(ROW); chol(A' * A + D); tril(MAT); triu(MAT)
        squeeze(deep(INT, :, :)); reshape(deep(:, INT, :), 4, 4); pages{INT}; abs(field)""",
    "WAVE": """(WAVE + WAVE); (ROW - WAVE); WAVE .* WAVE; WAVE ./ WAVE; ROW ./ WAVE; WAVE / NUM
        z * ROW; 1i * ROW; z * WAVE; -(WAVE); conj(WAVE); exp(WAVE); sum(field); field(:, INT)'
        [z, wave(2:end)]; wave([2 1 4 3]); (WAVE + NUM); (WAVE - 1i * imag(wave))""",
    "PART": """find(PART); find(PART > NUM, INT); nonzeros(PART); total(PART); (PART)'; chol(PART)
        find(links(INT, :)); nonzeros(links(:, INT)); squeeze(deep(1:INT, INT, 1:INT)); tril(PART)
        dot(PART, PART); Inf(INT - 1, INT); wave(2:INT); 1i * PART; total(PART, INT)""",
    "TEST": """NUM > NUM; NUM == NUM; (TEST && TEST); (TEST || TEST); (TEST & TEST); !(TEST)
        (TEST | TEST); any(ROW > NUM); all(COL); isnan(NUM); isempty(grown); p > 100
        strcmp(text(k:k + 1), 'qu'); isequal(ROW, ROW); ismember(NUM, ROW); isreal(z)
        true; 1 > 2; isvector(PART); isrow(PART)""",
}
STATEMENTS = """a = NUM; b = NUM; a += NUM; b *= NUM; flag = TEST; r = ROW; q = ROW; c = COL
    A = MAT; B = MAT; fresh = NUM; fresh = ROW; r(INT) = NUM; q(INT) -= NUM; A(INT, INT) = NUM
    B(INT, :) = ROW; A(:, INT) = COL; r(2:end) = r(1:end - 1); c(c > NUM) = NUM; r([1 2]) = r([2 1])
    grown(end + 1) = NUM; grown = [grown, NUM]; grown(k) = NUM; stack = [stack@ ROW]
    stack(end + 1, :) = ROW; s.total = s.total + NUM; s.row(INT) = NUM; s.row = ROW
    list{INT} = NUM; people(INT).age = NUM; z = z ^ 2 / 3 + NUM * 1i; z = exp(z * 0.1) / (NUM - 2i)
    p = p - NUM * 30; pixels(INT, INT) = NUM * 99; p = pixels(INT) / 3 + p; mask(INT) = TEST
    letter = text(k); text(INT) = letter; [a, n] = max(ROW); [a, b] = helper(NUM, ROW)
    fresh = r(find(ROW > NUM)); fresh = q(ROW > 0); [a, r(INT)] = min(COL)
    cube(INT, INT, 1) = NUM; cube(INT, :, 2) = ROW; text(INT) = []; r(end) = []
    s = moved(s, NUM); s = moved(s, s.row); [flag, a] = search(ROW, NUM, 1); text(INT) = NUM * 50
    list{5}(INT) = NUM; list{4}(INT) += NUM; people(1).age(INT) = NUM; [r, q] = max(MAT)
    p = max(p, NUM * 99); p = bitshift(p, INT - 2); z = sqrt(z ^ 3 + NUM); z = complex(NUM, NUM)
    waves(INT) = z; waves(2, INT) = NUM * 1i; waves(INT) = NUM; z = z + waves(INT); waves(1) *= z
    z = -2i * NUM / NUM; z = (NUM * 1i) / z; z = NUM / (NUM * 1i)
    list{5} = ROW; list{INT} = text(1:k); people(INT).age = COL; [q, r] = sort(ROW, 'descend')
    [a, b] = deal(b, NUM); [r(1), q] = deal(NUM, r); grown = [grown, find(ROW > NUM)]
    fresh = NUM@ fresh = [fresh, ROW]@ fresh(1) = []; fresh = NUM@ fresh(INT) = a@ b = sum(fresh)
    fresh = PART; fresh = PART; fresh = WAVE; wave = WAVE; wave .*= WAVE; field(INT, :) = WAVE
    field(:, INT) = COL; wave(1:INT) = NUM; wave(2:end) = wave(1:end - 1); field = field' * z
    deep(INT, INT, :) = ROW; deep(INT, 1, 2:INT) = NUM; a(TEST) = NUM; b(b < NUM) *= NUM
    r = 1:4@ r(INT) = NUM; span(INT) = NUM; A = eye(4)@ A(INT, INT) = NUM; pages{2}(INT) = NUM
    assert(TEST); check(NUM); check(NUM, 1, ROW); [fresh, where, found] = find(PART)
    [fresh, b] = chol(MAT); [fresh, where, found] = find(links(INT, :))"""
# What makes a guard fail, or has no native code.
TROUBLE = """a = r(9); r(7) = 1; A(6, 6) = 2; a = sqrt(-k); b = single(b); c = c'; r = 5; a = [1 2]
    printf('%d %.17g\\n', k, a(1)); error('my:id', 'at %d', k); a = undefined_name; a = r(0.5)
    r = r + [1 2]; s.more = 1; list{2} = 'x'; f = @(x) x; flag = NaN; a = NaN; b = Inf; r(2) = []
    break; continue; rand('state', 5); p = int8(3); a = helper(-5); shared = r; twin = s"""


def choices(text):
    return [
        each.strip().replace("@ ", "; ") for line in text.splitlines() for each in line.split(";")
    ]


def expanded(rng, text, depth):
    for word in LEAVES:
        while word in text:
            is_leaf = depth <= 0 or word not in FORMS or rng.random() < 0.3
            chosen = rng.choice(LEAVES[word] if is_leaf else choices(FORMS[word]))
            text = text.replace(word, expanded(rng, chosen, depth - 1), 1)
    return text


def statement(rng, depth):
    kind = rng.random()
    if kind < 0.15:
        return f"if k == {rng.randint(2, 9)}, {rng.choice(choices(TROUBLE))}; end"
    if kind < 0.7 or not depth:
        return expanded(rng, rng.choice(choices(STATEMENTS)), rng.choice([1, 1, 2])) + ";"
    form = rng.choice(
        [
            "if TEST, {}\nelse, {}\nend",
            "for j = 1:INT - 1, {} {} end",
            "for j = ROW, {} if TEST, break; end, {} end",
            "m# = 0; while m# < INT, m#++; {} if TEST, continue; end, {} end",
            "try, {} catch, {} end",
            "switch text(3:INT + 2), case 'q', {}\ncase {'qui', 'qu'}, {}\nend",
            "switch INT, case 1, {}\ncase {2, 4}, {}\nend",
        ]
    )
    # An inner loop that reset the outer one's counter would never end.
    first, second, last = expanded(rng, form.replace("#", str(depth)), 1).split("{}")
    return first + statement(rng, depth - 1) + second + statement(rng, depth - 1) + last


def program(rng):
    head, tail = rng.choice(
        [
            ("for k = 1:10", "end"),
            ("for k = [3 1 4 2 5 6 9]", "end"),
            ("k = 0; while k < 10, k = k + 1;", "end"),
            ("k = 0; do k++;", "until k >= 10"),
        ]
    )
    loop = "\n".join([head, *(statement(rng, 2) for _ in range(rng.randint(1, 3))), tail])
    if rng.random() < 0.5:
        return f"1;{FUNCTIONS}{START}{loop}"
    kept = "a, b, k, n, flag, z, p, letter, r, q, c, A, B, grown, stack, text, pixels, mask"
    kept += ", wave, field, deep, pages, span"
    guarded = f"try\n{loop}\ncatch failure\ndisp(failure.message)\nend"
    body = f"{START}{guarded}\nall_of = {{{kept}, s, twin, shared, list, people, cube, waves}};"
    return f"1;{FUNCTIONS}function all_of = main()\n{body}\nend\nresult = main();"


def test_generated_loops_do_the_same_in_both_tiers(in_both_tiers):
    work = [in_both_tiers(program(random.Random(f"{SEED} {at}"))) for at in range(COUNT)]
    assert sum(map(bool, work)) > COUNT / 2
