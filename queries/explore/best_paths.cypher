// The k shortest paths from a page or category up to any top category, ties by title.
// :param {title: 'Taylor Swift', k: 5}
OPTIONAL MATCH (page:Page {title: $title})
OPTIONAL MATCH (category:Category {title: replace($title, 'Category:', '')})
WITH coalesce(page, category) AS start
WHERE start IS NOT NULL
// A category's depth says exactly how far the top still is, so k unfinished paths are enough.
WITH start, reduce(best = [{tip: start, steps: [], titles: []}], round IN range(1, 500) |
  CASE WHEN all(one IN best WHERE coalesce(one.tip.depth = 1, false)) THEN best ELSE COLLECT {
    UNWIND best AS one
    WITH one, one.tip AS tip
    OPTIONAL MATCH (tip)-[step:IN_CATEGORY|SUBCATEGORY_OF]->(above)
    WHERE above.depth > 0 AND coalesce(tip.depth <> 1, true)
    WITH CASE WHEN above IS NULL THEN one ELSE
      {tip: above, steps: one.steps + step, titles: one.titles + above.title} END AS longer
    WHERE longer.tip.depth > 0
    RETURN longer ORDER BY size(longer.steps) + longer.tip.depth, longer.titles LIMIT toInteger($k)
  } END
) AS best
UNWIND best AS one
MATCH path = (start)(()-[step:IN_CATEGORY|SUBCATEGORY_OF]->() WHERE step IN one.steps)*(top)
WHERE top.depth = 1
RETURN top.title AS top, length(path) AS steps, path
ORDER BY steps, one.titles
