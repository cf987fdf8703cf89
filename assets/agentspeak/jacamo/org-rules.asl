// Questions about an organisation's specification, for an agent that focuses on its own board.

// Role descends from each of Ancestors.
role(Role, Ancestors) :- jcm::role_spec(role(Role, _, Ancestors, _, _, _, _)).

role_cardinality(Role, Least, Most) :- jcm::role_spec(role(Role, _, _, Least, Most, _, _)).

// A norm obliges or permits the players of Role to take Mission.
role_mission(Role, Scheme, Mission) :-
    role(Role, Ancestors) & jcm::mission_spec(Scheme, mission(Mission, _, _, _, _)) &
    .concat(Scheme, ".", Mission, Name) &
    specification(os(_, _, _, Norms)) & .member(norm(_, Bearer, _, Target), Norms) &
    .member(Bearer, [Role | Ancestors]) & .concat(Target, "", Name).

mission_goal(Mission, Goal) :-
    jcm::mission_spec(_, mission(Mission, _, _, Goals, _)) & .member(Goal, Goals).

jcm::role_spec(Role) :- specification(os(_, Group, _, _)) & jcm::role_in(Group, Role).
jcm::role_in(group_specification(_, Roles, _, _), Role) :- .member(Role, Roles).
jcm::role_in(group_specification(_, _, Subgroups, _), Role) :-
    .member(subgroup(_, _, Group), Subgroups) & jcm::role_in(Group, Role).

jcm::mission_spec(Scheme, Mission) :-
    specification(os(_, _, Schemes, _)) &
    .member(scheme_specification(Scheme, _, Missions, _), Schemes) & .member(Mission, Missions).
