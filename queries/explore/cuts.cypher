// The edges that were cut to break cycles, those of the widest audience first.
// :param {limit: 25}
MATCH path = (child:Category)-[cut:CUT_SUBCATEGORY_OF]->(parent:Category)
RETURN coalesce(child.audience, 0) AS audience, cut.strategy AS strategy, path
ORDER BY audience DESC, child.title, parent.title LIMIT toInteger($limit)
