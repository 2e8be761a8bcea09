"""One hot loop as LLVM's assembly text, for the classes and shapes that its variables have now.

The code holds only the ordinary case, and must give the bytecode's very bits. All else is behind a
guard. When one fails, the code undoes the iteration that it is in, and the bytecode runs that one.
So a guard may fail anywhere, and what is expected of a variable need not be true to be safe.
"""
