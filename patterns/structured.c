/* Sequence, flow, if and pick. */
#include "patterns/links.h"
#include "patterns/patterns.h"

static Steps children_of(Builder *b, const Step *step)
{
    Steps children = {};
    FOR_CHILDREN (child, step)
        ARENA_PUSH(b->arena, children, child);
    return children;
}

/* <sequence>: when a child aborts, those after it are dropped. */
void sequence_pattern(Builder *b, Site site, Ports self)
{
    const Step *sequence = site.step;
    const Steps children = children_of(b, sequence);
    if (children.count == 0)
        transition(b, sequence, "pass", FROM(self.ready), TO(self.finished));
    Site *sites = ARENA_NEW(b->arena, Site, children.count);
    const Step *last_skipped = nullptr;
    for (uint32_t i = children.count; i-- > 0;) {
        sites[i] = at(site, children.items[i]);
        if (step_may_abort(sequence) && i > 0)
            site = dropping(b, site, dropped(b, children.items[i]));
        if (last_skipped == nullptr && children.items[i]->skippable)
            last_skipped = children.items[i];
    }
    Place ready = self.ready, to_skip = self.to_skip;
    for (uint32_t i = 0; i < children.count; i++) {
        const Step *child = children.items[i];
        Ports ports = between(ready, child->next ? place(b, child->next, "ready") : self.finished);
        if (child->skippable) {
            ports.to_skip = to_skip;
            ports.skipped = to_skip =
                child == last_skipped ? self.skipped : place(b, child, "skipped");
        }
        translate(b, sites[i], ports);
        ready = ports.finished;
    }
}

/* Where break, continue or replay ends up. Other signals pass through. */
void landing_pattern(Builder *b, Site site, Ports self)
{
    const Step *landing = site.step;
    Region *region = region_new(b, landing);
    translate(b, site_in(region, landing->first_child), self);
    const Place next = landing->landing == LANDING_BEFORE ? self.ready : self.finished;
    FOR_EACH (route, landing->routes) {
        if (route.handler == nullptr)
            continue;
        /* An exit that lost to the jump must not be forgotten. */
        const Places jumped = FROM(region->aborted, reason(b, region, route.signal));
        unless_stopped(b, site, transition(b, landing, "land", jumped, TO(next)));
        interruptible(b, site, jumped);
    }
    leave_region(b, site, region, region->aborted, (Places){});
}

/* An instance of an event handler runs only while its scope waits for it (E6). One that repeats is
 * ready and done at once. An alarm that does not stays set until the body is done, for it may be
 * the only way out of that. */
static void event_handler_pattern(Builder *b, Site site, Ports self, Place body_done)
{
    const Step *event = site.step;
    const Place arrived = place(b, event->body, "ready");
    event_pattern(b, site, self.ready, arrived);
    if (!event->repeats)
        reads(b, transition(b, event, "expire", FROM(self.ready), TO(self.finished)), body_done);
    translate(b, at(site, event->body), between(arrived, self.finished));
}

/* <flow>: it ends when its branches have, and every link of its own is used up (L1). */
void flow_pattern(Builder *b, Site site, Ports self)
{
    const Step *flow = site.step;
    if (flow->first_child == nullptr) {
        sequence_pattern(b, site, self);
        return;
    }
    const Fork fork = fork_open(b, site);
    const Transition split = transition(b, flow, "split", FROM(self.ready), (Places){});
    Places done = {}, to_skip = {}, skipped = {};
    FOR_CHILDREN (branch, flow) {
        const Place ready = place(b, branch, branch->repeats ? "idle" : "ready");
        Ports ports = between(ready, branch->repeats ? ready : place(b, branch, "finished"));
        if (branch->skippable) {
            ports.to_skip = ARENA_PUSH(b->arena, to_skip, place(b, branch, "to_skip"));
            ports.skipped = ARENA_PUSH(b->arena, skipped, place(b, branch, "skipped"));
        }
        gives(b, split, TO(ready));
        ARENA_PUSH(b->arena, done, ports.finished);
        const Site inside = fork_branch(b, &fork, branch, ports.finished);
        if (step_is_event(branch))
            event_handler_pattern(b, inside, ports, done.items[0]);
        else
            translate(b, inside, ports);
    }
    FOR_EACH (target, flow->awaited) {
        ARENA_PUSH(b->arena, done, target_places(b, target)->settled);
        ARENA_PUSH(b->arena, skipped, target_places(b, target)->settled);
    }
    fork_close(b, &fork, done, self.finished);
    if (self.to_skip != NO_NODE) {
        transition(b, flow, "split_skip", FROM(self.to_skip), to_skip);
        skips(b, transition(b, flow, "join_skip", skipped, TO(self.skipped)));
    }
}

/* Takes the branch: by its event, or as the conditions say (S1, S3). */
static void choose(Builder *b, Site undecided, const Step *branch, Place ready, Place chosen,
                   Places others)
{
    if (step_is_event(branch)) {
        undecided.step = branch;
        gives(b, event_pattern(b, undecided, ready, announce_start(b, branch, chosen)), others);
    } else if (branch->possible) {
        const Transition take = transition(b, branch, "take", FROM(ready), TO(chosen));
        means(b, gives(b, take, others), EVENT_BRANCH, branch);
    }
}

static bool is_skipped_through(const Step *branch)
{
    return branch->body != nullptr && branch->body->skippable;
}

/* The branches not taken are dropped at once (immediate DPE), or have no links to care for. */
static void plain_choice(Builder *b, Site site, Site undecided, Ports self, Steps branches)
{
    Places *drops = ARENA_NEW(b->arena, Places, branches.count);
    for (uint32_t i = 0; i < branches.count; i++)
        drops[i] = dropped(b, branches.items[i]);
    const Places *others = all_others(b, site.step, drops, branches.count);
    for (uint32_t i = 0; i < branches.count; i++) {
        const Step *body = branches.items[i]->body;
        const Place chosen = body == nullptr ? self.finished : place(b, body, "ready");
        choose(b, undecided, branches.items[i], self.ready, chosen, others[i]);
        if (body != nullptr)
            translate(b, at(site, body), between(chosen, self.finished));
    }
}

/* Recursive DPE: the branches not taken are skipped while the chosen one runs. Each that has links
 * ends on a place of its own, run or skipped; the others share `rest_done`. */
static void skipping_choice(Builder *b, Site site, Site undecided, Ports self, Steps branches)
{
    const Step *choice = site.step;
    const Fork fork = fork_open(b, site);
    const Place rest_done = place(b, choice, "rest_done");
    Places *to_skip = ARENA_NEW(b->arena, Places, branches.count);
    Places all_to_skip = {}, done = {};
    ARENA_PUSH(b->arena, done, rest_done);
    for (uint32_t i = 0; i < branches.count; i++) {
        if (is_skipped_through(branches.items[i]))
            ARENA_PUSH(
                b->arena, all_to_skip,
                ARENA_PUSH(b->arena, to_skip[i], place(b, branches.items[i]->body, "to_skip")));
    }
    const Places *others = all_others(b, choice, to_skip, branches.count);
    for (uint32_t i = 0; i < branches.count; i++) {
        const Step *branch = branches.items[i], *body = branch->body;
        Ports ports = between(body == nullptr ? rest_done : place(b, body, "ready"), rest_done);
        Places also = others[i];
        if (is_skipped_through(branch)) {
            ports.to_skip = to_skip[i].items[0];
            ports.finished = ports.skipped = ARENA_PUSH(b->arena, done, place(b, body, "finished"));
            also = bundle(b, choice, also, TO(rest_done));
        }
        choose(b, undecided, branch, self.ready, ports.ready, also);
        if (body != nullptr)
            translate(b, fork_branch(b, &fork, body, ports.finished), ports);
    }
    fork_close(b, &fork, done, self.finished);
    if (self.to_skip != NO_NODE) {
        done.items[0] = place(b, choice, "none_taken");
        gives(b, transition(b, choice, "split_skip", FROM(self.to_skip), TO(done.items[0])),
              all_to_skip);
        skips(b, transition(b, choice, "join_skip", done, TO(self.skipped)));
    }
}

/* <if> and <pick>. */
void choice_pattern(Builder *b, Site site, Ports self)
{
    const Step *choice = site.step;
    const Site undecided =
        step_may_abort(choice) ? dropping(b, site, dropped_inside(b, choice)) : site;
    (choice->forks ? skipping_choice : plain_choice)(b, site, undecided, self,
                                                     children_of(b, choice));
    may_fail(b, undecided, FROM(self.ready), choice->action_raises);
    if (choice->kind == ACTIVITY_PICK)
        interruptible(b, undecided, FROM(self.ready));
}
