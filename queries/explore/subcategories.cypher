// How a category's audience divides among the categories and pages directly in it.
// :param {category: 'Sports', limit: 25}
MATCH path = (below:Twixonomy)-[:IN_CATEGORY|SUBCATEGORY_OF]->(:Category {title: $category})
RETURN below.audience AS audience, path
ORDER BY audience DESC, below.title LIMIT toInteger($limit)
