"""The search path, the installation and the terminal."""
