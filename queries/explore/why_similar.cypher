// Why two users are similar: what they share, and how much of Sem each page or category gives.
// :param {user: 'demo_001', other_user: 'demo_002', level: 2, limit: 25}
UNWIND [0, 1] AS side
WITH side, ltrim([$user, $other_user][side], '@') AS name
OPTIONAL MATCH (by_id:User {id: name})
OPTIONAL MATCH (by_handle:User {handle: toLower(name)})
WITH side, head(collect(coalesce(by_id, by_handle))) AS user
WITH side, COLLECT { MATCH (user)-[:FOLLOWS]->()-[:REFERS_TO]->(page) RETURN DISTINCT page } AS pages
// One search from all of a user's pages at once, a level at a time.
WITH side, reduce(found = {layers: [pages], seen: []}, round IN range(1, toInteger($level)) | [
  layer IN [COLLECT {
    UNWIND found.layers[-1] AS below
    MATCH (below)-[:IN_CATEGORY|SUBCATEGORY_OF]->(above)
    WITH DISTINCT above WHERE NOT above IN found.seen AND above.depth > 0
    RETURN above
  }] | {layers: found.layers + [layer], seen: found.seen + layer}
][0]).layers AS layers
WITH side, layers,
     sqrt(reduce(sum = 0.0, d IN range(0, toInteger($level)) | sum + size(layers[d]) * exp(-d))) AS norm
UNWIND range(0, toInteger($level)) AS d
UNWIND layers[d] AS node
WITH node, min(CASE side WHEN 0 THEN d END) AS level, min(CASE side WHEN 1 THEN d END) AS other_level,
     collect(exp(-0.5 * d) / norm) AS weights
WHERE size(weights) = 2
RETURN node.title AS title, level, other_level, weights[0] * weights[1] AS contribution
ORDER BY level + other_level, node.audience, title LIMIT toInteger($limit)
