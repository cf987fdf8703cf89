+shift_over(Shift) <- .print("shift ", Shift, " is over").
