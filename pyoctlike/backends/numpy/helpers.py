"""Small functions that are written out in full where Python has nothing that does the same."""

HELPERS = {
    "round_half_away": '''
def round_half_away(x):
    """Rounds halves away from zero, where np.round goes to the even number."""
    return np.trunc(x) + np.trunc(2 * (x - np.trunc(x)))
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
        return f"{x:.0f}"
    return f"{x:.{min(max(math.floor(math.log10(abs(x))) + 5, 5), 16)}g}"
''',
}
