// The most followed pages, each with one way up to a top category. A first picture.
MATCH (page:Twixonomy:Page)
WITH page ORDER BY page.audience DESC, page.title LIMIT 12
// A way starts at the page's deepest category. It goes on by the widest audience, so ways meet.
WITH page, reduce(way = [page], round IN range(1, 20) | way + COLLECT {
  WITH way[-1] AS tip WHERE coalesce(tip.depth > 1, true)
  MATCH (tip)-[:IN_CATEGORY|SUBCATEGORY_OF]->(above:Twixonomy)
  WHERE above.depth > 0 AND coalesce(above.depth < tip.depth, true)
  RETURN above
  ORDER BY CASE WHEN tip:Page THEN above.depth END DESC, above.audience DESC, above.title LIMIT 1
}) AS way
MATCH path = (page)(()-[:IN_CATEGORY|SUBCATEGORY_OF]->(above) WHERE above IN way)*(top)
WHERE length(path) = size(way) - 1
RETURN page.audience AS audience, path
ORDER BY audience DESC, page.title
