"""The workloads, a module a topic. Import heavy libraries inside the functions that use them."""
