// What to ask a wiki about: the titles that the user or Wikidata gave, and followed accounts' names.
CALL () {
  MATCH (u:User)
  WHERE u.given_pages IS NOT NULL OR EXISTS { (u)<-[:FOLLOWS]-() }
  UNWIND coalesce(u.given_pages, [coalesce(u.name, u.screen_name, u.handle)]) AS name
  RETURN name
  UNION
  MATCH (awaited:AwaitedPage)
  UNWIND awaited.accounts AS account
  WITH awaited, account
  WHERE EXISTS { (:User {id: account})<-[:FOLLOWS]-() }
     OR account STARTS WITH '@' AND EXISTS { (:User {handle: substring(account, 1)})<-[:FOLLOWS]-() }
  RETURN awaited.title AS name
}
RETURN collect(name) AS names
