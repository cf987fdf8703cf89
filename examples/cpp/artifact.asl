!bake.

+!bake : tray(Tray) <- bake(Tray, Batch); .print(Tray, " were batch ", Batch).

{ include("$jacamo/templates/common-cartago.asl") }
