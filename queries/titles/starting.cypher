// For each beginning of this title, the first pages and categories whose titles start with it.
// :param {title: 'Tailor Swift'}
UNWIND range(1, size(left($title, 40))) AS letters
WITH left($title, letters) AS beginning
UNWIND COLLECT {
  MATCH (page:Page) WHERE page.title STARTS WITH beginning
  RETURN page.title ORDER BY page.title LIMIT 100
} + COLLECT {
  MATCH (category:Category) WHERE category.title STARTS WITH beginning
  RETURN category.title ORDER BY category.title LIMIT 100
} AS title
RETURN collect(DISTINCT title) AS titles
