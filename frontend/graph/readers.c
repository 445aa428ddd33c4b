#include "frontend/graph/readers.h"

GraphReader *graph_reader_for(const XmlElement *root)
{
    (void)root;
    return NULL;
}
