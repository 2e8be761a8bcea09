"""Bits, primes, divisors and fractions."""
