{ include("$jacamo/templates/common-cartago.asl") }
+count(0) <- inc(5, Total); .print(Total).
