// What to ask a wiki about: the titles that the user gave, and the names of followed accounts.
MATCH (u:User)
WHERE u.given_pages IS NOT NULL OR EXISTS { (u)<-[:FOLLOWS]-() }
UNWIND coalesce(u.given_pages, [coalesce(u.name, u.screen_name, u.handle)]) AS name
RETURN collect(DISTINCT name) AS names
