#include "frontend/graph/readers.h"

GraphReader *graph_reader_for(const XmlElement *root)
{
    if (jwt_is_root(root))
        return jwt_read;
    if (uml_is_root(root))
        return uml_read;
    return NULL;
}
