!open.
+!open <- .wait(1000); .set_presence(ready(1)).
+!serve(Dish, Notes)[source(Who)] <- .print(Dish, Notes); .send(Who, tell, bill(4.5, "thank you", [tip(_)])[currency(euro)]).
