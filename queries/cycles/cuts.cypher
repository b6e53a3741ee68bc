// Every cut edge, and what chose it: a strategy, or 'pin'.
MATCH (child)-[r:CUT_SUBCATEGORY_OF]->(parent)
RETURN child.title AS child, parent.title AS parent, r.strategy AS strategy
ORDER BY child, parent
