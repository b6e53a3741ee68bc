// The links that the user or Wikidata gave, as two lists of node ids.
MATCH (u)-[r:REFERS_TO]->(p) WHERE r.method IN ['given', 'wikidata']
RETURN collect(id(u)) AS accounts, collect(id(p)) AS pages
