// The edges from these categories to their parents as they were loaded, but for those pinned as cut.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (c)-[r:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF]->(parent) WHERE id(c) = node
WITH c, parent, coalesce(r.pin, '') AS pin WHERE pin <> 'cut'
RETURN [collect(id(c)), collect(id(parent)), collect(pin = 'keep')] AS children_parents_pinned
