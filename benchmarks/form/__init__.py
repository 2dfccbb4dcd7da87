"""Whether form ranks the three levels, and in how many deals: `python -m benchmarks.form`."""
