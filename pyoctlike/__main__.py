import sys

from pyoctlike.cli import main

sys.exit(main())
