// Creates communities, and gives their node ids in the same order.
// :param {method: 'infomap', communities: [{id: 1, name: null, size: 216, density: 0.5}]}
UNWIND $communities AS row
CREATE (community:Community {
  method: $method, id: row.id, name: row.name, size: row.size, density: row.density
})
WITH community ORDER BY community.id
RETURN collect(id(community)) AS nodes
