extends: bench
