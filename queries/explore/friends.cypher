// A user's friends, by the number of pages that both follow.
// :param {user: 'demo_001', limit: 25}
OPTIONAL MATCH (by_id:User {id: $user})
OPTIONAL MATCH (by_handle:User {handle: toLower(ltrim($user, '@'))})
WITH DISTINCT coalesce(by_id, by_handle) AS user
WITH user, COLLECT { MATCH (user)-[:FOLLOWS]->()-[:REFERS_TO]->(page) RETURN DISTINCT page } AS pages
MATCH (user:Population)-[out:FOLLOWS|MENTIONS]->(friend:Population)-[back:FOLLOWS|MENTIONS]->(user)
WHERE type(out) = type(back) AND friend <> user
WITH DISTINCT friend, pages
RETURN friend.id AS id, friend.screen_name AS screen_name, COUNT {
  MATCH (friend)-[:FOLLOWS]->()-[:REFERS_TO]->(page) WHERE page IN pages RETURN DISTINCT page
} AS shared_pages
ORDER BY shared_pages DESC, id LIMIT toInteger($limit)
