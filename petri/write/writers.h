/* One function for each output format. petri/formats.h is the way to reach them. */
#pragma once

#include "petri/formats.h"
#include "petri/open.h"
#include "petri/write/text.h"

NetWriter write_pnml, write_prom, write_lola, write_tpn, write_promela, write_pep, write_ina,
    write_owfn, write_dot;
PropertyWriter write_lola_formulas, write_contest_properties;

/* Must it be able to fire in a sound model? In a net from a file, silent transitions must too. */
static inline bool is_activity(const TransitionInfo *transition)
{
    return transition->label != nullptr || transition->id != nullptr;
}

/* In the .owfn format; the ids are those of the inner net. */
void write_open_net(GString *out, const OpenNet *open, const NodeIds *ids);
