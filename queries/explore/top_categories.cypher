// The top categories, by the number of members interested in them.
// :param {limit: 25}
MATCH (top:Twixonomy:Category {depth: 1})
RETURN top.title AS category, top.audience AS audience
ORDER BY audience DESC, category LIMIT toInteger($limit)
