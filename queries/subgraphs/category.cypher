// The node id of a category, in a list that is empty if the category is not walked.
// :param {title: 'American singers'}
MATCH (category:Category {title: $title}) WHERE category.depth > 0
RETURN collect(id(category)) AS nodes
