"""Small functions that are written out in full where Python has nothing that does the same."""

HELPERS = {
    "axes_3d": '''
def axes_3d():
    """The current axes, made three-dimensional if they are not."""
    axes = plt.gca()
    if axes.name == "3d":
        return axes
    axes.remove()
    return plt.subplot(axes.get_subplotspec(), projection="3d")
''',
    "copied": '''
def copied(value):
    """A deep copy in which, unlike that of deepcopy, no two parts are one object."""
    if isinstance(value, SimpleNamespace):
        return SimpleNamespace(**{k: copied(v) for k, v in vars(value).items()})
    if isinstance(value, list):
        return [copied(each) for each in value]
    return value.copy() if isinstance(value, np.ndarray) else value
''',
    "only": """
def only(elements):
    (element,) = elements
    return element
""",
    "round_half_away": '''
def round_half_away(x):
    """Rounds halves away from zero, where np.round goes to the even number."""
    return np.trunc(x) + np.trunc(2 * (x - np.trunc(x)))
''',
    "remainder_near": '''
def remainder_near(x, y, exact=np.mod):
    """What is left of x, which is 0 if y goes into it but for rounding, as 0.1 into 0.3."""
    times = np.round(x / y)
    is_multiple = (y % 1 != 0) & (abs(x / y - times) < np.finfo(float).eps * abs(times))
    return np.where(is_multiple, 0.0, exact(x, y))[()]
''',
    "inclusive_range": '''
def inclusive_range(start, stop, step=1.0):
    """From start to stop, which is included if the steps reach it but for rounding."""
    count = math.floor((stop - start) / step * (1 + 3e-16) + 3e-16) + 1
    values = start + step * np.arange(count, dtype=float)
    return np.minimum(values, stop) if step > 0 else np.maximum(values, stop)
''',
    "split_token": r'''
def split_token(text, delimiters=" \t\n\v\f\r\0"):
    """The first word of the text, and all that follows it."""
    text = text.lstrip(delimiters)
    end = next((k for k, c in enumerate(text) if c in delimiters), len(text))
    return text[:end], text[end:]
''',
    "read_word": r'''
def read_word(file):
    """The next run of characters that are not white space."""
    word = ""
    while (c := file.read(1)) and not (word and c.isspace()):
        word += c.strip()
    return word
''',
    "number_text": '''
def number_text(x):
    """A whole number in full, and any other with four decimals or five digits."""
    if not np.isfinite(x) or x == int(x):
        return f"{x:.16g}".replace("inf", "Inf").replace("nan", "NaN")
    return f"{x:.{min(max(math.floor(math.log10(abs(x))) + 5, 5), 16)}g}"
''',
    "matrix_text": '''
def matrix_text(values, digits=15):
    """The numbers in brackets, with semicolons between the rows."""
    rows = [" ".join(f"{x:.{digits}g}" for x in row) for row in np.atleast_2d(values)]
    text = ";".join(rows).replace("inf", "Inf").replace("nan", "NaN")
    return text if np.size(values) == 1 else f"[{text}]"
''',
    "text_number": r'''
def text_number(text):
    """The real number that a text spells, or NaN."""
    pattern = r"((?:[-+]\s*){0,2})((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf)"
    found = re.fullmatch(pattern, text.replace(",", "").strip().lower())
    return (-1) ** found[1].count("-") * float(found[2]) if found else math.nan
''',
    "positions_in": '''
def positions_in(values, among):
    """Where each value last stands among the others, counted from 1, or else 0."""
    places = {each: k for k, each in enumerate(np.ravel(among, order="F"), 1)}
    found = [places.get(each, 0) for each in np.ravel(values)]
    return np.array(found, dtype=int).reshape(np.shape(values))[()]
''',
    "at_end": '''
def at_end(file):
    """Whether nothing is left to read."""
    place = file.tell()
    is_over = not file.read(1)
    file.seek(place)
    return is_over
''',
    "is_prime": """
def is_prime(n):
    return n > 1 and all(n % k for k in range(2, math.isqrt(int(n)) + 1))
""",
    "primes_to": '''
def primes_to(limit):
    """The primes up to the limit, by the sieve of Eratosthenes."""
    sieve = np.arange(int(limit) + 1) > 1
    for k in range(2, math.isqrt(len(sieve)) + 1):
        sieve[k * k :: k] = False
    return np.flatnonzero(sieve).astype(float)
''',
    "prime_factors": '''
def prime_factors(n):
    """In rising order. 0 and 1 are their own factors."""
    factors, k = [], 2
    while k * k <= n:
        if n % k:
            k += 1
        else:
            factors.append(k)
            n //= k
    return np.array([*factors, n], dtype=float)
''',
    "magic_square": '''
def magic_square(n):
    """The numbers from 1 to n * n, with one sum in all rows, columns and diagonals."""
    row, column = np.ogrid[1 : n + 1, 1 : n + 1]
    if n % 2:
        blocks = (row + column - (n + 3) // 2) % n
        return n * blocks + (row + 2 * column - 2) % n + 1.0
    if n % 4 == 0:
        plain = (row - 1.0) * n + column
        return np.where(row % 4 // 2 == column % 4 // 2, n * n + 1 - plain, plain)
    if n == 2:
        return np.array([[4.0, 3.0], [1.0, 2.0]])
    half, k = n // 2, (n - 2) // 4
    odd, area = magic_square(half), half * half
    top = np.hstack([odd, odd + 2 * area])
    bottom = np.hstack([odd + 3 * area, odd + area])
    swapped = np.zeros((half, n), dtype=bool)
    swapped[:, :k] = swapped[:, n - k + 1 :] = True
    swapped[k, [0, k]] = False, True
    return np.vstack([np.where(swapped, bottom, top), np.where(swapped, top, bottom)])
''',
    "cholesky_or_failure": '''
def cholesky_or_failure(A):
    """The upper factor, as far as there is one, and the row at which it fails, or 0."""
    factor, failure = scipy.linalg.lapack.dpotrf(A)
    return (factor[: failure - 1, : failure - 1] if failure else factor), failure
''',
    "eigenvectors": '''
def eigenvectors(A):
    """The eigenvectors as columns, and a diagonal matrix of the eigenvalues."""
    if scipy.linalg.ishermitian(A):
        values, vectors = scipy.linalg.eigh(A, lower=False, driver="ev")
    else:
        values, vectors = np.linalg.eig(A)
    return vectors, np.diag(values)
''',
    "row_text": '''
def row_text(values):
    """The numbers in columns of one width."""
    largest = max(abs(values[np.isfinite(values)]), default=0)
    digits = math.floor(math.log10(largest)) + 1 if largest else 1
    if np.array_equal(values, np.trunc(values), equal_nan=True):
        width = max(digits, 0 if all(np.isfinite(values)) else 3) + 2
        text = "".join(f"{x:{width}.0f}" for x in values)
    else:
        digits = min(max(digits + 4, 5), 16)
        width = digits + 7
        text = "".join(f"{x:{width}.{digits}g}" for x in values)
    return text.strip().replace("inf", "Inf").replace("nan", "NaN")
''',
    "read_line": r'''
def read_line(file):
    """The next line without its ending, or -1 after the last."""
    line = file.readline()
    return line.removesuffix("\n") if line else -1
''',
    "read_wav": '''
def read_wav(path):
    """The samples, from -1 to 1 and with a column for each channel, and their rate."""
    rate, samples = scipy.io.wavfile.read(path)
    if samples.dtype.kind != "f":
        half = 2.0 ** (8 * samples.itemsize - 1)
        samples = samples / half - (samples.dtype.kind == "u")
    return samples.reshape(len(samples), -1).astype(float), float(rate)
''',
    "row_echelon": '''
def row_echelon(A):
    """The reduced row echelon form, by elimination with partial pivoting."""
    A, row = A.astype(np.result_type(A, float)), 0
    tolerance = np.finfo(float).eps * max(A.shape) * np.linalg.norm(A, np.inf)
    for k in range(A.shape[1]):
        if row == len(A):
            break
        pivot = row + np.argmax(abs(A[row:, k]))
        if abs(A[pivot, k]) <= tolerance:
            A[row:, k] = 0
            continue
        A[[row, pivot]] = A[[pivot, row]]
        A[row] /= A[row, k]
        others = np.arange(len(A)) != row
        A[others] -= np.outer(A[others, k], A[row])
        row += 1
    return A
''',
    "correlation": '''
def correlation(x, y):
    """The cross-correlation at each lag, and the lags. The shorter is padded with zeros."""
    n = max(len(x), len(y))
    x, y = (np.pad(each, (0, n - len(each))) for each in (x, y))
    return scipy.signal.correlate(x, y), np.arange(1.0 - n, n)
''',
    "descending_order": '''
def descending_order(x, axis=0):
    """The places from the largest down. NaNs come first, and ties keep their order."""
    return np.lexsort([-x, ~np.isnan(x)], axis)
''',
    "linspace": '''
def linspace(start, stop, count):
    """As np.linspace, but a single point lies at the stop."""
    return np.linspace(start if count > 1 else stop, stop, count)
''',
    "without": '''
def without(a, b):
    """The distinct numbers of a that b lacks, in order. No NaN equals another."""
    values = np.unique(a, equal_nan=False)
    return values[~np.isin(values, b)]
''',
    "places_without": '''
def places_without(a, b):
    """Where the distinct numbers of a that b lacks first stand."""
    values, places = np.unique(a, return_index=True, equal_nan=False)
    return places[~np.isin(values, b)]
''',
    "in_only_one": '''
def in_only_one(a, b):
    """The distinct numbers that one of the two has and the other lacks, in order."""
    return np.sort(np.append(without(a, b), without(b, a)))
''',
    "with_floats": '''
def with_floats(value):
    """A deep copy whose arrays can take fractions."""
    if isinstance(value, SimpleNamespace):
        return SimpleNamespace(**{k: with_floats(v) for k, v in vars(value).items()})
    if isinstance(value, list):
        return [with_floats(each) for each in value]
    if isinstance(value, np.ndarray):
        return value.astype(float) if value.dtype.kind == "i" else value.copy()
    return value
''',
    "fir_filter": '''
def fir_filter(order, edges, pass_zero=True, window=None):
    """A windowed filter, from gains on an even grid. Its first pass band has a gain of 1."""
    edges = np.atleast_1d(edges)
    gains = np.repeat((np.arange(len(edges) + 1) + pass_zero) % 2, 2)
    order = int(order + order % 2 * gains[-1])
    points = 512 if order < 1023 else 1 << order.bit_length()
    corners = [0, *np.column_stack([edges - 1 / points, edges]).flat, 1]
    assert min(np.diff(corners)) >= 0, "a band is too narrow"
    grid = np.linspace(0, 1, points + 1)
    response = np.interp(grid, corners, gains) * np.exp(-0.5j * np.pi * order * grid)
    taps = np.fft.irfft(response)[: order + 1]
    taps *= np.hamming(order + 1) if window is None else window
    centre = 0 if pass_zero else 1 if len(edges) == 1 else np.mean(edges[:2])
    return taps / abs(np.polyval(taps, np.exp(-1j * np.pi * centre)))
''',
    "circular_convolution": '''
def circular_convolution(a, b, n):
    """The convolution, wrapped round at length n."""
    whole = np.convolve(a, b)
    return np.pad(whole, (0, -len(whole) % n)).reshape(-1, n).sum(axis=0)
''',
    "resampled": '''
def resampled(x, up, down):
    """At up / down times the rate, through a Kaiser filter of 60 dB."""
    band = math.gcd(up, down) / max(up, down)
    half = math.ceil((60 - 8) / (28.714 * band / 20))
    taps = band * np.sinc(band * np.arange(-half, half + 1))
    taps *= np.kaiser(len(taps), scipy.signal.kaiser_beta(60))
    return scipy.signal.resample_poly(x * 1.0, up, down, window=taps)
''',
    "gaussian_kernel": '''
def gaussian_kernel(size, sigma):
    """A square of weights that add up to 1."""
    bell = scipy.signal.windows.gaussian(size, sigma)
    return np.outer(bell, bell) / np.sum(bell) ** 2
''',
    "stretched": '''
def stretched(A):
    """Scaled to reach from 0 to 1. If all are equal, they are only clipped."""
    low, high = np.nanmin(A), np.nanmax(A)
    return np.clip(A * 1.0 if low == high else (A - low) / (high - low), 0, 1)
''',
    "standardized": '''
def standardized(x):
    """Each column less its mean, in standard deviations. A constant one becomes 0."""
    x = np.asarray(x)
    axis = int(x.ndim == 2 and len(x) == 1)
    spread = np.std(x, axis, ddof=int(x.shape[axis] > 1))
    return (x - np.mean(x, axis)) / np.where(spread == 0, 1, spread)
''',
    "bin_counts": '''
def bin_counts(x, edges):
    """How many lie from each edge up to the next, and at last how many equal the last."""
    last = np.count_nonzero(x == edges[-1])
    return np.append(np.histogram(x[x < edges[-1]], edges)[0], last).astype(float)
''',
    "legend_in_order": '''
def legend_in_order(labels, **options):
    """pyplot's own legend skips contours, and takes bars and stems last."""
    axes, handles = plt.gca(), {}
    owners = {part: whole for whole in axes.containers for part in whole.get_children()}
    drawn = {*axes.lines, *axes.patches, *axes.collections}
    for each in filter(drawn.__contains__, axes.get_children()):
        whole = owners.get(each, each)
        is_contour = hasattr(each, "levels")
        handles[id(whole)] = each.legend_elements()[0][0] if is_contour else whole
    count = min(len(handles), len(labels))
    return plt.legend(list(handles.values())[:count], labels[:count], **options)
''',
    "pixel_edges": '''
def pixel_edges(image, x=None, y=None):
    """The extent of an image whose pixels lie from x[0] to x[-1], or else count from 1."""
    rows, columns = image.shape[:2]
    x, y = ([1, columns], [1, rows]) if x is None else (x, y)
    dx = (x[-1] - x[0]) / (columns - 1) if columns > 1 else 1
    dy = (y[-1] - y[0]) / (rows - 1) if rows > 1 else 1
    return x[0] - dx / 2, x[-1] + dx / 2, y[-1] + dy / 2, y[0] - dy / 2
''',
    "grouped_bars": '''
def grouped_bars(x, heights):
    """A group of bars for each row."""
    count = heights.shape[1]
    width = bar_width(x) / count
    for k, column in enumerate(heights.T):
        plt.bar(x + (k - (count - 1) / 2) * width, column, width=width)
''',
    "arrows": '''
def arrows(x, y, u, v, linewidth=1, **style):
    """Arrows of their true lengths, with room for their tips."""
    units = {"angles": "xy", "scale_units": "xy", "units": "inches"}
    plt.quiver(x, y, u, v, scale=1, width=linewidth / 72, **units, **style)
    plt.gca().update_datalim(np.column_stack([np.ravel(x + u), np.ravel(y + v)]))
    plt.gca().autoscale_view()
''',
    "line_colors": '''
def line_colors(count):
    """The colours that Octave gives to successive lines, a row each."""
    red = [0, 0.85, 0.929, 0.494, 0.466, 0.301, 0.635]
    green = [0.447, 0.325, 0.694, 0.184, 0.674, 0.745, 0.078]
    blue = [0.741, 0.098, 0.125, 0.556, 0.188, 0.933, 0.184]
    return np.resize(np.column_stack([red, green, blue]), (count, 3))
''',
    "bar_width": '''
def bar_width(x, share=0.8):
    """A share of the least gap between the bars."""
    return share * min(np.diff(np.unique(x)), default=1)
''',
}
