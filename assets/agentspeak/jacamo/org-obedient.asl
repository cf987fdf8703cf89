// Makes an agent do what its organisation obliges it to. Plans of its own for these events must
// come before this file is included.

+obligation(Me, _, committed(Me, Mission, Scheme), _)[workspace(_, Here)] : .my_name(Me) <-
    !jcm::commit(Mission, Scheme, Here).

+!jcm::commit(Mission, Scheme, Here) <- commitMission(Mission)[artifact_name(Scheme), wid(Here)].
// All who play the role were obliged, and another was quicker.
-!jcm::commit(_, _, _)[env_failure_reason(reason(fail(mission_cardinality(_, _, _, _))))].

+obligation(Me, _, Aim, _)[artifact_id(Board), norm(_, Values)]
    : .my_name(Me) & jcm::about(Aim, Scheme, Goal) & .member(["M", Mission], Values) <-
    !fulfill_obligation(Scheme, Goal, Board, Mission).

+obligation(Me, _, Aim, _) : .my_name(Me) <- .print("has no plan for its obligation to ", Aim).

+!fulfill_obligation(Scheme, Goal, Board, _) <-
    !Goal[scheme(Scheme)];
    goalAchieved(Goal)[artifact_id(Board)].

// Another has done it, the goal has been reset, or the time is up.
-obligation(Me, _, Aim, _) : .my_name(Me) & jcm::about(Aim, Scheme, Goal) <-
    .drop_intention(Goal[scheme(Scheme)]).

jcm::about(done(Scheme, Goal, _), Scheme, Goal) :- true.
jcm::about(satisfied(Scheme, Goal), Scheme, Goal) :- true.
