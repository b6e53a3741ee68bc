// The profiles of these accounts, as lists in step. With 'open' for 'all', only of those a linker
// may link: they have a name or a handle, and neither the user nor Wikidata has settled them.
// :param {nodes: [0, 1, 2], which: 'open'}
MATCH (u) WHERE id(u) IN $nodes
  AND ($which = 'all' OR (
    coalesce(u.name, u.screen_name) IS NOT NULL AND u.given_pages IS NULL
    AND NOT EXISTS { (u)-[:REFERS_TO {method: 'wikidata'}]->() }
  ))
RETURN [
  collect(id(u)),
  collect(coalesce(u.screen_name, '')),
  collect(coalesce(toString(u.name), '')),
  collect(coalesce(toString(u.description), '')),
  collect(coalesce(toString(u.location), '')),
  collect(coalesce(toFloatOrNull(u.followers_count), NaN)),
  collect(coalesce(toBooleanOrNull(u.verified), false)),
  collect(COUNT { (u)<-[:FOLLOWS]-() })
] AS columns
