// Takes an agent to the workspaces and artifacts that its project lists for it.

joined(Workspace, Id) :- joinedWsp(Id, Workspace, _).
focused(Workspace, Name[artifact_type(Class)], Id) :- focusing(Id, Name, Class, _, Workspace, _).

// It is atomic, so that the agent's own goals start with the percepts in place.
@jcm_enter_places[atomic]
+!jcm::focus_env_art(Places, Tries) <-
    for (.member(Place, Places)) { !jcm::enter(Place, Tries); }.

+!jcm::enter(art_env(Workspace, Artifact, Space), _) <-
    if (Workspace == main) { Path = "/main"; } else { .concat("/main/", Workspace, Path); }
    joinWorkspace(Path, Here);
    if (Artifact \== "") {
        lookupArtifact(Artifact, Id)[wid(Here)];
        Space::focus(Id);
    }.

// Another agent may be about to make it.
-!jcm::enter(Place, Tries) : Tries > 1 <- .wait(200); !jcm::enter(Place, Tries - 1).
-!jcm::enter(art_env(Workspace, _, _), _)[error_msg(Why)] <-
    .print("cannot take its place in ", Workspace, ": ", Why).
