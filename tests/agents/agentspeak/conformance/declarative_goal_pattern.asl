!main.
+!main <- !open(gate); !open(door); !open(door); .print("one push was enough"); .stopMAS.

{ begin dg(open(What)) }
+!open(What) <- .print("pushing the ", What); if (What == door) { ++open(door); .wait(5000); }.
{ end }
-!open(What)[error(E)] <- .print(What, ": ", E).
