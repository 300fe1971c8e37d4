"""One adapter for each sampler. Each has sample(job), which runs in a process of its own."""
