// Links each account that Wikidata names on exactly one page. An id outranks a handle, and since
// handles change hands, one counts only if a single account has it and the page names no other id.
MATCH (p:Page) WHERE p.accounts IS NOT NULL AND NOT coalesce(p.disambiguation, false)
UNWIND p.accounts AS account
CALL (p, account) {
  WITH account WHERE NOT account STARTS WITH '@'
  MATCH (u:User {id: account})
  RETURN u, true AS by_id
  UNION
  WITH p, account WHERE account STARTS WITH '@'
  MATCH (u:User {handle: toLower(substring(account, 1))})
  WITH p, collect(u) AS holders WHERE size(holders) = 1
  WITH p, holders[0] AS u
  WHERE NOT any(other IN p.accounts WHERE
    (other =~ '[0-9]+' AND u.id =~ '[0-9]+') OR (other STARTS WITH 'did:' AND u.id STARTS WITH 'did:'))
  RETURN u, false AS by_id
}
WITH u, p, by_id
WHERE u.given_pages IS NULL AND NOT EXISTS { (u)-[:REFERS_TO]->() }
  AND none(title IN coalesce(u.rejected_pages, []) WHERE title IN [p.title] + coalesce(p.aliases, []))
WITH u, collect(DISTINCT CASE WHEN by_id THEN p END) AS by_id, collect(DISTINCT p) AS by_either
WITH u, size(by_id) > 0 AS has_id, CASE WHEN size(by_id) > 0 THEN by_id ELSE by_either END AS pages
WHERE size(pages) = 1
CALL (u, has_id, pages) {
  WITH u, has_id, pages[0] AS p
  CREATE (u)-[:REFERS_TO {
    method: 'wikidata',
    confidence: 1.0,
    reason: CASE WHEN has_id THEN 'Wikidata names this id' ELSE 'Wikidata names this handle' END
  }]->(p)
} IN TRANSACTIONS OF 20000 ROWS
