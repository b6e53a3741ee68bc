// The profiles of these accounts, as lists in step. With `open`, only of those that a linker may
// link: they have a name or a handle, and neither the user nor Wikidata has settled their page.
// :param {nodes: [0, 1, 2], open: true}
MATCH (u) WHERE id(u) IN $nodes
  AND (NOT $open OR (
    coalesce(u.name, u.screen_name) IS NOT NULL AND u.given_pages IS NULL
    AND NOT EXISTS { (u)-[:REFERS_TO {method: 'wikidata'}]->() }
  ))
RETURN collect(id(u)) AS account,
       collect(coalesce(u.screen_name, '')) AS screen_name,
       collect(coalesce(toString(u.name), '')) AS name,
       collect(coalesce(toString(u.description), '')) AS description,
       collect(coalesce(toString(u.location), '')) AS location,
       collect(coalesce(toFloatOrNull(u.followers_count), NaN)) AS followers_count,
       collect(coalesce(toBooleanOrNull(u.verified), false)) AS verified,
       collect(COUNT { (u)<-[:FOLLOWS]-() }) AS audience
