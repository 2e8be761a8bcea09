"""The common functions of packages, a folder a package. `pkg load` makes them visible."""
