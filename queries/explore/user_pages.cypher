// The pages that a user follows, and the accounts that stand for them, most followed first.
// :param {user: 'demo_001', limit: 25}
OPTIONAL MATCH (by_id:User {id: $user})
OPTIONAL MATCH (by_handle:User {handle: toLower(ltrim($user, '@'))})
WITH DISTINCT coalesce(by_id, by_handle) AS user
MATCH path = (user)-[:FOLLOWS]->(account)-[link:REFERS_TO]->(page)
RETURN page.title AS page, coalesce(page.audience, 0) AS audience, link.method AS linked_by, path
ORDER BY audience DESC, page, account.id LIMIT toInteger($limit)
