+door(closed) <- open_door; ?door(State); .print("the door is ", State).
