// One property of these nodes, in their order, with null where a node lacks it.
// :param {nodes: [0, 1, 2], key: 'id'}
RETURN COLLECT {
  UNWIND $nodes AS node
  MATCH (n) WHERE id(n) = node
  RETURN n[$key]
} AS values
