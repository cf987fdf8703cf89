money. fed.
!main.
+!main <-
    .at("now +100 ms", { +!give_up }); !rich; .print("no longer trying");
    -fed; .wait(200); .stopMAS.
+!give_up <- -money.

{ begin rc(rich, money) }
+!rich <- .wait(20).
{ end }

{ begin mg(fed) }
+!fed <- .print("eating"); ++fed.
{ end }
