!start.

+!start <-
    shop.print_label(square, Label);
    .print("printed ", Label);
    shop.check_weight(5).

-!start[error(too_heavy), error_msg(Why)] <- .print("refused: ", Why).
