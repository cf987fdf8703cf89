!go. +!go <- .print(here).
