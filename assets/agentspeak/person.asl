// Plans for an agent with a `person`. The viewer shows each asked(Question), and a button for each
// offer(Label, Goal). A script includes this file, and pursues the same goals by itself.

!make_offers.

+!make_offers <-
    .set_presence(idle);
    for (feeder(Feeder)) {
        !offer("Load ", Feeder, load(Feeder));
        !offer("Reach, unannounced, into ", Feeder, intrude(Feeder));
    }
    for (bin(Bin, _)) { !offer("Empty ", Bin, empty(Bin)); }.

+!offer(Words, Subject, Goal) <- .concat(Words, Subject, Label); +offer(Label, Goal).

+!load(Feeder) <- !visit(Feeder, load).
+!empty(Bin) <- !visit(Bin, empty).

+!intrude(Place) <- !take_hand; !hover(Place); !free_hand.
+!hover(Place) <- .reach(Place); .wait(1000).
-!hover(_)[error(blocked)] <- .wait(1000).

+!visit(Place, Job) <-
    !take_hand;
    for (in_zone(Place, Zone)) { .claim(Zone); }
    !work(Job, Place);
    .withdraw;
    for (in_zone(Place, Zone)) { .release(Zone); }
    !free_hand.

+!work(load, Feeder) <- .reach(Feeder); .load_feeder(Feeder).
+!work(empty, Bin) <- .reach(Bin); .empty_bin(Bin).
-!work(Job, Place)[error(blocked)] <- .wait(500); !work(Job, Place).
-!work(load, _)[error(none_left)] <- +none_left.

// There is one hand, so goals take turns.
@take_hand[atomic]
+!take_hand : not busy <- +busy; .set_presence(busy).
+!take_hand <- .wait(not busy); !take_hand.

+!free_hand <- .withdraw; -busy; .set_presence(idle).

// Another agent asks with .send(Person, askOne, answer("Go on?", [yes, no], _), answer(_, _, Answer)).
+?answer(Question, Choices, Answer) <-
    for (.member(Choice, Choices)) { !offer("", Choice, reply(Question, Choice)); }
    +asked(Question);
    .wait(replied(Question, Answer));
    .abolish(offer(_, reply(Question, _)));
    -replied(Question, Answer);
    -asked(Question).

+!reply(Question, Answer) <- +replied(Question, Answer).
