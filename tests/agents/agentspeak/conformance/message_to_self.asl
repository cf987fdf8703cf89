// A message to oneself is read in the next cycle.
!main.
+!main <- .send(self, tell, a); ?a; .send(self, achieve, g); .print(1); .print(2); .print(3); .stopMAS.
+!g <- .print(g).
