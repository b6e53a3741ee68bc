// The pages that a community follows, by how far its share of followers exceeds the population's.
// :param {community: 1, method: 'infomap', limit: 25}
MATCH (community:Community {method: $method, id: $community})
WITH community, COUNT { (:Population) } AS population
MATCH (community)<-[:MEMBER_OF]-(member)-[:FOLLOWS]->()-[:REFERS_TO]->(page:Twixonomy)
WITH community, population, page, count(DISTINCT member) AS followers
RETURN page.title AS page, followers, toFloat(followers) / community.size AS share,
       toFloat(page.audience) / population AS population_share
ORDER BY share - population_share DESC, page LIMIT toInteger($limit)
