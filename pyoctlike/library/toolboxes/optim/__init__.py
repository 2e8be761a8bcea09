"""Part of the optim package."""
