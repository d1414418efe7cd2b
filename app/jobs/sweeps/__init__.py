"""Jobs of a sweep: its data sets, its runs, and its report."""
