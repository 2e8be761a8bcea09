"""A value's class: asking, converting, comparing and checking."""
