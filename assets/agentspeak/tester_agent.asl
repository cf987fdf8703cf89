// What a file for `tandem test` includes. The goals have the names that Jason's test library uses.

{ include("test_assert.asl") }
{ include("test_performance.asl") }

// An agent with no plans of its own, to be sent beliefs, goals and plans.
+!create_mock_agent(Name) <-
    .create_agent(Name, "mock_agent.asl");
    .my_name(Owner);
    .send(Name, tell, mock_owner(Owner)).

// Simulated time moves only when every agent has done all that it can.
+!wait_idle(_Agent) <- .wait(1).

// For a plan +!mock(Action): fails as the action would, with error(Error).
+!fail_with(Error) <- .test.fail_with(Error).
