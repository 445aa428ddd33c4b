/* One function for each output format. petri/formats.h is the way to reach them. */
#pragma once

#include "petri/formats.h"
#include "petri/write/text.h"

NetWriter write_pnml, write_prom, write_lola, write_tpn, write_promela, write_pep, write_ina,
    write_dot;
PropertyWriter write_lola_formulas, write_contest_properties;
