// The node id of the category with this title, or null.
// :param {title: 'Main topic classifications'}
OPTIONAL MATCH (c:Category {title: $title})
RETURN id(c) AS node
