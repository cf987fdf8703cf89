!sort. +!sort <- .pick_up_object(feeder); ?holding(Shape); ?bin(Bin, Shape); .drop_object(Bin); .park.
