#include "frontend/graph/readers.h"

GraphReader *graph_reader_for(const XmlElement *root)
{
    if (bpmn_is_root(root))
        return bpmn_read;
    if (jwt_is_root(root))
        return jwt_read;
    if (uml_is_root(root))
        return uml_read;
    return nullptr;
}
