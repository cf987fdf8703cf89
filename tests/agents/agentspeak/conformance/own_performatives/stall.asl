price(tea, 7).
+!kqml_received(From, haggle, Offer, _) <- .print(From, " offers ", Offer).
+!kqml_received(From, tell, secret(_), _) <- .print("no secrets from ", From).
+news(N)[source(From)] <- .print("news ", N, " from ", From).
