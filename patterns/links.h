/* The places of links, and what becomes of links whose activity does not run. */
#pragma once

#include "patterns/kit.h"

/* Where the link's target finds its value. */
Truth link_value(Builder *b, const PlanLink *link);

/* Where its source puts it: elsewhere if an isolated scope holds it back. */
Truth link_outlet(Builder *b, const PlanLink *link);

/* The tokens by which an isolated scope lets its links out, as they are or all false (I3). */
Places link_releases(Builder *b, const Step *scope, bool succeeded);

struct TargetPlaces {
    Truth decision; /* the value of the join condition */
    Place ignored;  /* the step will not look at it */
    Place settled;  /* the decision is used up; the home flow waits for this */
    bool made;
};

struct LinkPlaces {
    Truth value, held, release;
    bool made;
};

const TargetPlaces *target_places(Builder *b, const Step *step);

/* The step's own outgoing links, false. */
Places false_links(Builder *b, const Step *step);

/* The tokens that stand in for a step that does not run, or for all that is inside it: its
 * outgoing links false and its incoming ones ignored, at once. */
Places dropped(Builder *b, const Step *step);
Places dropped_inside(Builder *b, const Step *step);
