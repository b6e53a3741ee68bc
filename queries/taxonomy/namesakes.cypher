// For each of these pages, how many have its name, with or without a qualifier in brackets.
// Other disambiguation pages do not count.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (page) WHERE id(page) = node
WITH page, CASE WHEN page.title ENDS WITH ')' THEN split(page.title, ' (')[0] ELSE page.title END AS name
RETURN collect(1 + COUNT {
  CALL (name) {
    MATCH (p:Page {title: name}) RETURN p
    UNION ALL
    MATCH (p:Page) WHERE p.title STARTS WITH name + ' (' AND p.title ENDS WITH ')' RETURN p
  }
  WITH p WHERE p <> page AND NOT coalesce(p.disambiguation, false)
  RETURN p
}) AS pages
