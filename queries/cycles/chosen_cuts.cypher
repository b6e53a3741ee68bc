// The cuts that this strategy chose (any strategy, if null), as two lists of node ids.
// :param {strategy: null}
MATCH (c)-[r:CUT_SUBCATEGORY_OF]->(parent)
WHERE r.pin IS NULL AND ($strategy IS NULL OR r.strategy = $strategy)
RETURN collect(id(c)) AS children, collect(id(parent)) AS parents
