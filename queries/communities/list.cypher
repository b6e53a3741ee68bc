// The communities of one method, largest first.
// :param {method: 'infomap'}
RETURN COLLECT {
  MATCH (c:Community {method: $method})
  RETURN [id(c), c.id, c.name, c.size, c.density] ORDER BY c.id
} AS communities
