// Its owner believes sleeping(Name) whenever it has nothing to do.

+jag_sleeping : mock_owner(Owner) & .my_name(Name) <- .send(Owner, tell, sleeping(Name)).
+jag_awaking : mock_owner(Owner) & .my_name(Name) <- .send(Owner, untell, sleeping(Name)).
