// Creates so many communities, still to be described, and gives their node ids.
// :param {method: 'infomap', count: 2}
UNWIND range(1, $count) AS _
CREATE (community:Community {method: $method})
RETURN collect(id(community)) AS nodes
