!main.
+!main <- !outer; .print("went on"); .stopMAS.
+!outer <- !inner; .print("not reached").
+!inner <- .fail(why(tired), error_msg("first")).
-!inner[why(W), error_msg(M), code_line(L)] <- .print(W, " ", M, " ", L); ?absent.
-!outer[error(E), code(C), code_line(L)] <- .print(E, " ", C, " ", L).
