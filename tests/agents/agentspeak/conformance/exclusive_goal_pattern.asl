!main.
+!main <- !inside; .print("inside"); .stopMAS.

{ begin ebdg(inside) }
+!inside <- .print("the door").
+!inside <- .print("the window"); .fail.
+!inside <- .print("the chimney"); ++inside; .wait(50).
{ end }
