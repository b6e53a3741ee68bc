// The hidden ones among these categories, with Hidden categories and its direct children.
// :param {nodes: [0, 1, 2]}
RETURN COLLECT {
  UNWIND $nodes AS node
  MATCH (c) WHERE id(c) = node AND c.hidden
  RETURN node
} + COLLECT {
  MATCH (:Category {title: 'Hidden categories'})<-[:SUBCATEGORY_OF|CUT_SUBCATEGORY_OF*0..1]-(c)
  RETURN id(c)
} AS nodes
