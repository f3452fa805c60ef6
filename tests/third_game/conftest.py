collect_ignore = ["kernel.py"]  # It runs only compiled.
