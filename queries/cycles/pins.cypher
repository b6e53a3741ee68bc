// Every pinned edge.
MATCH (child)-[r:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF]->(parent) WHERE r.pin IS NOT NULL
RETURN child.title AS child, parent.title AS parent, r.pin AS pin
ORDER BY child, parent
