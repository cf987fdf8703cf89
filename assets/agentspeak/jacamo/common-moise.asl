// Gives an agent the roles that its project lists for it, and has it follow its groups' schemes.

@jcm_take_roles[atomic]
+!jcm::initial_roles(Roles, Tries) <-
    for (.member(Role, Roles)) { !jcm::take(Role, Tries); }.

+!jcm::take(role(Organisation, Group, Role), _) <-
    .concat("/main/", Organisation, Path);
    joinWorkspace(Path, Here);
    !jcm::observe(Group, Here);
    !jcm::observe(Organisation, Here);
    adoptRole(Role)[artifact_name(Group), wid(Here)].

// Another agent may be about to make the group.
-!jcm::take(Role, Tries) : Tries > 1 <- .wait(200); !jcm::take(Role, Tries - 1).
-!jcm::take(role(_, Group, Role), _)[error_msg(Why)] <-
    .print("cannot play ", Role, " in ", Group, ": ", Why).

@jcm_follow_schemes[atomic]
+schemes(Schemes)[artifact_name(Group), workspace(_, Here)] <-
    for (.member(Scheme, Schemes)) { !jcm::follow(Scheme, Group, Here); }.

+!jcm::follow(Scheme, Group, Here) <-
    !jcm::observe(Scheme, Here);
    .concat(Group, ".", Scheme, Norms);
    !jcm::observe(Norms, Here).
-!jcm::follow(_, _, _)[error(action_failed)].  // It has been destroyed meanwhile.

+!jcm::observe(Board, Here) : focusing(_, Board, _, Here, _, _).
+!jcm::observe(Board, Here) <- lookupArtifact(Board, Id)[wid(Here)]; focus(Id).
