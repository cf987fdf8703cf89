+piece(Place, Shape, Colour) <- .print("there is a ", Colour, " ", Shape, " on ", Place); .stopMAS.
