// The first few pages and categories whose titles start like this.
// :param {title: 'Taylor'}
RETURN COLLECT {
  MATCH (page:Page) WHERE page.title STARTS WITH $title
  RETURN page.title ORDER BY page.title LIMIT 3
} + COLLECT {
  MATCH (category:Category) WHERE category.title STARTS WITH $title
  RETURN 'Category:' + category.title ORDER BY category.title LIMIT 3
} AS titles
